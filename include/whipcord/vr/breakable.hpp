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

/// How `VrBreakable` is tuned.
struct VrBreakableSettings {
    Space space{};          ///< The host's axes and unit of length.
    float threshold = 0.5f; ///< The least power that breaks it, from 0.001 to 1.

    /// Returns the default settings in the host's axes and units.
    static VrBreakableSettings defaults(const Space& space = {}) {
        return detail::scaled_to(space, VrBreakableSettings{});
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"threshold", units::none, {0.001f, 1.0f}}, self.threshold);
    }
};

/// What `VrBreakable` remembers between steps.
struct VrBreakableState {
    bool broken = false;        ///< Whether it is broken.
    bool touched = false;       ///< Whether the sweep touched it in the last step.
    std::uint32_t contacts = 0; ///< How many separate contacts there have been.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"broken"}, self.broken);
        visit({"touched"}, self.touched);
        visit({"contacts"}, self.contacts);
    }
};

/// Returns the error that `configure` would return for these settings.
inline Error validate(const VrBreakableSettings& settings) { return detail::validate_settings(settings); }

/// Returns the first fault in a state.
inline Error validate(const VrBreakableState& state) { return detail::validate_fields(Space{}, state); }

/// What the game gives to `VrBreakable::step`.
struct VrBreakableInput {
    BodyId target = BodyId::none; ///< The body that can break.

    /// A fist or a hammer's head, from where it was a step ago to where it is. Make it a little larger than its
    /// collision shape, which the host's physics keeps out of the target.
    Capsule sweep{};

    float power = 0.0f; ///< The power of the blow, from 0 to 1: `VrHandOutput::power`.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"target"}, self.target);
        visit({"sweep"}, self.sweep);
        visit({"power", units::none, {0.0f, 1.0f}}, self.power);
    }
};

/// Says what a contact did to the target.
enum class VrBreakableEventKind : std::uint8_t {
    withstood, ///< A new contact was too weak.
    broke,     ///< The target broke.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(VrBreakableEventKind kind) { return detail::enumerator_name(kind, {"withstood", "broke"}); }

/// A contact with the target.
struct VrBreakableEvent {
    VrBreakableEventKind kind = VrBreakableEventKind::withstood; ///< What it did.
    std::uint32_t contact = 0;                                   ///< The count of contacts.
    Collider collider{};                                         ///< The part that was struck.
    VrImpact impact{};                                           ///< The blow, for `shatter`.

    /// Returns what tells this event from every other, even after a rollback.
    [[nodiscard]] EventKey key() const {
        return {static_cast<std::uint32_t>(kind), contact, static_cast<std::uint64_t>(collider.body), 0};
    }
};

/// What `VrBreakable::step` returns.
struct VrBreakableOutput {
    Error error;                               ///< Why the step was refused, if it was.
    FixedVector<VrBreakableEvent, 1> events{}; ///< What happened.
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrBreakableSettings& /*settings*/, const VrBreakableState& state) {
    return validate(state);
}

/// A target that breaks when something touches it with enough power.
class VrBreakable : public Mechanic<VrBreakable, VrBreakableSettings, VrBreakableState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Tests the sweep with one overlap, or none once it is broken. It takes no time step, as the sweep holds one.
    [[nodiscard]] WHIPCORD_INLINE VrBreakableOutput step(const CollisionQuery& world, const VrBreakableInput& input);

private:
    /// The part's nearest point to the sweep, or the sweep's end for a hull or a mesh.
    static WHIPCORD_INLINE glm::vec3 point_on(const Overlap& part, const Capsule& sweep);
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tools/breakable_inl.hpp"
#endif
