// Finds and keeps the contacts of one link of a cut bridge during a step.
//
// The deck collides along five lines, from one side to the other, and the inner ones move to meet whatever stands out
// towards it. A sphere follows each end of a line to find faces, and another runs along the line to find edges. The
// sphere is thinner than the deck's clearance, so it does not find what the deck already rests on. Those contacts are
// kept, and checked by a short probe.
#pragma once

#include "../../damage.hpp"
#include "contacts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

namespace whipcord::detail {

/// What all the links of a piece share, in the host's units.
struct BridgeContactRules {
    glm::vec3 up{0.0f};
    glm::vec3 right{0.0f};
    float radius = 0.0f; ///< How far from a surface the deck's top rests, which is a plank's thickness.
    float side = 0.0f;   ///< From the middle line to the outer ones.
    float friction = 0.0f;
    float metre = 1.0f;
    float sub_step = 0.0f;

    /// How much thinner than `radius` the casts are.
    [[nodiscard]] float skin() const { return 0.25f * radius; }
    [[nodiscard]] float cast_radius() const { return radius - skin(); }

    /// How far from its middle line a link of a piece at this `speed` looks for bodies, in a step of `time` seconds.
    [[nodiscard]] float reach(float speed, float time) const {
        constexpr float spare_speed = 20.0f; // In m/s: for a body that comes nearer, and for the crack of a whip.
        return side + 2.0f * radius + (2.0f * speed + spare_speed * metre) * time;
    }
};

class BridgeLinkWatch {
public:
    BridgeLinkWatch() = default;

    BridgeLinkWatch(const BridgeContactRules& rules, const BridgeSurroundings& surroundings, const BridgeLink& link,
                    const BridgeJoint& joint)
        : rules_(&rules), surroundings_(surroundings), checked_(link.before()), pin_clearance_(rules.radius) {
        if (link.is_pinned() && link.has_length()) {
            const glm::vec3 pin = checked_.at({link.from_pin(0.0f)}).point;
            const glm::vec3 rise = rules.up * rules.radius;
            if (const std::optional<BridgeSurface> ground = surroundings.cast({pin + rise}, {pin - rise}, 0.0f)) {
                pin_clearance_ = clamped(dot(pin - ground->start, rules.up), 0.0f, rules.radius);
            }
        }
        for (const BridgeContact& kept : joint.contacts) {
            const glm::vec3 normal = normalise(kept.normal);
            const glm::vec3 push = kept.force * square(rules.sub_step);
            const BridgeLinkSpot spot =
                link.has_length() ? BridgeLinkSpot{kept.fraction, kept.across} : BridgeLinkSpot{};
            touches_.push_back({{{}, {}, normal}, spot, kept.depth, push, maximum(dot(push, normal), 0.0f)});
        }
    }

    void keep_contacts(BridgeJoint& joint) const {
        joint.contacts = {};
        for (const BridgeTouch& touch : touches_) {
            const glm::vec3 force = (touch.surface.normal * touch.pressure + touch.grip) / square(rules_->sub_step);
            joint.contacts.push_back(
                {touch.surface.normal, force, touch.spot.fraction, touch.spot.across, touch.depth});
        }
    }

    [[nodiscard]] bool touches() const { return !touches_.empty(); }

    /// Whether its first joint is too deep in a face for a cast to tell the inside from the outside.
    [[nodiscard]] bool is_buried() const {
        return std::any_of(touches_.begin(), touches_.end(), [&](const BridgeTouch& touch) {
            return touch.spot.fraction == 0.0f && touch.depth > rules_->cast_radius();
        });
    }

    /// The speed at which it met a surface in this step, if it touched nothing before.
    [[nodiscard]] float impact_speed() const { return impact_speed_; }

    /// Probes the contacts that are new to the step or have slid, and works out what each allows in this sub-step.
    void begin_sub_step(const BridgeLink& link) {
        constexpr float recovery_rate = 24.0f; // In 1/s: how fast a link that has sunk in is lifted out.
        constexpr float recovery_speed = 0.5f; // In m/s. It bounds that.
        constexpr float slop = 0.2f;           // In skins. Less is left, or rounding would keep the piece awake.
        for (std::size_t k = touches_.size(); k-- > 0;) {
            BridgeTouch& touch = touches_[k];
            const BridgeWaypoint now = link.before().at(touch.spot);
            const float slid = length(project_on_plane(now.point - touch.surface.at(now.time), touch.surface.normal));
            const bool there = (now.time > 0.0f && slid < 0.5f * rules_->radius) || probe(now, touch);
            const float height = link.follow(touch);
            if (!there || !has_leverage(link, touch)) {
                touches_.erase(k);
                continue;
            }
            const float wanted = clearance(link, touch);
            touch.depth = clamped(wanted - height, 0.0f, max_magnitude);
            const float speed =
                clamped((touch.depth - slop * rules_->skin()) * recovery_rate, 0.0f, recovery_speed * rules_->metre);
            const float lift = speed * link.from_pin(touch.spot.fraction) * rules_->sub_step;
            link.lift(touch, lift);
            touch.least = minimum(wanted, height + lift);
            link.begin(touch);
        }
        was_free_ = was_free_ && touches_.empty();
    }

    void solve(const BridgeLink& link) {
        for (BridgeTouch& touch : touches_) {
            link.solve(touch, rules_->friction, rules_->radius);
        }
    }

    /// How far the link has moved past its surroundings since its last search. With nothing near, that is 0.
    [[nodiscard]] float unchecked_move(const BridgeLink& link) const {
        float most = 0.0f;
        for (const glm::vec3& frame : surroundings_.frames()) {
            const BridgeLinkPose now = link.after();
            const glm::vec3 carried = frame * (now.time() - checked_.time());
            for (const BridgeLinkSpot& corner : corners()) {
                most = maximum(most, distance(now.at(corner).point, checked_.at(corner).point + carried));
            }
        }
        return most;
    }

    /// Spreads the lines over the deck for a search. Near each end, one moves onto whatever stands out most.
    void aim_lines(const BridgeLink& link) {
        const float side = rules_->side;
        lines_ = {0.0f, -0.5f * side, 0.5f * side, -side, side};
        if (!link.has_length()) {
            return;
        }
        std::size_t aimed = 0;
        for (const float fraction : {1.0f, 0.0f}) {
            const std::optional<float> across = scout(link, fraction);
            if (!across || (aimed > 0 && std::fabs(*across - lines_[0]) < rules_->skin())) {
                continue;
            }
            const auto nearer = [&](float a, float b) { return std::fabs(a - *across) < std::fabs(b - *across); };
            std::swap(*std::min_element(&lines_[aimed], &lines_[inner_lines], nearer), lines_[aimed]);
            lines_[aimed++] = *across;
        }
    }

    /// Searches for faces at the link's first joint. Like the next two, it returns whether it changed the sub-step
    /// much.
    bool find_faces_at_start(const BridgeLink& link) {
        bool found = false;
        for (const float across : lines_) {
            found = ((link.has_length() || across == 0.0f) && find_face(link, {0.0f, across})) || found;
        }
        return found;
    }

    /// The next link covers the rest of this end, but its corners are elsewhere if the chain bends sideways. The first
    /// line is the one that was aimed here.
    bool find_faces_at_end(const BridgeLink& link) {
        bool found = false;
        for (const float across : {-rules_->side, rules_->side, lines_[0]}) {
            found = find_face(link, {1.0f, across}) || found;
        }
        return found;
    }

    /// The ends of the lines are out of the faces by now, so whatever is between them is an edge.
    bool find_edges(const BridgeLink& link) {
        bool found = false;
        for (const float across : lines_) {
            found = find_edge(link, across) || found;
        }
        return found;
    }

    void end_search(const BridgeLink& link) { checked_ = link.after(); }

private:
    static constexpr std::size_t inner_lines = 3;

    /// Returns how far across the deck is the first thing in the way of one end of the link.
    ///
    /// A ball that is wider than the deck goes ahead of that end. It is so flat that it first meets nearly what the
    /// planks would, even if that is the tip of a spike.
    [[nodiscard]] std::optional<float> scout(const BridgeLink& link, float fraction) const {
        constexpr float ball_size = 2.0f; // Its radius, over the distance to the furthest point that it must cover.
        constexpr float bulge = 0.27f;    // How far its front leads that point, over the same distance: 2 - sqrt(3).
        const BridgeLinkPose goal = link.after();
        const glm::vec3 normal = goal.normal();
        BridgeWaypoint from = checked_.at({fraction});
        BridgeWaypoint to = goal.at({fraction});
        float approach = 0.0f;
        for (const glm::vec3& frame : surroundings_.frames()) {
            const float way = dot(to.point - from.point - frame * (to.time - from.time), normal);
            approach = std::fabs(way) > std::fabs(approach) ? way : approach;
        }
        const glm::vec3 ahead = normal * (approach < 0.0f ? -1.0f : 1.0f);
        const float furthest = std::sqrt(square(rules_->side) + square(0.5f * goal.extent()));
        const float radius = minimum(ball_size * furthest, max_magnitude);
        from.point -= ahead * (radius + rules_->radius);
        to.point -= ahead * (radius - rules_->radius - bulge * furthest);
        const std::optional<BridgeSurface> tip = surroundings_.cast(from, to, radius);
        return tip ? std::optional(clamped(goal.across_at(*tip), -rules_->side, rules_->side)) : std::nullopt;
    }

    [[nodiscard]] std::array<BridgeLinkSpot, 4> corners() const {
        const float side = rules_->side;
        return {{{0.0f, -side}, {0.0f, side}, {1.0f, -side}, {1.0f, side}}};
    }

    [[nodiscard]] std::optional<BridgeSurface> cast(const BridgeWaypoint& from, const BridgeWaypoint& to) const {
        return surroundings_.cast(from, to, rules_->cast_radius());
    }

    /// A link cannot be lifted close to its pin.
    [[nodiscard]] bool has_leverage(const BridgeLink& link, const BridgeTouch& touch) const {
        constexpr float least_fraction = 1e-3f;
        const float fraction = link.from_pin(touch.spot.fraction);
        return !link.is_pinned() || (fraction > least_fraction && fraction * checked_.extent() > 2.0f * rules_->radius);
    }

    [[nodiscard]] float clearance(const BridgeLink& link, const BridgeTouch& touch) const {
        return mix(pin_clearance_, rules_->radius, link.from_pin(touch.spot.fraction));
    }

    /// Finds a contact's surface again. Returns whether it is still there.
    bool probe(const BridgeWaypoint& at, BridgeTouch& touch) const {
        constexpr float least_cosine = 0.3f; // A surface that is turned further is another one.
        const glm::vec3 normal = touch.surface.normal;
        const std::optional<BridgeSurface> found = cast({at.point + normal * (rules_->radius + touch.depth), at.time},
                                                        {at.point - normal * rules_->radius, at.time});
        if (!found || dot(found->normal, normal) < least_cosine) {
            return false;
        }
        touch.surface = *found;
        return true;
    }

    /// Adds a contact if the link is moving into it, in place of the weakest if need be. Until a probe has found it
    /// too, it only stops the link from going deeper.
    bool add(const BridgeLink& link, BridgeTouch touch) {
        constexpr float negligible = 0.05f; // In skins.
        const float height = link.follow(touch);
        touch.least = clearance(link, touch);
        touch.surface.start -= touch.surface.normal * maximum(touch.least - height, 0.0f);
        const float end_height = link.after().height(touch.spot, touch.surface);
        if (end_height >= touch.least || !has_leverage(link, touch)) {
            return false;
        }
        if (was_free_) {
            impact_speed_ = maximum(impact_speed_, (maximum(height, touch.least) - end_height) / rules_->sub_step);
        }
        if (touches_.full()) {
            const auto weaker = [](const BridgeTouch& a, const BridgeTouch& b) { return a.pressure < b.pressure; };
            const BridgeTouch* weakest = std::min_element(touches_.begin(), touches_.end(), weaker);
            touches_.erase(static_cast<std::size_t>(weakest - touches_.begin()));
        }
        link.solve(touch, rules_->friction, rules_->radius);
        touches_.push_back(touch);
        return touch.least - end_height > negligible * rules_->skin();
    }

    bool find_face(const BridgeLink& link, const BridgeLinkSpot& spot) {
        const std::optional<BridgeSurface> face =
            link.from_pin(spot.fraction) > 0.0f ? cast(checked_.at(spot), link.after().at(spot)) : std::nullopt;
        return face && add(link, {*face, spot});
    }

    /// A link that has moved further than the sphere is wide is checked at poses on its way too.
    bool find_edge(const BridgeLink& link, float across) {
        constexpr float most_poses = 3.0f;
        const float poses = clamped(std::ceil(unchecked_move(link) / (2.0f * rules_->cast_radius())), 1.0f, most_poses);
        const BridgeLinkPose goal = link.after();
        bool found = false;
        for (int pose = 1; pose <= static_cast<int>(poses) && !found; ++pose) {
            const auto on_way = [&](float fraction) {
                const BridgeWaypoint from = checked_.at({fraction, across});
                const BridgeWaypoint to = goal.at({fraction, across});
                const float part = static_cast<float>(pose) / poses;
                return BridgeWaypoint{mix(from.point, to.point, part), mix(from.time, to.time, part)};
            };
            const BridgeWaypoint inner = on_way(link.from_pin(0.0f));
            const BridgeWaypoint outer = on_way(1.0f - link.from_pin(0.0f));
            if (const std::optional<BridgeSurface> one = cast(outer, inner)) {
                found = add_edge(link, *one, across, inner);
                // A glancing cast meets a face long before its edge. From the other end, it meets the steeper face.
                const std::optional<BridgeSurface> other = cast(inner, outer);
                found = (other && add_edge(link, *other, across, inner)) || found;
            }
        }
        return found;
    }

    /// `inner` is the end of the line that is at the pin, if there is one.
    bool add_edge(const BridgeLink& link, BridgeSurface edge, float across, const BridgeWaypoint& inner) {
        constexpr float unknown_depth = 3.0f; // In radii. It is for a link that was inside from the start.
        if (link.is_pinned() && dot(edge.at(inner.time) - inner.point, edge.normal) < 0.1f * rules_->skin()) {
            return false; // A face that the pin is not behind can only stop the link's other end.
        }
        // The cast saw the edge from along the link. The link must stay on the side that it came from.
        const BridgeLinkSpot spot{checked_.fraction_at(edge), across};
        const glm::vec3 away = checked_.at(spot).point - edge.at(checked_.time());
        const bool was_clear = length(away) > 0.5f * rules_->cast_radius();
        edge.normal = was_clear ? normalise(away) : edge.normal;
        return add(link, {edge, spot, was_clear ? 0.0f : unknown_depth * rules_->radius});
    }

    const BridgeContactRules* rules_ = nullptr;
    BridgeSurroundings surroundings_;
    FixedVector<BridgeTouch, max_bridge_contacts> touches_;
    std::array<float, 5> lines_{}; ///< How far to the right each is. The inner ones come first.
    BridgeLinkPose checked_;       ///< Where it was at its last search.
    float pin_clearance_ = 0.0f;   ///< An end may be nearer to the ground than a plank is thick.
    float impact_speed_ = 0.0f;
    bool was_free_ = true;
};

} // namespace whipcord::detail
