// Finds the characters near a path, in each tick that a step spans.
#pragma once

#include "../binding/clip_keys.hpp"
#include "../sweep/search.hpp"
#include "blend_sweep.hpp"
#include "store.hpp"
#include "tree.hpp"

#include <cmath>
#include <cstdint>

namespace whipcord::detail {

/// Calls `visit(member)` for each character in a frame that the path could touch, and whose touch could count.
template <class Visitor>
void for_each_nearby(const CrowdStore& store, std::uint64_t frame, const BladeSearch& search, Visitor visit) {
    const CrowdTree& tree = store.trees[store.place_of(frame)];
    const Bounds& box = search.envelope->box();
    const auto consider = [&](const CrowdEntry& entry) {
        if (!may_touch_sphere(search, mix(entry.bounds.low, entry.bounds.high, 0.5f), entry.radius)) {
            return;
        }
        const CrowdMember& member = store.members[entry.member];
        const OwnerId owner = member.collider.owner;
        if (owner == OwnerId::none || owner == search.filter->ignored_owner || frame < member.first_frame) {
            return;
        }
        if (member.bound.own_layers != 0 ||
            (accepts(*search.filter, member.collider) && search.contacts->chance_for(member.collider))) {
            visit(member);
        }
    };
    search_tree(tree, box, consider, 0, 0, tree.count);
}

/// The key from which a frame's motion starts. In the first frame of a life the character holds still.
inline const JointTransform* key_before(const CrowdStore& store, const CrowdMember& member, std::uint64_t frame) {
    return store.key_of(member, frame > member.first_frame ? frame - 1 : frame);
}

inline void sweep_last_tick(const CrowdStore& store, const BladeSearch& search) {
    if (store.frame < store.oldest_frame || store.members.empty()) {
        return;
    }
    for_each_nearby(store, store.frame, search, [&](const CrowdMember& member) {
        if (!member.clip) {
            const KeyBlend blend{key_before(store, member, store.frame), store.key_of(member, store.frame),
                                 store.reaches_of(member, store.frame)};
            BlendSweep(search, member, blend).run({0.0f, search.dt}, {0.0f, 1.0f});
            return;
        }
        const auto sweep = [&](const BladeInterval& part, const JointTransform* from, const JointTransform* to) {
            JointReaches reaches;
            find_reaches(member.bound.joints, from, to, reaches.data());
            BlendSweep(search, member, {from, to, reaches.data()})
                .run({part.from * search.dt, part.to * search.dt}, {0.0f, 1.0f});
        };
        ClipKeys(member.bound.joints, member.clip->playback).for_each_piece(sweep);
    });
}

inline void sweep_past(const CrowdStore& store, const CrowdStretch& stretch, const BladeSearch& search) {
    if (store.frame < store.oldest_frame || store.members.empty()) {
        return;
    }
    const double length = stretch.from - stretch.to;
    const auto newest = static_cast<std::uint64_t>(stretch.to);
    const auto oldest = maximum(static_cast<std::uint64_t>(std::ceil(stretch.from)), newest + 1) - 1;
    for (std::uint64_t age = oldest + 1; age-- > newest;) {
        const double frame_start = static_cast<double>(age + 1);
        const CrowdStretch part{minimum(stretch.from, frame_start), maximum(stretch.to, frame_start - 1.0)};
        const auto seconds_at = [&](double ago) {
            return static_cast<float>((stretch.from - ago) / length) * search.dt;
        };
        const BladeInterval time =
            length > 0.0 ? BladeInterval{seconds_at(part.from), seconds_at(part.to)} : BladeInterval{0.0f, search.dt};
        const BladeInterval fractions{static_cast<float>(frame_start - part.from),
                                      static_cast<float>(frame_start - part.to)};
        const std::uint64_t frame = store.frame - age;
        for_each_nearby(store, frame, search, [&](const CrowdMember& member) {
            // Until the tick of a teleport had ended, a client saw the character in its old place or not at all.
            if (frame > member.first_frame || fractions.from >= 1.0f) {
                const JointTransform* to = store.key_of(member, frame);
                const JointTransform* from = fractions.from < 1.0f ? key_before(store, member, frame) : to;
                BlendSweep(search, member, {from, to, store.reaches_of(member, frame)}).run(time, fractions);
            }
        });
    }
}

} // namespace whipcord::detail
