// Ids for the bodies of an engine that knows them only by pointers.
#pragma once

#include "../core/collider.hpp"

#include <cstdint>
#include <unordered_map>

namespace whipcord {

/// Gives ids to an engine's objects. An id is never used again, and it is the same on every machine that enrols the
/// same objects in the same order, which is what a networked game needs.
template <class Object> class BodyRegistry {
public:
    /// The id of every object that is not enrolled. Together they count as one body that never moves.
    static constexpr BodyId scenery{(1ULL << 32U) - 1};

    /// Gives an object an id, and returns it. Call it for each object that can move or be removed. Ids count up in
    /// the order of these calls. Bit 32 is set, so that they differ from small entity numbers.
    BodyId enrol(Object& object) {
        const auto [entry, fresh] = ids_.emplace(&object, BodyId{next_id_});
        next_id_ += fresh ? 1 : 0;
        objects_.emplace(entry->second, &object);
        return entry->second;
    }

    /// Retires an object's id. Call it before you remove the object, since a pointer cannot say that it is gone.
    void forget(const Object& object) {
        objects_.erase(id_of(object));
        ids_.erase(&object);
    }

    /// Returns an object's id, which is `scenery` if it is not enrolled.
    [[nodiscard]] BodyId id_of(const Object& object) const {
        const auto found = ids_.find(&object);
        return found != ids_.end() ? found->second : scenery;
    }

    /// Returns the object that has an id, or null.
    [[nodiscard]] Object* find(BodyId id) const {
        const auto found = objects_.find(id);
        return found != objects_.end() ? found->second : nullptr;
    }

private:
    std::unordered_map<BodyId, Object*> objects_;
    std::unordered_map<const Object*, BodyId> ids_;
    std::uint64_t next_id_ = 1ULL << 32U;
};

} // namespace whipcord
