// Copies a bridge's state, most of which is room for the joints of a cut bridge.
#pragma once

#include "../../modes.hpp"

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace whipcord::detail {

/// Does `to = from`, but leaves the unused joints of `to` as they are. It works on the bytes before and after those, so
/// a new field needs no change here, and the state needs no copy operator that would forbid a game's own `memcpy`.
inline void copy_bridge_state(BridgeState& to, const BridgeState& from) {
    if constexpr (std::is_trivially_copyable_v<BridgeState>) {
        const auto bytes = [](const void* address) { return static_cast<const std::byte*>(address); };
        const auto& joints = from.damage.joints;
        const auto used = static_cast<std::size_t>(bytes(joints.end()) - bytes(&from));
        const auto rest = static_cast<std::size_t>(bytes(joints.data() + max_bridge_joints) - bytes(&from));
        void* const target = &to;
        std::memmove(target, bytes(&from), used);
        std::memmove(static_cast<std::byte*>(target) + rest, bytes(&from) + rest, sizeof(BridgeState) - rest);
    } else { // Some of glm's options give its vectors a copy constructor.
        to = from;
    }
}

} // namespace whipcord::detail
