// What a crowd holds: a ring of keys for each character, and a ring of trees over the characters' bounds.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/shape.hpp"
#include "../../../core/skeleton.hpp"
#include "../../clip_playback.hpp"
#include "../../hurtbox_binding.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace whipcord::detail {

/// A clip that a character follows through one tick.
struct CrowdClip {
    ClipPlayback playback;
    Bounds bounds;
};

/// Frames count the ticks that have ended, whatever numbers the game gives them. A frame's motion leads up to its key.
struct CrowdMember {
    Collider collider;             ///< It has no owner while the place is free.
    std::uint64_t first_frame = 0; ///< Of its present life, which a teleport ends.
    std::uint64_t posed_frame = 0; ///< The last that has a key, or 0.
    std::vector<JointTransform> keys;
    std::vector<float> reaches;           ///< From `find_reaches`, for the blend that leads up to each key.
    std::optional<CrowdClip> clip;        ///< For the last frame that ended.
    std::optional<CrowdClip> coming_clip; ///< For the one after that.
    BoundCapsules bound;
};

struct CrowdEntry {
    Bounds bounds;
    float radius = 0.0f; ///< Of a sphere about the middle of `bounds` that also holds the character.
    std::uint32_t member = 0;
};

/// Node i has the children 2i + 1 and 2i + 2, which halve its run of entries.
struct CrowdTree {
    std::vector<CrowdEntry> entries; ///< Room for every member. The first `count` are in use.
    std::vector<Bounds> nodes;
    std::size_t count = 0;
};

struct CrowdName {
    OwnerId owner = OwnerId::none;
    std::uint32_t member = 0;
};

/// A stretch of time, in ticks before the end of the last frame.
struct CrowdStretch {
    double from = 0.0;
    double to = 0.0;
};

struct CrowdStore {
    std::vector<CrowdMember> members;
    std::vector<CrowdName> names; ///< In order of owner.
    std::vector<CrowdTree> trees;
    std::size_t ring = 3; ///< The keys that can be rewound to, and one more for the coming frame.
    std::uint64_t frame = 0;
    std::uint64_t oldest_frame = 1; ///< The first since the past was last forgotten.
    std::uint64_t tick = 0;

    [[nodiscard]] std::size_t place_of(std::uint64_t at) const { return static_cast<std::size_t>(at % ring); }

    template <class Member> [[nodiscard]] auto* reaches_of(Member& member, std::uint64_t at) const {
        return member.reaches.data() + place_of(at) * member.bound.joints.list.size();
    }

    template <class Member> [[nodiscard]] auto* key_of(Member& member, std::uint64_t at) const {
        return member.keys.data() + place_of(at) * member.bound.joints.list.size();
    }
};

} // namespace whipcord::detail
