// Runs the two-bone kernel on limbs that are stored number by number, in blocks.
#pragma once

#include "../../batch_block.hpp"
#include "../lanes/widest.hpp"
#include "../two_bone/kernel.hpp"

#include <cstddef>

namespace whipcord::detail {
inline namespace WHIPCORD_LANE_NAMESPACE {

/// The limbs of a block that fill one lane.
class BlockSlice {
    using Lane = BatchLane;
    using Mask = LaneMask<Lane>;
    using Vector = LaneVector<Lane>;

public:
    BlockSlice(TwoBoneBlock& block, std::size_t first) : block_(&block), first_(first) {}

    /// Returns how many of the limbs it refused.
    template <class Options> [[nodiscard]] std::size_t solve() const {
        const TwoBoneBlock::Inputs& in = block_->input;
        const Vector root = load(in.root);
        const Vector middle = load(in.middle);
        LimbProblem<Lane> limb{middle - root, load(in.end) - middle, load(in.target) - root, load(in.pole),
                               load(in.bend_hint)};
        Options options;
        Mask broken = is_broken(limb);
        if constexpr (has_limb_options<Options>) {
            const TwoBoneBlock::Settings& set = block_->settings;
            options = {load(set.weight),   load(set.softening), load(set.max_stretch), load(set.min_bend),
                       load(set.max_bend), load(set.swivel),    load(set.pole_cone)};
            broken = broken || is_broken(options);
        }
        if (lane_any(broken)) {
            make_harmless(broken, limb, options);
        }
        store(solve_limb(limb, options));
        if constexpr (has_limb_options<Options>) {
            if (const Mask idle = !(options.weight > 0.0f); lane_any(idle)) {
                keep_animation(idle);
            }
        }
        store(0.0f, block_->output.refused);
        return lane_any(broken) ? refuse(broken) : 0;
    }

private:
    [[nodiscard]] WHIPCORD_LANE_INLINE Lane load(const TwoBoneBlock::Floats& from) const {
        Lane lane = 0.0f;
        lane_load(from.data() + first_, lane);
        return lane;
    }

    [[nodiscard]] WHIPCORD_LANE_INLINE Vector load(const TwoBoneBlock::Vectors& from) const {
        return {load(from.x), load(from.y), load(from.z)};
    }

    WHIPCORD_LANE_INLINE void store(Lane value, TwoBoneBlock::Floats& to) const {
        lane_store(value, to.data() + first_);
    }

    WHIPCORD_LANE_INLINE void store(const Vector& value, TwoBoneBlock::Vectors& to) const {
        store(value.x, to.x);
        store(value.y, to.y);
        store(value.z, to.z);
    }

    WHIPCORD_LANE_INLINE void store(const LimbSolution<Lane>& solution) const {
        TwoBoneBlock::Outputs& out = block_->output;
        const Vector root = load(block_->input.root);
        store(root + solution.middle, out.middle);
        store(root + solution.end, out.end);
        store(solution.root_correction.w, out.root_correction.w);
        store(solution.root_correction.v, out.root_correction.v);
        store(solution.middle_correction.w, out.middle_correction.w);
        store(solution.middle_correction.v, out.middle_correction.v);
        store(solution.stretch, out.stretch);
        store(lane_select(solution.reached, Lane(1.0f), Lane(0.0f)), out.reached);
    }

    template <class Value, class Stored> void store_where(Mask mask, const Value& value, Stored& to) const {
        store(lane_select(mask, value, load(to)), to);
    }

    /// Broken numbers would raise traps in the kernel, so their lanes solve a limb of length zero instead.
    template <class Options>
    static WHIPCORD_LANE_INLINE void make_harmless(Mask broken, LimbProblem<Lane>& limb, Options& options) {
        const Vector zero{0.0f, 0.0f, 0.0f};
        limb = {lane_select(broken, zero, limb.upper), lane_select(broken, zero, limb.lower),
                lane_select(broken, zero, limb.target), lane_select(broken, zero, limb.pole),
                lane_select(broken, zero, limb.hint)};
        if constexpr (has_limb_options<Options>) {
            options = {lane_select(broken, zero.x, options.weight),      lane_select(broken, zero.x, options.softening),
                       lane_select(broken, zero.x, options.max_stretch), lane_select(broken, zero.x, options.min_bend),
                       lane_select(broken, zero.x, options.max_bend),    lane_select(broken, zero.x, options.swivel),
                       lane_select(broken, zero.x, options.pole_cone)};
        }
    }

    /// The animated joints exactly, or zero for one that is broken.
    void keep_animation(Mask mask) const {
        const Vector zero{0.0f, 0.0f, 0.0f};
        const auto usable = [&](const Vector& v) {
            const Mask bad = lane_exceeds(v.x, max_magnitude) || lane_exceeds(v.y, max_magnitude) ||
                             lane_exceeds(v.z, max_magnitude);
            return lane_select(bad, zero, v);
        };
        TwoBoneBlock::Outputs& out = block_->output;
        store_where(mask, usable(load(block_->input.middle)), out.middle);
        store_where(mask, usable(load(block_->input.end)), out.end);
        store_where(mask, Lane(1.0f), out.root_correction.w);
        store_where(mask, zero, out.root_correction.v);
        store_where(mask, Lane(1.0f), out.middle_correction.w);
        store_where(mask, zero, out.middle_correction.v);
        store_where(mask, Lane(1.0f), out.stretch);
    }

    [[nodiscard]] std::size_t refuse(Mask broken) const {
        keep_animation(broken);
        store_where(broken, Lane(0.0f), block_->output.reached);
        store_where(broken, Lane(1.0f), block_->output.refused);
        std::size_t count = 0;
        for (std::size_t place = first_; place < first_ + batch_lane_width; ++place) {
            count += block_->output.refused[place] > 0.0f ? 1U : 0U;
        }
        return count;
    }

    TwoBoneBlock* block_;
    std::size_t first_;
};

} // namespace WHIPCORD_LANE_NAMESPACE
} // namespace whipcord::detail
