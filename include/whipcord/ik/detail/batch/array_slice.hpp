// Runs the two-bone kernel on arrays of the single solver's structs, which it transposes in registers.
//
// A vector is moved as four floats. The fourth belongs to a neighbouring member or to padding: it is ignored when it
// is read, and written before that member is. Offsets come from the compiler, so glm's layout does not matter.
#pragma once

#include "../../batch_block.hpp"
#include "../lanes/widest.hpp"
#include "../two_bone/kernel.hpp"

#include <cstddef>

namespace whipcord::detail {
inline namespace WHIPCORD_LANE_NAMESPACE {

/// The limbs of the arrays that fill one lane.
class ArraySlice {
    using Lane = BatchLane;
    using Vector = LaneVector<Lane>;
    using Quad = LaneQuad<Lane>;
    using Floats = float[batch_lane_width]; // NOLINT(modernize-avoid-c-arrays): std::array would be shared code

public:
    /// `settings_step` is 0 if all limbs share their settings, and 1 if each has its own.
    ArraySlice(const TwoBoneInput* inputs, const TwoBoneSettings* settings, std::size_t settings_step,
               TwoBoneOutput* outputs)
        : inputs_(inputs), settings_(settings), settings_step_(settings_step), outputs_(outputs) {}

    /// Returns false, with nothing written, if a limb is bad or an output holds an old error. Both are rare.
    template <class Options> [[nodiscard]] WHIPCORD_LANE_INLINE bool solve() const {
        unsigned kinds = 0;
        unsigned errors = 0;
        for (std::size_t i = 0; i < batch_lane_width; ++i) {
            kinds |= static_cast<unsigned>(inputs_[i].pole.kind);
            errors |= static_cast<unsigned>(outputs_[i].error.code());
        }
        const Vector root = read(offsetof(TwoBoneInput, root));
        const Vector middle = read(offsetof(TwoBoneInput, middle));
        // The hint is the last member, so its four floats start one early.
        const Quad hint = gather(inputs_, offsetof(TwoBoneInput, bend_hint) - sizeof(float), sizeof(TwoBoneInput));
        const Vector pole = read(offsetof(TwoBoneInput, pole));
        const LimbProblem<Lane> limb{middle - root,
                                     read(offsetof(TwoBoneInput, end)) - middle,
                                     read(offsetof(TwoBoneInput, target)) - root,
                                     kinds == 0 ? pole : lane_select(pole_kinds() > 0.0f, pole - root, pole),
                                     {hint.b, hint.c, hint.d}};
        if (errors != 0 || kinds > static_cast<unsigned>(PoleKind::point) || lane_any(is_broken(limb))) {
            return false;
        }
        Options options;
        if constexpr (has_limb_options<Options>) {
            const std::size_t stride = settings_step_ * sizeof(TwoBoneSettings);
            const Quad first = gather(settings_, offsetof(TwoBoneSettings, weight), stride);
            const Quad last = gather(settings_, offsetof(TwoBoneSettings, min_bend), stride);
            options = {first.a, first.b, first.c, last.a, last.b, last.c, last.d};
            if (lane_any(is_broken(options))) {
                return false;
            }
        }
        LimbSolution<Lane> solution = solve_limb(limb, options);
        solution.middle = root + solution.middle;
        solution.end = root + solution.end;
        if constexpr (has_limb_options<Options>) {
            if (const LaneMask<Lane> idle = !(options.weight > 0.0f); lane_any(idle)) {
                const LaneRotation<Lane> unturned{1.0f, {0.0f, 0.0f, 0.0f}};
                solution.middle = lane_select(idle, middle, solution.middle);
                solution.end = lane_select(idle, read(offsetof(TwoBoneInput, end)), solution.end);
                solution.root_correction = lane_select(idle, unturned, solution.root_correction);
                solution.middle_correction = lane_select(idle, unturned, solution.middle_correction);
                solution.stretch = lane_select(idle, Lane(1.0f), solution.stretch);
            }
        }
        write(solution);
        return true;
    }

private:
    static WHIPCORD_LANE_INLINE Quad gather(const void* first, std::size_t offset, std::size_t stride) {
        Quad quad{0.0f, 0.0f, 0.0f, 0.0f};
        lane_gather(static_cast<const char*>(first) + offset, stride, quad);
        return quad;
    }

    [[nodiscard]] WHIPCORD_LANE_INLINE Vector read(std::size_t offset) const {
        const Quad quad = gather(inputs_, offset, sizeof(TwoBoneInput));
        return {quad.a, quad.b, quad.c};
    }

    [[nodiscard]] WHIPCORD_LANE_INLINE Lane pole_kinds() const {
        Floats kinds;
        for (std::size_t i = 0; i < batch_lane_width; ++i) {
            kinds[i] = static_cast<float>(inputs_[i].pole.kind);
        }
        Lane lane = 0.0f;
        lane_load(kinds, lane);
        return lane;
    }

    WHIPCORD_LANE_INLINE void write(const Quad& quad, std::size_t offset) const {
        lane_scatter(quad, reinterpret_cast<char*>(outputs_) + offset, sizeof(TwoBoneOutput));
    }

    WHIPCORD_LANE_INLINE void write(const LaneRotation<Lane>& q, std::size_t offset) const {
        write(offsetof(glm::quat, w) == 0 ? Quad{q.w, q.v.x, q.v.y, q.v.z} : Quad{q.v.x, q.v.y, q.v.z, q.w}, offset);
    }

    WHIPCORD_LANE_INLINE void write(const LimbSolution<Lane>& limb) const {
        write(Quad{limb.middle.x, limb.middle.y, limb.middle.z, 0.0f}, offsetof(TwoBoneOutput, middle));
        write(Quad{limb.end.x, limb.end.y, limb.end.z, 0.0f}, offsetof(TwoBoneOutput, end));
        write(limb.root_correction, offsetof(TwoBoneOutput, root_correction));
        write(limb.middle_correction, offsetof(TwoBoneOutput, middle_correction));
        Floats stretch;
        Floats reached;
        lane_store(limb.stretch, stretch);
        lane_store(lane_select(limb.reached, Lane(1.0f), Lane(0.0f)), reached);
        for (std::size_t i = 0; i < batch_lane_width; ++i) {
            outputs_[i].stretch = stretch[i];
            outputs_[i].reached = reached[i] > 0.0f;
        }
    }

    const TwoBoneInput* inputs_;
    const TwoBoneSettings* settings_;
    std::size_t settings_step_;
    TwoBoneOutput* outputs_;
};

/// Returns how many limbs it refused. The single solver takes the limbs that do not fill a lane, and the rare cases.
template <class Options>
std::size_t solve_arrays(Span<const TwoBoneInput> inputs, Span<const TwoBoneSettings> settings,
                         Span<TwoBoneOutput> outputs) {
    const std::size_t step = settings.size() > 1 ? 1 : 0;
    const auto settings_at = [&](std::size_t i) { return settings.empty() ? nullptr : &settings[i * step]; };
    std::size_t refused = 0;
    for (std::size_t first = 0; first < inputs.size(); first += batch_lane_width) {
        const std::size_t end = first + batch_lane_width;
        if (end <= inputs.size() &&
            ArraySlice(&inputs[first], settings_at(first), step, &outputs[first]).solve<Options>()) {
            continue;
        }
        for (std::size_t i = first; i < end && i < inputs.size(); ++i) {
            solve_alone(inputs[i], settings_at(i), outputs[i]);
            refused += outputs[i].error ? 1U : 0U;
        }
    }
    return refused;
}

} // namespace WHIPCORD_LANE_NAMESPACE
} // namespace whipcord::detail
