// Animated characters as targets: posed only when a blade comes near, now or as a client saw them.
#pragma once

#include "../core/collider.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/function_ref.hpp"
#include "../core/shape.hpp"
#include "../core/skeleton.hpp"
#include "../core/space.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "clip_playback.hpp"
#include "detail/crowd/store.hpp"
#include "hurtbox_binding.hpp"
#include "targets.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// How far back a crowd remembers, and what it takes for a teleport.
struct CrowdSettings {
    Space space{}; ///< The host's axes and unit of length.
    std::uint32_t max_rewind_ticks =
        1;                           ///< The cap on lag compensation, from 1 to 1024 ticks. 1 is the last tick alone.
    float teleport_distance = 10.0f; ///< A model that moves farther in one tick has teleported, 0.01 to 1e6 m.

    /// Returns the default settings in the host's units.
    static CrowdSettings defaults(const Space& space = {}) { return detail::scaled_to(space, CrowdSettings{}); }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"max_rewind_ticks", units::none, {1.0f, 1024.0f}}, self.max_rewind_ticks);
        visit({"teleport_distance", units::metres, {0.01f, 1e6f}}, self.teleport_distance);
    }
};

/// Returns the error that `Crowd::configure` would return.
WHIPCORD_INLINE Error validate(const CrowdSettings& settings);

/// A moment on the server's clock, as a client that blends between two snapshots shows it.
struct CrowdTime {
    std::uint64_t tick = 0; ///< The tick of the earlier snapshot.
    float fraction = 0.0f;  ///< How far the blend has gone towards the next tick, from 0 to 1.
};

/// Is called with a hurtbox's collider and its capsule in the world.
using CrowdVisitor = FunctionRef<void(const Collider&, const Capsule&)>;

/// A crowd over a stretch of its past. Give it to a blade as its targets, before the crowd next changes.
class RewoundCrowd final : public detail::BladeTargetSource {
public:
    /// Returns why the times were refused, if they were. A blade's step is then refused with the same error.
    [[nodiscard]] const Error& error() const { return error_; }

    /// Tells whether the stretch was older than the crowd remembers, and so was moved forward to the oldest tick.
    [[nodiscard]] bool capped() const { return capped_; }

    /// Poses every hurtbox as it is at the end of the stretch.
    WHIPCORD_INLINE void for_each_hurtbox(CrowdVisitor visit) const;

private:
    friend class Crowd;
    explicit RewoundCrowd(const detail::CrowdStore& store) : store_(&store) {}
    WHIPCORD_INLINE void offer_to(detail::BladeSearch& search) const override;

    const detail::CrowdStore* store_;
    detail::CrowdStretch stretch_;
    Error error_;
    bool capped_ = false;
};

/// Characters with hurtboxes on their skeletons. Give it to a blade as its targets, alone or as `{world, crowd}`.
///
/// Each tick, give it the characters' poses, call `end_tick`, and then step the blades, from any number of threads.
/// A character moves from one tick's pose to the next by blending its local joints, as an engine draws it.
/// Only `configure` and `add` allocate. A crowd is a value, so a copy of it is a snapshot.
class Crowd final : public detail::BladeTargetSource {
public:
    /// Takes new settings. A new `max_rewind_ticks` keeps the characters but forgets their poses.
    WHIPCORD_INLINE Error configure(const CrowdSettings& settings);

    /// Returns the settings in use.
    [[nodiscard]] const CrowdSettings& settings() const { return settings_; }

    /// Adds a character, with a copy of the binding. Its name from now on is `owner_of(collider)`, which must be new.
    /// Events carry the collider, with the hurtbox's place in the binding as `part` and with the hurtbox's tag.
    WHIPCORD_INLINE Error add(const Collider& collider, const HurtboxBinding& hurtboxes);

    /// Removes a character that has died or left. It cannot be hit in the past either.
    WHIPCORD_INLINE Error remove(OwnerId owner);

    /// Copies a character's local pose at the end of the coming tick. `root` is the model's transform in the world.
    /// A character that is given no pose in a tick holds its last one.
    WHIPCORD_INLINE Error set_pose(OwnerId owner, Span<const JointTransform> pose, const JointTransform& root = {});

    /// Has a character follow a clip exactly through the coming tick. The clip's poses are borrowed until the tick
    /// after that ends. A rewound crowd blends between the ticks' poses instead, since that is what a client sees.
    WHIPCORD_INLINE Error play_clip(OwnerId owner, const ClipPlayback& playback);

    /// Says that a character's next pose does not follow from its last. It cannot be hit at any earlier time.
    WHIPCORD_INLINE Error notify_teleport(OwnerId owner);

    /// Ends the coming tick, so that blades see its poses. Ticks count up from 1.
    void end_tick() { end_tick(store_.tick + 1); }

    /// Ends the coming tick under the game's own number. Any number but the next makes the crowd forget its past.
    WHIPCORD_INLINE void end_tick(std::uint64_t tick);

    /// Returns the number of the last tick that ended, or 0.
    [[nodiscard]] std::uint64_t tick() const { return store_.tick; }

    /// Returns the crowd as a client saw it at the start and at the end of one step of its blade.
    /// It refuses times that run backwards or that are later than `tick()`.
    [[nodiscard]] WHIPCORD_INLINE RewoundCrowd rewind(const CrowdTime& from, const CrowdTime& to) const;

    /// Poses every hurtbox as it is at the end of the last tick.
    void for_each_hurtbox(CrowdVisitor visit) const { rewind({tick()}, {tick()}).for_each_hurtbox(visit); }

    /// Subtracts `offset` from every position, now and in the past.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);

private:
    WHIPCORD_INLINE void offer_to(detail::BladeSearch& search) const override;

    CrowdSettings settings_;
    detail::CrowdStore store_;
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/crowd/crowd_inl.hpp"
#endif
