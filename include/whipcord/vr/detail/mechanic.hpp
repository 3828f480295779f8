// What the body, the hands and the tools have in common: settings and state that are checked on their way in.
#pragma once

#include "../../core/error.hpp"
#include "../../core/validate.hpp"

#include <glm/vec3.hpp>

namespace whipcord::detail::vr {

/// `validate(settings)` and `validate(state)` are found beside their types.
template <class Settings, class State> class Mechanic {
public:
    Error configure(const Settings& settings) {
        const Error error = validate(settings);
        settings_ = error ? settings_ : settings;
        return error;
    }

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const State& state() const { return state_; }

    Error restore(const State& state) {
        const Error error = validate(state);
        state_ = error ? state_ : state;
        return error;
    }

    /// Only checks the offset, for a mechanic that keeps nothing in world space.
    Error shift_origin(const glm::vec3& offset) const { return validate_offset(offset); }

protected:
    template <class Input> Error validate_step(const Input& input, const float& dt) const {
        const Error error = validate_time_step(dt);
        return error ? error : validate_fields(settings_.space, input);
    }

    [[nodiscard]] State& own_state() { return state_; }

private:
    Settings settings_;
    State state_;
};

} // namespace whipcord::detail::vr
