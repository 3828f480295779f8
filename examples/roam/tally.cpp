#include "roam/tally.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

namespace roam {

using namespace whipcord;

void Tally::offer(Highlight& highlight, float appeal) const {
    if (!highlight.snapshot || appeal > highlight.appeal) {
        highlight = {game_.snapshot(), appeal};
    }
}

void Tally::watch(Errand errand, float dt) {
    if (const Error& error = game_.last_tick().error) {
        first_error_ = errors_ == 0 ? error.message().c_str() : first_error_;
        ++errors_;
    }
    const glm::vec3 soles = game_.character().soles();
    if (errand == Errand::arrive) {
        album_.paths.push_back({soles});
    }
    if (errand == Errand::walk && game_.character().on_ground) {
        const glm::vec3 moved = soles - album_.paths.back().back();
        walked_ += length(moved);
        climbed_ += std::fabs(moved.y);
        watch_feet(dt);
    } else {
        planted_.clear();
    }
    album_.paths.back().push_back(soles);
    if (errand == Errand::cut) {
        watch_blade(dt);
    } else if (errand == Errand::swing) {
        watch_rope(dt);
    }
    last_position_ = game_.character().position;
}

void Tally::watch_feet(float dt) {
    constexpr float deepest_seen = 0.3f;
    const tour::Body& body = *game_.moves().body;
    const FeetOutput& feet = game_.last_tick().feet;
    planted_.resize(body.rig.legs.size());
    Range heights{max_magnitude, -max_magnitude};
    for (std::size_t leg = 0; leg < feet.legs.size(); ++leg) {
        const std::array<glm::vec3, 3> sole = sole_of(body, game_.character().joints, leg, game_.character().root);
        const bool is_planted = feet.legs[leg].phase != FootPhase::swinging;
        float depth = 0.0f;
        float least_move = max_magnitude; // A foot that rolls keeps one of its points still.
        for (std::size_t i = 0; i < sole.size(); ++i) {
            const auto above = referee_.first_crossing(sole[i], sole[i] + glm::vec3(0.0f, deepest_seen, 0.0f));
            depth = maximum(depth, above && above->front.y > 0.0f ? above->distance * above->front.y : 0.0f);
            const glm::vec3 move = sole[i] - planted_[leg].value_or(sole)[i];
            least_move = minimum(least_move, length(project_on_plane(move, {0.0f, 1.0f, 0.0f})));
        }
        foot_time_ += dt;
        sunk_time_ += depth > 0.02f ? dt : 0.0f;
        deepest_ = maximum(deepest_, depth);
        slide_ += is_planted ? least_move : 0.0f;
        planted_[leg] = is_planted ? std::optional(sole) : std::nullopt;
        if (is_planted) {
            heights = {minimum(heights.low, feet.legs[leg].point.y), maximum(heights.high, feet.legs[leg].point.y)};
        }
    }
    for (const FeetEvent& event : feet.events) {
        steps_ += event.kind == FeetEventKind::planted ? 1 : 0;
    }
    offer(album_.walk, maximum(heights.high - heights.low, 0.0f) + 0.01f * game_.character().animation.speed);
}

void Tally::watch_rope(float dt) {
    constexpr float slack = 0.02f; // A bend or a hook may lie in the surface that it is on.
    for (const GrappleEvent& event : game_.last_tick().grapple.events) {
        swings_ += event.kind == GrappleEventKind::attached ? 1 : 0;
    }
    const auto& state = game_.mechanics().grapple.state();
    if (!on_rope(state.phase)) {
        return;
    }
    const tour::Character& character = game_.character();
    std::vector<glm::vec3> points{state.hook, state.path.start.position};
    for (const RopeBend& bend : state.path.bends) {
        points.push_back(bend.position);
    }
    points.push_back(last_position_); // The grapple finds its path before the engine moves the player.
    bool crossed = false;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const glm::vec3 inset = normalise(points[i] - points[i - 1]) * slack;
        crossed = crossed || (distance(points[i], points[i - 1]) > 2.0f * slack &&
                              referee_.first_crossing(points[i - 1] + inset, points[i] - inset));
    }
    rope_time_ += dt;
    wrapped_time_ += state.path.bends.empty() ? 0.0f : dt;
    crossed_time_ += crossed ? dt : 0.0f;
    most_bends_ = std::max(most_bends_, state.path.bends.size());
    top_speed_ = maximum(top_speed_, length(character.velocity));
    const glm::vec3 pivot = points[points.size() - 2];
    const float bend =
        points.size() > 3 ? angle_between(pivot - points[points.size() - 3], character.position - pivot) : 0.0f;
    offer(album_.swing, 2.0f * character.animation.airborne + minimum(bend, 0.8f) + 0.05f * length(character.velocity) -
                            0.4f * std::fabs(distance(pivot, character.position) - 3.0f));
}

void Tally::watch_blade(float dt) {
    const tour::Character& character = game_.character();
    const std::uint32_t attack = character.animation.attacks;
    for (const BladeEvent& event : game_.last_tick().blade.events) {
        if (event.kind == BladeEventKind::blocked && last_blocked_ != attack) {
            last_blocked_ = attack;
            ++blocked_;
            offer(album_.cut, 100.0f + event.time - dt + event.along);
        }
    }
    const tour::Cut& cut = game_.moves().cut;
    const float time = character.animation.attack_time;
    if (time > cut.opens && time < cut.closes) {
        offer(album_.cut, -std::fabs(time - cut.strike.time));
        const Capsule edge = to_world(character.sword, game_.moves().body->sword.edge);
        if (last_blocked_ != attack && last_missed_ != attack && referee_.first_crossing(edge.start, edge.end)) {
            last_missed_ = attack;
            ++missed_;
        }
    }
}

std::string Tally::measured() const {
    std::ostringstream text;
    text << std::fixed << std::setprecision(1);
    text << "walk    " << walked_ << " m in " << steps_ << " steps, with " << climbed_
         << " m up and down; planted feet slid " << 1000.0f * slide_ / static_cast<float>(std::max(steps_, 1))
         << " mm a step; soles were over 2 cm deep for " << 100.0f * sunk_time_ / maximum(foot_time_, 1e-6f)
         << "% of the time, and " << 100.0f * deepest_ << " cm at most\n";
    if (game_.moves().body->human) {
        text << "cut     " << game_.character().animation.attacks << " cuts; walls stopped " << blocked_ << ", and "
             << missed_ << " entered one unnoticed\n";
        text << "swing   " << swings_ << " ropes for " << rope_time_ << " s at up to " << top_speed_
             << " m/s; wrapped for " << wrapped_time_ << " s, with up to " << most_bends_
             << " bends; through a surface for " << std::setprecision(2) << crossed_time_ << " s\n";
    }
    return text.str();
}

std::vector<std::string> Tally::faults() const {
    std::vector<std::string> faults;
    if (errors_ > 0) {
        faults.push_back(std::to_string(errors_) + " steps were refused, the first with: " + first_error_);
    }
    if (steps_ == 0) {
        faults.emplace_back("the feet took no step");
    }
    if (missed_ > 0) {
        faults.emplace_back("the sword entered a wall and was not stopped");
    }
    return faults;
}

} // namespace roam
