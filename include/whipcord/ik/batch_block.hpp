// The layout of a batch of limbs, and the helpers that fill and read it. It holds no SIMD and is the same for every
// instruction set, so any file may fill blocks that another solves.
#pragma once

#include "../core/error.hpp"
#include "../core/rotation.hpp"
#include "../core/span.hpp"
#include "two_bone.hpp"
#include "two_bone_types.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord {

/// Eight limbs, number by number: `target.x[3]` is the X of the fourth limb's target. The fields are those of
/// TwoBoneInput, TwoBoneSettings and TwoBoneOutput. A place that was never written holds a harmless limb.
struct alignas(32) TwoBoneBlock {
    static constexpr std::size_t size = 8; ///< The number of limbs in a block.

    using Floats = std::array<float, size>; ///< One number for each limb.

    /// Returns the same number for every limb.
    static constexpr Floats all(float each) { return {each, each, each, each, each, each, each, each}; }

    /// One vector for each limb.
    struct Vectors {
        Floats x{}; ///< The X of each.
        Floats y{}; ///< The Y of each.
        Floats z{}; ///< The Z of each.
    };

    /// One quaternion for each limb.
    struct Rotations {
        Floats w = all(1.0f); ///< The scalar parts.
        Vectors v;            ///< The vector parts.
    };

    /// The fields of TwoBoneInput.
    struct Inputs {
        Vectors root;                             ///< The animated shoulder or hip.
        Vectors middle{{}, all(1.0f), {}};        ///< The animated elbow or knee.
        Vectors end{all(1.0f), all(1.0f), {}};    ///< The animated wrist or ankle.
        Vectors target{all(1.0f), all(1.0f), {}}; ///< Where the end should be.
        Vectors pole{{}, all(1.0f), {}};          ///< The pole as a direction. For a point, subtract the root.
        Vectors bend_hint;                        ///< Where the middle joint faces in the animated pose, or zero.
    };

    /// The fields of TwoBoneSettings, with the same units and ranges.
    struct Settings {
        Floats weight = all(1.0f); ///< The fraction of the distance to the target that the end moves.
        Floats softening{};        ///< The last fraction of full reach, over which the limb eases straight.
        Floats max_stretch{};      ///< The fraction by which the bones may lengthen.
        Floats min_bend{};         ///< The least bend of the middle joint.
        Floats max_bend = all(pi); ///< The greatest bend of the middle joint.
        Floats swivel{};           ///< The bend plane's turn about the line to the target.
        Floats pole_cone{};        ///< The angle within which the pole gives way to the input's bend plane.
    };

    /// The fields of TwoBoneOutput.
    struct Outputs {
        Vectors middle;              ///< The new elbow or knee.
        Vectors end;                 ///< The new wrist or ankle.
        Rotations root_correction;   ///< The turn of the upper bone.
        Rotations middle_correction; ///< The turn of the lower bone.
        Floats stretch = all(1.0f);  ///< What the length of each bone is multiplied by.
        Floats reached{};            ///< 1 if the end is on the target, or else 0.
        Floats refused{};            ///< 1 for bad input, or else 0. `read_two_bone` gives the reason.
    };

    Inputs input;                  ///< What the batch reads.
    Outputs output;                ///< What the batch writes.
    bool use_settings = false;     ///< Whether the batch reads `settings`. While it is false they cost nothing.
    alignas(32) Settings settings; ///< The options of each limb.
};

/// Returns the number of blocks that hold this many limbs.
constexpr std::size_t two_bone_block_count(std::size_t limbs) {
    return limbs / TwoBoneBlock::size + (limbs % TwoBoneBlock::size != 0 ? 1 : 0);
}

/// What the batch from arrays to arrays did.
struct TwoBoneBatchResult {
    Error error;             ///< Set if the arrays differ in length. No output was written then.
    std::size_t refused = 0; ///< The number of limbs whose own output holds an error.
};

namespace detail {

// These two hold all that the batch of arrays needs of glm and Error, so that the compiled mode keeps it out of the
// file that has the SIMD flags.
WHIPCORD_INLINE TwoBoneBatchResult start_batch(std::size_t inputs, std::size_t settings, std::size_t outputs);
WHIPCORD_INLINE void solve_alone(const TwoBoneInput& input, const TwoBoneSettings* settings, TwoBoneOutput& output);

inline glm::vec3 block_vector(const TwoBoneBlock::Vectors& from, std::size_t place) {
    return {from.x[place], from.y[place], from.z[place]};
}

inline glm::quat block_rotation(const TwoBoneBlock::Rotations& from, std::size_t place) {
    return {from.w[place], block_vector(from.v, place)};
}

inline void set_block_vector(TwoBoneBlock::Vectors& to, std::size_t place, const glm::vec3& value) {
    to.x[place] = value.x;
    to.y[place] = value.y;
    to.z[place] = value.z;
}

inline void set_block_settings(TwoBoneBlock::Settings& to, std::size_t place, const TwoBoneSettings& settings) {
    to.weight[place] = settings.weight;
    to.softening[place] = settings.softening;
    to.max_stretch[place] = settings.max_stretch;
    to.min_bend[place] = settings.min_bend;
    to.max_bend[place] = settings.max_bend;
    to.swivel[place] = settings.swivel;
    to.pole_cone[place] = settings.pole_cone;
}

inline Error no_such_limb() { return {ErrorCode::not_found, "index", "is past the last block"}; }

/// The batch only marks a limb as refused. This finds the reason, from the input that the block still holds.
inline TwoBoneOutput refused_limb(const TwoBoneBlock& block, std::size_t place) {
    const TwoBoneBlock::Inputs& in = block.input;
    const TwoBoneBlock::Settings& set = block.settings;
    const TwoBoneSettings settings{set.weight[place],   set.softening[place], set.max_stretch[place],
                                   set.min_bend[place], set.max_bend[place],  set.swivel[place],
                                   set.pole_cone[place]};
    return refused_limb({block_vector(in.root, place), block_vector(in.middle, place), block_vector(in.end, place),
                         block_vector(in.target, place), Pole::direction(block_vector(in.pole, place)),
                         block_vector(in.bend_hint, place)},
                        block.use_settings ? settings : TwoBoneSettings{});
}

} // namespace detail

/// Puts a limb at `index`, counted in limbs, with its options off. Its numbers are checked when the batch is solved.
inline Error write_two_bone(Span<TwoBoneBlock> blocks, std::size_t index, const TwoBoneInput& input) {
    if (index / TwoBoneBlock::size >= blocks.size()) {
        return detail::no_such_limb();
    }
    TwoBoneBlock& block = blocks[index / TwoBoneBlock::size];
    const std::size_t place = index % TwoBoneBlock::size;
    // A pole of no known kind is stored as a number out of range, so that the limb is refused like any other bad one.
    const glm::vec3 pole = input.pole.kind == PoleKind::direction ? input.pole.vector
                           : input.pole.kind == PoleKind::point   ? input.pole.vector - input.root
                                                                  : glm::vec3(2.0f * max_magnitude);
    detail::set_block_vector(block.input.root, place, input.root);
    detail::set_block_vector(block.input.middle, place, input.middle);
    detail::set_block_vector(block.input.end, place, input.end);
    detail::set_block_vector(block.input.target, place, input.target);
    detail::set_block_vector(block.input.pole, place, pole);
    detail::set_block_vector(block.input.bend_hint, place, input.bend_hint);
    if (block.use_settings) {
        detail::set_block_settings(block.settings, place, {});
    }
    return {};
}

/// Puts a limb at `index` with options of its own.
inline Error write_two_bone(Span<TwoBoneBlock> blocks, std::size_t index, const TwoBoneInput& input,
                            const TwoBoneSettings& settings) {
    if (const Error error = write_two_bone(blocks, index, input)) {
        return error;
    }
    TwoBoneBlock& block = blocks[index / TwoBoneBlock::size];
    if (!block.use_settings) {
        block.settings = {};
        block.use_settings = true;
    }
    detail::set_block_settings(block.settings, index % TwoBoneBlock::size, settings);
    return {};
}

/// Returns what the last solve gave for the limb at `index`. Read it before writing that limb again.
[[nodiscard]] inline TwoBoneOutput read_two_bone(Span<const TwoBoneBlock> blocks, std::size_t index) {
    if (index / TwoBoneBlock::size >= blocks.size()) {
        return {detail::no_such_limb()};
    }
    const TwoBoneBlock& block = blocks[index / TwoBoneBlock::size];
    const std::size_t place = index % TwoBoneBlock::size;
    const TwoBoneBlock::Outputs& out = block.output;
    if (out.refused[place] > 0.0f) {
        return detail::refused_limb(block, place);
    }
    TwoBoneOutput output;
    output.middle = detail::block_vector(out.middle, place);
    output.end = detail::block_vector(out.end, place);
    output.root_correction = detail::block_rotation(out.root_correction, place);
    output.middle_correction = detail::block_rotation(out.middle_correction, place);
    output.stretch = out.stretch[place];
    output.reached = out.reached[place] > 0.0f;
    return output;
}

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/batch/batch_inl.hpp"
#endif
