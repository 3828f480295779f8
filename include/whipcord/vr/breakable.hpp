// A target that breaks when something touches it with enough power.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/event_key.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/validate.hpp"
#include "shatter.hpp"

#include <cstdint>
#include <optional>

namespace whipcord {

struct VrBreakableSettings {
    Space space{};
    float threshold = 0.5f; ///< The least power that breaks it.

    static VrBreakableSettings defaults(const Space& space = {}) {
        return detail::scaled_to(space, VrBreakableSettings{});
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"threshold", units::none, {0.001f, 1.0f}}, self.threshold);
    }
};

struct VrBreakableState {
    bool broken = false;
    bool touched = false; ///< In the last step.
    std::uint32_t contacts = 0;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"broken"}, self.broken);
        visit({"touched"}, self.touched);
        visit({"contacts"}, self.contacts);
    }
};

inline Error validate(const VrBreakableSettings& settings) { return detail::validate_settings(settings); }
inline Error validate(const VrBreakableState& state) { return detail::validate_fields(Space{}, state); }

struct VrBreakableInput {
    BodyId target = BodyId::none;

    /// A fist or a hammer's head, from where it was a step ago to where it is. Make it a little larger than its
    /// collision shape, which the host's physics keeps out of the target.
    Capsule sweep{};

    float power = 0.0f; ///< `VrHandOutput::power`.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"target"}, self.target);
        visit({"sweep"}, self.sweep);
        visit({"power", units::none, {0.0f, 1.0f}}, self.power);
    }
};

enum class VrBreakableEventKind : std::uint8_t {
    withstood, ///< A new contact that was too weak.
    broke,
};

inline const char* name_of(VrBreakableEventKind kind) { return detail::enumerator_name(kind, {"withstood", "broke"}); }

struct VrBreakableEvent {
    VrBreakableEventKind kind = VrBreakableEventKind::withstood;
    std::uint32_t contact = 0; ///< Counts the contacts.
    Collider collider{};
    VrImpact impact{};

    [[nodiscard]] EventKey key() const {
        return {static_cast<std::uint32_t>(kind), contact, static_cast<std::uint64_t>(collider.body), 0};
    }
};

struct VrBreakableOutput {
    Error error;
    FixedVector<VrBreakableEvent, 1> events{};
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrBreakableSettings& /*settings*/, const VrBreakableState& state) {
    return validate(state);
}

class VrBreakable : public Mechanic<VrBreakable, VrBreakableSettings, VrBreakableState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Makes one overlap, and none once it is broken. It takes no time step, because the sweep already holds one.
    [[nodiscard]] WHIPCORD_INLINE VrBreakableOutput step(const CollisionQuery& world, const VrBreakableInput& input);

private:
    /// The part's nearest point to the sweep, or the sweep's end for a hull or a mesh.
    static WHIPCORD_INLINE glm::vec3 point_on(const Overlap& part, const Capsule& sweep);
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tools/breakable_inl.hpp"
#endif
