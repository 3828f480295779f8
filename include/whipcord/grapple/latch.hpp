// Turns input that arrives once a frame into one command for each tick.
#pragma once

#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/space.hpp"
#include "../core/validate.hpp"
#include "input.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord {

/// Turns the controls of each frame into one command for each tick.
///
/// Every press reaches exactly one tick, with the aim of the frame that it was made in. A tick gets one change of the
/// button at most, so a click that is over before the tick is still a press and then a release.
class GrappleLatch {
public:
    /// The most presses that can wait for a tick. One more is an error.
    static constexpr std::size_t max_waiting_presses = 8;

    /// Records the controls of one frame. Give the button as `held` or `up`, or as `pressed` if the engine saw a press.
    Error record(const GrappleCommand& frame) {
        if (const Error error = detail::validate_fields(Space{}, frame)) {
            return error;
        }
        const bool was_up = latest_.button == GrappleButton::up;
        const bool press = frame.button == GrappleButton::pressed || (frame.button == GrappleButton::held && was_up);
        if (press && !presses_.push_back({frame.eye, frame.aim, was_up})) {
            return {ErrorCode::wrong_size, "button", "has more presses waiting for a tick than the latch holds"};
        }
        latest_ = frame;
        zip_seen_ = zip_seen_ || frame.zip;
        return {};
    }

    /// Returns the command for the next tick. Do not call it for a pause, which reads no command.
    GrappleCommand take() {
        GrappleCommand command = latest_;
        command.zip = command.zip || zip_seen_;
        zip_seen_ = false;
        if (presses_.empty()) {
            command.button = latest_.button == GrappleButton::up ? GrappleButton::up : GrappleButton::held;
        } else if (presses_[0].after_release && sent_down_) {
            command.button = GrappleButton::up;
        } else {
            command.button = GrappleButton::pressed;
            command.eye = presses_[0].eye;
            command.aim = presses_[0].aim;
            presses_.erase(0);
        }
        sent_down_ = command.button != GrappleButton::up;
        return command;
    }

    /// Subtracts `offset` from every position.
    Error shift_origin(const glm::vec3& offset) {
        if (const Error error = detail::validate_offset(offset)) {
            return error;
        }
        latest_.eye -= offset;
        for (Press& press : presses_) {
            press.eye -= offset;
        }
        return {};
    }

private:
    struct Press {
        glm::vec3 eye{0.0f};
        glm::vec3 aim{0.0f};
        bool after_release = false;
    };

    FixedVector<Press, max_waiting_presses> presses_{};
    GrappleCommand latest_{};
    bool sent_down_ = false;
    bool zip_seen_ = false;
};

} // namespace whipcord
