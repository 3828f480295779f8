// What every mechanic has in common: settings and state that are checked on their way in, and one rule for a pause.
#pragma once

#include "compiled.hpp"
#include "detail/assign_large.hpp"
#include "error.hpp"
#include "validate.hpp"

namespace whipcord {

/// Tells whether a step of `dt` seconds is a pause. No time passes in a pause, and no speed is read from it.
inline bool is_pause(float dt) { return dt < min_time_step; }

/// The base of every mechanic. It holds the settings and the state, and lets only valid ones in.
///
/// Each mechanic declares two free functions beside its types: `validate(settings)` and `validate(settings, state)`.
/// They return the error that `configure` and `restore` would return.
template <class Derived, class SettingsType, class StateType> class Mechanic {
public:
    using Settings = SettingsType; ///< What a designer tunes.
    using State = StateType;       ///< What changes from step to step.

    /// Takes new settings, which apply from the next step, and keeps the state. Invalid settings change nothing.
    Error configure(const Settings& settings) {
        const Error error = validate(settings);
        if (!error) {
            const Settings previous = settings_;
            detail::assign_large(settings_, settings);
            static_cast<Derived&>(*this).on_configure(previous);
        }
        return error;
    }

    /// Takes a saved state. A state that is corrupt, or that does not suit the settings, changes nothing.
    Error restore(const State& state) {
        const Error error = validate(settings_, state);
        if (!error) {
            detail::assign_large(state_, state);
            static_cast<Derived&>(*this).on_restore();
        }
        return error;
    }

    /// Returns the settings in use.
    [[nodiscard]] const Settings& settings() const { return settings_; }

    /// Returns the whole state. With the settings, it is all that there is to save.
    [[nodiscard]] const State& state() const { return state_; }

protected:
    // A mechanic that keeps something derived from its settings or state hides these, and makes this class a friend.
    void on_configure(const Settings& /*previous*/) {}
    void on_restore() {}

    /// Returns the first fault in the time step or in the fields of `input`.
    template <class Input> Error validate_step(const Input& input, const float& dt) const {
        const Error error = detail::validate_time_step(dt);
        return error ? error : detail::validate_fields(settings_.space, input);
    }

    /// Returns the state, for the mechanic to change.
    [[nodiscard]] State& own_state() { return state_; }

private:
    Settings settings_{};
    State state_{};
};

} // namespace whipcord
