// Mends glTF's cubic keys as newer Assimp gives them. Only the importer needs this.
#pragma once

#include "common/character.hpp"

#include <vector>

namespace common {

/// Newer Assimp gives a cubic key as three keys at one time: a tangent, the value and a tangent. This keeps the values,
/// as older Assimp does itself, and leaves any other keys as they are.
template <class Value> void drop_tangents(std::vector<Key<Value>>& keys) {
    if (keys.size() % 3 != 0) {
        return;
    }
    std::vector<Key<Value>> values;
    for (std::size_t i = 0; i < keys.size(); i += 3) {
        if (keys[i].time != keys[i + 1].time || keys[i].time != keys[i + 2].time) {
            return;
        }
        values.push_back(keys[i + 1]);
    }
    keys = std::move(values);
}

} // namespace common
