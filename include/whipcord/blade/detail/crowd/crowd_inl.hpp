// Records a crowd's poses, tick by tick.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../crowd.hpp"
#include "../binding/capsules.hpp"
#include "../binding/clip_keys.hpp"
#include "crowd_sweep.hpp"
#include "tree.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace whipcord {
namespace detail {

/// The place in the list of names that an owner has, or would have.
inline auto name_place(CrowdStore& store, OwnerId owner) {
    return std::lower_bound(store.names.begin(), store.names.end(), owner,
                            [](const CrowdName& name, OwnerId wanted) { return name.owner < wanted; });
}

inline CrowdMember* find_member(CrowdStore& store, OwnerId owner) {
    const auto name = name_place(store, owner);
    return name != store.names.end() && name->owner == owner ? &store.members[name->member] : nullptr;
}

inline Error no_such_member() { return {ErrorCode::not_found, "owner", "is not in the crowd"}; }

inline void start_life(const CrowdStore& store, CrowdMember& member) {
    member.keys.assign(store.ring * member.bound.joints.list.size(), {});
    member.reaches.assign(member.keys.size(), 0.0f);
    member.first_frame = store.frame + 1;
    member.posed_frame = 0;
    member.clip.reset();
    member.coming_clip.reset();
}

inline void make_room(CrowdStore& store) {
    store.trees.resize(store.ring);
    for (CrowdTree& tree : store.trees) {
        make_room(tree, store.members.size());
    }
}

inline void keep_key(const CrowdStore& store, CrowdMember& member, const JointKey& key) {
    std::copy(key.begin(), key.end(), store.key_of(member, store.frame + 1));
    member.posed_frame = store.frame + 1;
}

/// Completes a member's part in the frame that has just ended, and returns its bounds there.
inline CrowdEntry end_frame(CrowdStore& store, std::uint32_t place, float teleport_distance) {
    CrowdMember& member = store.members[place];
    JointTransform* key = store.key_of(member, store.frame);
    const JointTransform* last = store.key_of(member, store.frame - 1);
    if (member.posed_frame < store.frame) {
        std::copy_n(last, member.bound.joints.list.size(), key);
        member.posed_frame = store.frame;
    }
    if (store.frame == store.oldest_frame || distance(last->position, key->position) > teleport_distance) {
        member.first_frame = store.frame;
    }
    member.clip = member.coming_clip;
    member.coming_clip.reset();
    if (member.clip && distance(member.clip->playback.start_root.position, key->position) > teleport_distance) {
        member.clip.reset();
    }
    const Bounds bounds =
        blend_bounds(member.bound, key_before(store, member, store.frame), key, store.reaches_of(member, store.frame));
    if (member.clip) {
        const Bounds both = merged_bounds(bounds, member.clip->bounds);
        return {both, 0.5f * distance(both.low, both.high), place};
    }
    return {bounds, 0.5f * (bounds.high.x - bounds.low.x), place};
}

/// Calls `visit` with each position that a crowd holds.
template <class Visitor> void for_each_position(CrowdStore& store, Visitor visit) {
    const auto corners = [&](Bounds& bounds) {
        visit(bounds.low);
        visit(bounds.high);
    };
    for (CrowdMember& member : store.members) {
        for (std::uint64_t frame = 0; frame < store.ring; ++frame) {
            visit(store.key_of(member, frame)->position);
        }
        for (std::optional<CrowdClip>* clip : {&member.clip, &member.coming_clip}) {
            if (*clip) {
                visit((*clip)->playback.start_root.position);
                visit((*clip)->playback.end_root.position);
                corners((*clip)->bounds);
            }
        }
    }
    for (CrowdTree& tree : store.trees) {
        std::for_each(tree.nodes.begin(), tree.nodes.end(), corners);
        for (CrowdEntry& entry : tree.entries) {
            corners(entry.bounds);
        }
    }
}

inline Error validate_crowd_time(const CrowdStore& store, const CrowdTime& time, const char* name,
                                 const char* fraction) {
    if (const Error error = describe_fault(Space{}, {fraction, units::none, {0.0f, 1.0f}}, time.fraction)) {
        return error;
    }
    const bool future = time.tick > store.tick || (time.tick == store.tick && time.fraction > 0.0f);
    return future ? Error(ErrorCode::out_of_range, name, "is later than the crowd's last tick") : Error();
}

} // namespace detail

WHIPCORD_INLINE Error validate(const CrowdSettings& settings) { return detail::validate_settings(settings); }

WHIPCORD_INLINE Error Crowd::configure(const CrowdSettings& settings) {
    if (const Error error = validate(settings)) {
        return error;
    }
    if (settings.max_rewind_ticks != settings_.max_rewind_ticks) {
        store_.ring = settings.max_rewind_ticks + std::size_t{2};
        store_.oldest_frame = store_.frame + 1;
        for (detail::CrowdMember& member : store_.members) {
            detail::start_life(store_, member);
        }
        detail::make_room(store_);
    }
    settings_ = settings;
    return {};
}

WHIPCORD_INLINE Error Crowd::add(const Collider& collider, const HurtboxBinding& hurtboxes) {
    const OwnerId owner = owner_of(collider);
    if (const Error error = detail::validate_fields(Space{}, detail::BladeNamed<Collider>{"collider", collider})) {
        return error;
    }
    if (owner == OwnerId::none) {
        return {ErrorCode::not_found, "collider", "needs a body or an owner"};
    }
    if (detail::find_member(store_, owner) != nullptr) {
        return {ErrorCode::contradiction, "collider", "has an owner that is already in the crowd"};
    }
    if (hurtboxes.hurtboxes().empty()) {
        return {ErrorCode::not_found, "hurtboxes", "have not been bound to a skeleton"};
    }
    std::size_t place = store_.names.size() < store_.members.size() ? 0 : store_.members.size();
    while (place < store_.members.size() && store_.members[place].collider.owner != OwnerId::none) {
        ++place;
    }
    store_.members.resize(maximum(store_.members.size(), place + 1));
    store_.names.insert(detail::name_place(store_, owner), {owner, static_cast<std::uint32_t>(place)});
    detail::CrowdMember& member = store_.members[place];
    member.collider = collider;
    member.collider.owner = owner;
    member.bound = hurtboxes.bound_;
    detail::start_life(store_, member);
    detail::make_room(store_);
    return {};
}

WHIPCORD_INLINE Error Crowd::remove(OwnerId owner) {
    detail::CrowdMember* member = detail::find_member(store_, owner);
    if (member == nullptr) {
        return detail::no_such_member();
    }
    member->collider.owner = OwnerId::none;
    member->posed_frame = 0;
    store_.names.erase(detail::name_place(store_, owner));
    return {};
}

WHIPCORD_INLINE Error Crowd::set_pose(OwnerId owner, Span<const JointTransform> pose, const JointTransform& root) {
    detail::CrowdMember* member = detail::find_member(store_, owner);
    detail::JointKey key;
    const Error error =
        member != nullptr ? detail::take_key(member->bound.joints, pose, root, key) : detail::no_such_member();
    if (member != nullptr && !error) {
        detail::keep_key(store_, *member, key);
        member->coming_clip.reset();
    }
    return error;
}

WHIPCORD_INLINE Error Crowd::play_clip(OwnerId owner, const ClipPlayback& playback) {
    detail::CrowdMember* member = detail::find_member(store_, owner);
    if (member == nullptr) {
        return detail::no_such_member();
    }
    if (const Error error = detail::ClipKeys::validate(member->bound.joints, playback)) {
        return error;
    }
    const detail::ClipKeys keys(member->bound.joints, playback);
    detail::JointKey key;
    keys.read(1.0f, 1.0f, key);
    detail::keep_key(store_, *member, key);
    Bounds bounds{glm::vec3(0.0f), glm::vec3(0.0f)};
    keys.for_each_piece([&](const detail::BladeInterval& piece, const JointTransform* from, const JointTransform* to) {
        detail::JointReaches reaches;
        const Bounds own = detail::blend_bounds(member->bound, from, to, reaches.data());
        bounds = piece.from > 0.0f ? detail::merged_bounds(bounds, own) : own;
    });
    detail::assign_large(member->coming_clip, std::make_optional(detail::CrowdClip{playback, bounds}));
    return {};
}

WHIPCORD_INLINE Error Crowd::notify_teleport(OwnerId owner) {
    detail::CrowdMember* member = detail::find_member(store_, owner);
    if (member == nullptr) {
        return detail::no_such_member();
    }
    member->first_frame = store_.frame + 1;
    return {};
}

WHIPCORD_INLINE void Crowd::end_tick(std::uint64_t tick) {
    ++store_.frame;
    store_.oldest_frame = tick == store_.tick + 1 ? store_.oldest_frame : store_.frame;
    store_.tick = tick;
    if (store_.members.empty()) {
        return;
    }
    detail::CrowdTree& tree = store_.trees[store_.place_of(store_.frame)];
    tree.count = 0;
    for (std::uint32_t i = 0; i < store_.members.size(); ++i) {
        detail::CrowdMember& member = store_.members[i];
        if (member.posed_frame > 0) {
            tree.entries[tree.count++] = detail::end_frame(store_, i, settings_.teleport_distance);
        } else {
            member.first_frame = store_.frame + 1;
        }
    }
    detail::build_tree(tree, 0, 0, tree.count);
}

WHIPCORD_INLINE RewoundCrowd Crowd::rewind(const CrowdTime& from, const CrowdTime& to) const {
    RewoundCrowd past(store_);
    past.error_ = detail::validate_crowd_time(store_, from, "from", "from.fraction");
    past.error_ = past.error_ ? past.error_ : detail::validate_crowd_time(store_, to, "to", "to.fraction");
    if (past.error_) {
        return past;
    }
    const auto ago = [&](const CrowdTime& time) {
        return static_cast<double>(store_.tick - time.tick) - static_cast<double>(time.fraction);
    };
    if (ago(to) > ago(from)) {
        past.error_ = {ErrorCode::contradiction, "to", "is earlier than from"};
        return past;
    }
    const std::uint64_t remembered = store_.frame - minimum(store_.frame, store_.oldest_frame);
    const auto cap = static_cast<double>(minimum<std::uint64_t>(settings_.max_rewind_ticks, remembered));
    past.capped_ = ago(from) > cap;
    past.stretch_ = past.capped_ ? detail::CrowdStretch{cap, maximum(cap - (ago(from) - ago(to)), 0.0)}
                                 : detail::CrowdStretch{ago(from), ago(to)};
    return past;
}

WHIPCORD_INLINE Error Crowd::shift_origin(const glm::vec3& offset) {
    if (const Error error = detail::validate_offset(offset)) {
        return error;
    }
    for (const detail::CrowdMember& member : store_.members) {
        if (member.posed_frame > 0 && !is_usable(store_.key_of(member, member.posed_frame)->position - offset)) {
            return {ErrorCode::out_of_range, "offset", "takes a character too far from the origin"};
        }
    }
    detail::for_each_position(store_, [&](glm::vec3& position) { position -= offset; });
    return {};
}

WHIPCORD_INLINE void Crowd::offer_to(detail::BladeSearch& search) const { detail::sweep_last_tick(store_, search); }

WHIPCORD_INLINE void RewoundCrowd::offer_to(detail::BladeSearch& search) const {
    if (error_) {
        search.out->error = error_;
    } else {
        detail::sweep_past(*store_, stretch_, search);
    }
}

WHIPCORD_INLINE void RewoundCrowd::for_each_hurtbox(CrowdVisitor visit) const {
    const auto age = static_cast<std::uint64_t>(stretch_.to);
    const std::uint64_t frame = store_->frame - age;
    const auto fraction = static_cast<float>(static_cast<double>(age + 1) - stretch_.to);
    for (const detail::CrowdMember& member : store_->members) {
        const std::uint64_t earlier = fraction < 1.0f ? frame - 1 : frame;
        if (error_ || !visit || member.posed_frame == 0 || earlier < member.first_frame) {
            continue;
        }
        detail::JointKey key;
        for (std::size_t i = 0; i < member.bound.joints.list.size(); ++i) {
            key.push_back(
                detail::blend_joint(store_->key_of(member, earlier)[i], store_->key_of(member, frame)[i], fraction));
        }
        detail::for_each_capsule(member.bound, key.data(), [&](std::size_t index, const Capsule& capsule) {
            visit(detail::collider_of(member, index), capsule);
        });
    }
}

} // namespace whipcord
