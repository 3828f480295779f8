// A target that the game describes itself, with its motion over one step.
#pragma once

#include "../core/collider.hpp"
#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/scalar.hpp"
#include "../core/shape.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "detail/sweep/target_motion.hpp"
#include "input.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>

namespace whipcord {
namespace detail {

struct HurtboxParts {
    Collider collider{};
    Shape shape{};
    Pose start{};
    Pose end{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"collider"}, self.collider);
        visit({"shape"}, self.shape);
        visit({"start"}, self.start);
        visit({"end"}, self.end);
    }
};

class BladeTargetSweep;

} // namespace detail

/// A sphere, capsule or box that moves in a straight line and turns steadily from `start` to `end` during a step.
/// Making one checks it and finds its bounds, so make each once a tick and give the same list to every blade.
class Hurtbox {
public:
    /// Makes an empty place in a list. No blade hits it.
    Hurtbox() { parts_.collider = {BodyId::none, PartId{}, OwnerId::none, 0}; }

    /// Makes a hurtbox that holds still.
    Hurtbox(const Collider& collider, const Shape& shape, const Pose& pose) : Hurtbox(collider, shape, pose, pose) {}

    /// Makes one that moves. `collider` needs a body or an owner. Anything broken is kept as it is, and a sweep then
    /// refuses the list.
    WHIPCORD_FLATTEN Hurtbox(const Collider& collider, const Shape& shape, const Pose& start, const Pose& end)
        : parts_{collider, shape, start, end},
          valid_(is_usable(shape) && is_usable(start) && is_usable(end) && owner_of(collider) != OwnerId::none) {
        if (!valid_) {
            bounds_.reach = 1e18f; // Within reach of every blade, so that none overlooks it.
            return;
        }
        turn_ = detail::turn_between(start.rotation, end.rotation);
        bounds_ = detail::TargetBounds::around(shape, end).back_through(motion());
        box_ = bounds_.box();
    }

    /// Returns what an event names as its target.
    [[nodiscard]] const Collider& collider() const { return parts_.collider; }
    /// Returns the shape.
    [[nodiscard]] const Shape& shape() const { return parts_.shape; }
    /// Returns the pose in the world as the step starts.
    [[nodiscard]] const Pose& start() const { return parts_.start; }
    /// Returns the pose in the world as the step ends.
    [[nodiscard]] const Pose& end() const { return parts_.end; }

private:
    friend class detail::BladeTargetSweep;
    template <std::size_t> friend class HurtboxList;

    [[nodiscard]] detail::TargetMotion motion() const {
        return {parts_.end.position, parts_.end.position - parts_.start.position, turn_};
    }

    WHIPCORD_INLINE Error fault(std::size_t index) const;

    Bounds box_;
    detail::TargetBounds bounds_;
    detail::HurtboxParts parts_;
    glm::vec3 turn_{0.0f};
    bool valid_ = true;
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/sweep/hurtbox_inl.hpp"
#endif
