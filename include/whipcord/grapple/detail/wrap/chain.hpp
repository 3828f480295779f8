// The rope during one step, and the one way to move it: in strides that casts confirm, bending round what it meets.
#pragma once

#include "../../../core/detail/closest.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../wrap_types.hpp"
#include "probe.hpp"
#include "thresholds.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// What is left for a bend to try in this step.
enum class BendFreedom : std::uint8_t {
    free,
    towards_start, ///< A loose bend whose span is wedged can still go along that span.
    towards_end,
    stuck,
};

/// A bend or an end of the rope, with what is known of it for this step alone.
struct RopeNode : RopeBend {
    RopeNode() = default;
    explicit RopeNode(const RopeBend& bend)
        : RopeBend(bend), target(bend.position), seat(bend.position), origin(bend.position) {}

    void place(const glm::vec3& point) { position = target = seat = point; }

    /// It stays with its body, which would otherwise run into it.
    void loosen() {
        support = BendSupport::loose;
        normal = edge = glm::vec3(0.0f);
        place(position);
    }

    glm::vec3 target{0.0f}; ///< Where the next move takes it.
    glm::vec3 seat{0.0f};   ///< A point of the line along which it slides.
    glm::vec3 origin{0.0f}; ///< Where this piece of the rope was in the last step.
    float slid = 0.0f;      ///< Since its surface was measured.
    bool fouled = false;    ///< The span that ends here already runs through something, so casts say nothing of it.
    bool airborne = false;  ///< It was loose before the rope was tightened, and has met no surface since.
    BendFreedom freedom = BendFreedom::free;
};

inline RopeNode loose_node(const glm::vec3& position) { return RopeNode(RopeBend{position}); }

/// One straight piece of rope.
struct RopeSpan {
    glm::vec3 from{0.0f};
    glm::vec3 to{0.0f};
};

enum class RopeMove : std::uint8_t { done, blocked, longer, out_of_bends, out_of_casts };

/// Whether a move may leave the rope longer.
enum class RopeLengthening : std::uint8_t { allowed, refused };

/// A bend that goes before the node at `index`, if the whole move is confirmed.
struct PlannedBend {
    std::size_t index = 0;
    RopeBend bend{};
};

using PlannedBends = FixedVector<PlannedBend, 4>;

/// Node 0 is the rope's start and the last node its end. Span i runs from node i - 1 to node i.
class RopeChain {
public:
    RopeChain(const WrapState& state, RopeProbe& probe) : probe_(&probe) {
        nodes_.push_back(RopeNode(state.start));
        for (const RopeBend& bend : state.bends) {
            nodes_.push_back(RopeNode(bend));
        }
        nodes_.push_back(loose_node(state.end));
    }

    void store(WrapState& state) const {
        state.laid = true;
        state.start = nodes_[0];
        state.end = nodes_.back().position;
        state.fouled = nodes_.back().fouled;
        state.bends.clear();
        for (std::size_t i = 1; i < last(); ++i) {
            state.bends.push_back(nodes_[i]);
            state.fouled = state.fouled || nodes_[i].fouled;
        }
    }

    [[nodiscard]] RopeProbe& probe() const { return *probe_; }
    [[nodiscard]] RopeNode& operator[](std::size_t index) { return nodes_[index]; }
    [[nodiscard]] const RopeNode& operator[](std::size_t index) const { return nodes_[index]; }
    [[nodiscard]] RopeNode* begin() { return nodes_.begin(); }
    [[nodiscard]] RopeNode* end() { return nodes_.end(); }
    [[nodiscard]] std::size_t last() const { return nodes_.size() - 1; }
    [[nodiscard]] std::size_t bends() const { return nodes_.size() - 2; }
    [[nodiscard]] RopeSpan span(std::size_t index) const {
        return {nodes_[index - 1].position, nodes_[index].position};
    }

    /// The span that stopped the last move.
    [[nodiscard]] std::size_t blocked_span() const { return blocked_span_; }

    /// What that span ran into.
    [[nodiscard]] const Collider& blocker() const { return blocker_; }

    void erase(std::size_t index) { nodes_.erase(index); }

    /// Adds all of the bends, which are in order along the rope, or none.
    RopeMove insert(const PlannedBends& planned) {
        if (!planned.empty() && bends() + planned.size() > probe_->settings().max_bends) {
            return RopeMove::out_of_bends;
        }
        for (std::size_t i = planned.size(); i > 0; --i) {
            const std::size_t index = planned[i - 1].index;
            RopeNode node(planned[i - 1].bend);
            const RopeSpan old = span(index);
            node.origin =
                mix(nodes_[index - 1].origin, nodes_[index].origin, closest_share(old.from, old.to, node.position));
            nodes_.insert(index, node);
        }
        return RopeMove::done;
    }

    /// Plans the bends that take a span, which has come from `before`, over the surface that it grazes at `first`.
    /// False when it has gone too deep for a normal to tell which side it came from.
    bool drape(const Hit& first, std::size_t index, const RopeSpan& before, const RopeSpan& span,
               PlannedBends& planned) {
        const glm::vec3 along = normalise(span.to - span.from);
        const glm::vec3 back =
            project_on_plane(mix(before.from - span.from, before.to - span.to, first.fraction), along);
        glm::vec3 from = span.from;
        std::optional<Hit> hit = first;
        for (int added = 0; hit && added < 2; ++added) {
            if (dot(hit->normal, back) < -wrap_limits::wrong_side * probe_->margin() ||
                std::fabs(dot(hit->normal, along)) > wrap_limits::steepest_graze) {
                return false;
            }
            const RopeBend bend = probe_->bend_at(*hit);
            if (!probe_->is_clear(from, bend.position) || !planned.push_back({index, bend})) {
                return false;
            }
            from = bend.position;
            hit = probe_->cast(from, span.to);
        }
        return !hit && !probe_->starved();
    }

    /// Takes every node to its target, or as far as it can. A blocked stride is halved, which finds first contact.
    RopeMove move(RopeLengthening lengthening) {
        const float full_stride = probe_->settings().stride;
        const float least_stride = minimum(full_stride, probe_->margin()) * wrap_limits::least_stride;
        float stride = full_stride;
        // A stride costs a cast unless its spans are fouled, and the count bounds those too.
        for (std::uint32_t strides = 0; strides < probe_->settings().max_casts; ++strides) {
            const float rest = furthest_target();
            const float share = rest > stride ? stride / rest : 1.0f;
            const std::size_t bends_before = bends();
            const RopeMove result = try_stride(share, lengthening);
            if (result == RopeMove::done && rest > stride) {
                stride =
                    bends() > bends_before ? full_stride : minimum(wrap_limits::stride_growth * stride, full_stride);
            } else if (result == RopeMove::blocked && share * rest > least_stride) {
                stride = 0.5f * share * rest;
            } else {
                return result;
            }
        }
        return RopeMove::out_of_casts;
    }

    [[nodiscard]] float furthest_target() const {
        float squared = 0.0f;
        for (const RopeNode& node : nodes_) {
            squared = maximum(squared, length_squared(node.target - node.position));
        }
        return std::sqrt(squared);
    }

private:
    static glm::vec3 advanced(const RopeNode& node, float share) {
        return share < 1.0f ? mix(node.position, node.target, share) : node.target;
    }

    [[nodiscard]] RopeSpan span_at(std::size_t index, float share) const {
        return {advanced(nodes_[index - 1], share), advanced(nodes_[index], share)};
    }

    /// Summed span by span, so that a small change in a long rope keeps its digits.
    [[nodiscard]] float growth(float share, const PlannedBends& planned) const {
        float total = 0.0f;
        for (std::size_t i = 1; i <= last(); ++i) {
            RopeSpan rest = span_at(i, share);
            float change = -distance(nodes_[i - 1].position, nodes_[i].position);
            for (const PlannedBend& plan : planned) {
                if (plan.index == i) {
                    change += distance(rest.from, plan.bend.position);
                    rest.from = plan.bend.position;
                }
            }
            total += change + distance(rest.from, rest.to);
        }
        return total;
    }

    RopeMove try_stride(float share, RopeLengthening lengthening) {
        PlannedBends planned;
        const auto too_long = [&](float allowance) {
            return lengthening == RopeLengthening::refused && growth(share, planned) > allowance;
        };
        if (too_long(0.0f)) {
            return RopeMove::longer;
        }
        // From the start on, so that each cast leaves from where the last one arrived.
        for (std::size_t i = 1; i <= last(); ++i) {
            const RopeSpan before = span(i);
            const RopeSpan after = span_at(i, share);
            const bool still = before.from == after.from && before.to == after.to;
            const std::optional<Hit> hit =
                still || nodes_[i].fouled ? std::nullopt : probe_->cast(after.from, after.to);
            if (hit) {
                blocked_span_ = i;
                blocker_ = hit->collider;
            }
            if ((hit && !drape(*hit, i, before, after, planned)) || probe_->starved()) {
                return probe_->starved() ? RopeMove::out_of_casts : RopeMove::blocked;
            }
        }
        // A new bend stands a margin off its surface, which may cost that much.
        if (!planned.empty() && too_long(probe_->margin())) {
            return RopeMove::blocked;
        }
        const RopeMove result = insert(planned);
        for (RopeNode& node : nodes_) {
            node.position = result == RopeMove::done ? advanced(node, share) : node.position;
        }
        return result;
    }

    FixedVector<RopeNode, max_rope_bends + 2> nodes_;
    RopeProbe* probe_;
    std::size_t blocked_span_ = 0;
    Collider blocker_{};
};

} // namespace whipcord::detail
