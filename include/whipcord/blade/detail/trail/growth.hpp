// Ages a trail's ribbon, and lays new rungs along a path.
#pragma once

#include "../../../core/detail/closest.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../path.hpp"
#include "../../trail.hpp"
#include "../path/arc.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// Lives for one step of a trail.
class TrailGrowth {
public:
    TrailGrowth(const TrailSettings& settings, TrailState& state) : settings_(&settings), state_(&state) {}

    void step(const BladePath& path, float dt, TrailOutput& out) {
        const bool goes_on = !path.empty() && continues_into(path);
        age_by(dt);
        if (path.empty()) {
            return;
        }
        state_->attack = path.attack;
        if (!goes_on) {
            const Capsule first = path.capsule_at(path.start_time, settings_->capsule);
            push({first.start, first.end, dt - path.start_time, false}, out);
        }
        for (std::size_t piece = 0; piece < path.pieces(); ++piece) {
            add_piece(path, piece, out);
        }
    }

private:
    /// Whether a path takes up where the newest rung left off, in time and in space.
    [[nodiscard]] bool continues_into(const BladePath& path) const {
        if (state_->count == 0 || path.attack != state_->attack || path.start_time > 0.0f) {
            return false;
        }
        const TrailRung& newest = state_->rung(state_->count - 1);
        const Capsule first = path.capsule_at(0.0f, settings_->capsule);
        const float gap = maximum(distance(newest.base, first.start), distance(newest.tip, first.end));
        return newest.age <= 0.0f && gap <= 4.0f * maximum(settings_->tolerance, path.tolerance);
    }

    /// A frame drawn between ticks looks up to one step back, and cuts the tail between two rungs: both must stay.
    void age_by(float dt) {
        state_->last_dt = dt;
        state_->pan = std::fmod(state_->pan + settings_->pan_speed * dt, 1.0f); // Exact, so the same everywhere.
        const auto spent = [&](std::size_t index) { return state_->rung(index).age >= settings_->lifetime; };
        while (state_->count > 0 && spent(state_->count > 1 && state_->rung(1).joined ? 1 : 0)) {
            drop_oldest();
        }
        for (std::size_t i = 0; i < state_->count; ++i) {
            state_->rung(i).age = minimum(state_->rung(i).age + dt, 4.0f * max_time_step);
        }
    }

    void drop_oldest() {
        state_->oldest = (state_->oldest + 1) % max_trail_rungs;
        --state_->count;
    }

    /// Even a straight ribbon needs rungs this often, for its curves over age to show.
    [[nodiscard]] float longest_quad() const { return settings_->lifetime / 16.0f; }

    void add_piece(const BladePath& path, std::size_t piece, TrailOutput& out) {
        const BladeInterval whole = piece_interval(path.knots, piece);
        const BladeInterval time{whole.from, minimum(whole.to, path.end_time)};
        if (time.duration() <= 0.0f) {
            return;
        }
        const SegmentArc arc =
            piece_arc(path.knots, piece, path.capsules[settings_->capsule]).between(0, whole.share_of(time.to));
        // A parabola cut into n chords sags by 1 / n^2 of what it did.
        const std::uint32_t quads =
            count_for(maximum(std::sqrt(arc.sag() / settings_->tolerance), time.duration() / longest_quad()),
                      max_trail_rungs / 2);
        const float error = arc.sag() / square(static_cast<float>(quads));
        for (std::uint32_t quad = 1; quad <= quads; ++quad) {
            const float share = share_of_count(quad, quads);
            const float age = state_->last_dt - time.at(share);
            extend({path.origin + arc.base.at(share), path.origin + arc.tip.at(share), age, true}, error, out);
        }
    }

    /// Stretches the newest quad to `rung` where that stays within the tolerance, so that neither a high frame rate
    /// nor slow motion fills the ring.
    void extend(const TrailRung& rung, float error, TrailOutput& out) {
        if (state_->count >= 2 && state_->rung(state_->count - 1).joined) {
            TrailRung& newest = state_->rung(state_->count - 1);
            const TrailRung& before = state_->rung(state_->count - 2);
            const float share = BladeInterval{-before.age, -rung.age}.share_of(-newest.age);
            const float stretched =
                maximum(state_->deviation, error) + maximum(distance(newest.base, mix(before.base, rung.base, share)),
                                                            distance(newest.tip, mix(before.tip, rung.tip, share)));
            if (stretched <= settings_->tolerance && before.age - rung.age <= longest_quad()) {
                --state_->count;
                error = stretched;
            }
        }
        state_->deviation = minimum(error, max_magnitude);
        push(rung, out);
    }

    void push(TrailRung rung, TrailOutput& out) {
        if (state_->count == max_trail_rungs) {
            out.full = out.full || state_->rung(1).age < settings_->lifetime;
            drop_oldest();
        }
        const glm::vec3 limit(max_magnitude);
        rung.base = closest_in_box(limit, rung.base);
        rung.tip = closest_in_box(limit, rung.tip);
        rung.age = state_->count > 0 ? minimum(rung.age, state_->rung(state_->count - 1).age) : rung.age;
        state_->rung(state_->count++) = rung;
    }

    const TrailSettings* settings_;
    TrailState* state_;
};

} // namespace whipcord::detail
