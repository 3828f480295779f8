#include "tour/judges.hpp"

#include <cmath>
#include <cstdio>

namespace tour {
namespace {

using namespace whipcord;

constexpr float max_deck_gap = 0.02f;
constexpr float max_sink = 0.01f;

std::string number(float value, const char* unit) {
    std::array<char, 48> text{};
    std::snprintf(text.data(), text.size(), "%.1f %s", static_cast<double>(value), unit);
    return text.data();
}

std::string in_millimetres(float metres) { return number(1000.0f * metres, "mm"); }

void require(Verdict& verdict, bool holds, const std::string& fault) {
    if (!holds) {
        verdict.faults.push_back(fault);
    }
}

/// The furthest that a sprinting jump from the brink carries before it is down at the ledge's level.
float longest_jump(const Game& game) {
    const float gravity = -hosts::gravity.y;
    const float up = game.rules().jump_speed;
    const float drop = game.course().brink.y - game.course().ledge.y;
    return game.moves().sprint.speed * (up + safe_sqrt(square(up) + 2.0f * gravity * drop)) / gravity;
}

} // namespace

void SwingJudge::watch(const Game& game, float dt) {
    const Character& character = game.character();
    const auto& grapple = game.mechanics().grapple.state();
    bool wrapped = false;
    for (const RopeBend& bend : grapple.path.bends) {
        wrapped = wrapped || (on_rope(grapple.phase) && bend.body == game.solid_body(game.course().pillar));
    }
    wrapped_time_ += wrapped ? dt : 0.0f;
    top_speed_ = maximum(top_speed_, on_rope(grapple.phase) ? length(character.velocity) : 0.0f);
    for (const GrappleEvent& event : game.last_tick().grapple.events) {
        changes_in_the_air_ += !character.on_ground && event.reason == GrappleReason::switched ? 1 : 0;
    }
    if (!landing_ && character.on_ground && character.position.x > game.course().brink.x + 1.0f) {
        landing_ = character.soles();
    }
}

Verdict SwingJudge::verdict(const Game& game) const {
    const Course& course = game.course();
    const float chasm = course.ledge.x - course.brink.x;
    const bool landed = landing_ && landing_->x > course.ledge.x && std::fabs(landing_->y - course.ledge.y) < 0.05f;
    Verdict verdict{Stage::swing,
                    (landed ? "crossed " : "did not cross ") + number(chasm, "m") + " where a jump reaches " +
                        number(longest_jump(game), "m") + ", at up to " + number(top_speed_, "m/s") + "; " +
                        number(wrapped_time_, "s") + " round the pillar, " + std::to_string(changes_in_the_air_) +
                        " change of anchor in the air",
                    {}};
    require(verdict, landed, "it did not land on the ledge");
    require(verdict, longest_jump(game) < chasm, "a jump would reach the ledge");
    require(verdict, wrapped_time_ > 0.2f, "the rope did not wrap round the pillar");
    require(verdict, changes_in_the_air_ > 0, "it did not change anchor in the air");
    return verdict;
}

void BridgeJudge::watch(const Game& game, const Command& command, float dt) {
    const Character& character = game.character();
    const Bridge& bridge = game.mechanics().bridge;
    const BridgePlace place = bridge.locate(character.soles());
    const bool over_deck = place.along >= 0.0f && place.along <= 1.0f;
    const glm::vec3& end = place.along < 0.5f ? bridge.settings().start : bridge.settings().end;
    if (character.on_ground) {
        gap_ = maximum(gap_, std::fabs(over_deck ? place.height : character.soles().y - end.y));
        top_speed_ = maximum(top_speed_, over_deck ? character.rider.own_speed() : 0.0f);
    }
    if (std::fabs(character.position.x - end.x) < 0.8f) {
        pace_at_ends_ = minimum(pace_at_ends_, character.velocity.x / game.moves().walk.speed);
    }
    bounces_ += was_on_ground_ && !character.on_ground && !command.jump ? 1 : 0;
    jumps_ += !was_on_ground_ && character.on_ground && over_deck ? 1 : 0;
    was_on_ground_ = character.on_ground;
    for (const BridgeEvent& event : game.last_tick().bridge.events) {
        footsteps_ += event.kind == BridgeEventKind::footstep ? 1 : 0;
    }
    if (over_deck && length(command.move) == 0.0f) {
        watch_standing(game, dt);
    }
}

void BridgeJudge::watch_standing(const Game& game, float dt) {
    constexpr float braking_time = 0.2f;
    standing_time_ += dt;
    if (standing_time_ < braking_time) {
        return;
    }
    const Bridge& bridge = game.mechanics().bridge;
    const glm::vec3 soles = game.character().soles();
    stood_at_ = stood_at_.value_or(bridge.locate(soles));
    const BridgeSample spot = bridge.sample(*stood_at_);
    slip_ = maximum(slip_, distance(spot.position, soles));
    sway_ = {minimum(sway_.low, spot.displacement.z), maximum(sway_.high, spot.displacement.z)};
}

void BridgeJudge::watch_it_settle(const Game& game, float dt) {
    const Bridge& bridge = game.mechanics().bridge;
    asleep_ = bridge.asleep() && length(bridge.sample({0.4f, 0.5f}).displacement) == 0.0f;
    settling_time_ += asleep_ ? 0.0f : dt;
}

Verdict BridgeJudge::verdict() const {
    const float sway = maximum(sway_.high - sway_.low, 0.0f);
    Verdict verdict{Stage::bridge,
                    "within " + in_millimetres(gap_) + " of the deck for " + std::to_string(footsteps_) +
                        " footsteps and a jump; slipped " + in_millimetres(slip_) + " in " +
                        number(100.0f * sway, "cm") + " of sway; " + (asleep_ ? "asleep " : "still awake ") +
                        number(settling_time_, "s") + " later",
                    {}};
    require(verdict, sway > 0.05f && footsteps_ > 0, "the deck did not sway under gusts and footsteps");
    require(verdict, gap_ < max_deck_gap, "the rider was 2 cm or more from the deck");
    require(verdict, slip_ < max_deck_gap, "the deck did not carry the standing rider");
    require(verdict, bounces_ == 0, "the rider bounced");
    require(verdict, pace_at_ends_ > 0.9f, "the rider snagged at an end");
    require(verdict, top_speed_ > 5.0f, "the rider did not sprint");
    require(verdict, jumps_ > bounces_, "no jump came down on the deck");
    require(verdict, asleep_, "the bridge did not go back to sleep");
    return verdict;
}

void ClimbJudge::watch(const Game& game, float dt) {
    const Character& character = game.character();
    const FeetOutput& feet = game.last_tick().feet;
    const Body& body = *game.moves().body;
    for (std::size_t leg = 0; leg < body.rig.legs.size(); ++leg) {
        const auto [rigid_heel, ball, tip] = sole_of(body, character.joints, leg, character.root);
        const glm::vec3 heel = rigid_heel + heel_bend(body, character.joints, leg, character.root);
        float least = game.course().clearance(tip);
        for (const float share : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f}) {
            least = minimum(least, game.course().clearance(mix(heel, ball, share)));
        }
        sink_ = maximum(sink_, -least);
        if (!feet.error && feet.legs[leg].phase != FootPhase::swinging) {
            planted_time_ += dt;
            hover_integral_ += maximum(least, 0.0f) * dt;
        }
    }
    for (const FeetEvent& event : feet.events) {
        steps_ += event.kind == FeetEventKind::planted ? 1 : 0;
    }
    climbed_ = character.soles().y - game.course().start_of(Stage::climb).y;
}

Verdict ClimbJudge::verdict() const {
    const float hover = planted_time_ > 0.0f ? hover_integral_ / planted_time_ : 0.0f;
    Verdict verdict{Stage::climb,
                    "up " + number(climbed_, "m") + " of stairs and rocks in " + std::to_string(steps_) +
                        " steps; feet sank " + in_millimetres(sink_) + " at most, and planted ones hovered " +
                        in_millimetres(hover) + " on average",
                    {}};
    require(verdict, sink_ < max_sink, "a foot sank 1 cm or more");
    require(verdict, steps_ > 0 && hover < 0.025f, "the feet did not stand on the ground");
    return verdict;
}

void TargetJudge::watch(const Game& game) {
    for (const BladeEvent& event : game.last_tick().blade.events) {
        for (std::size_t i = 0; i < target_count; ++i) {
            speeds_[i] = event.collider.body == game.target_body(i) ? length(event.relative_velocity) : speeds_[i];
        }
    }
}

Verdict TargetJudge::verdict(const Game& game) const {
    Verdict verdict{Stage::targets, {}, {}};
    for (std::size_t i = 0; i < target_count; ++i) {
        const std::string target = std::string("the ") + game.course().targets[i].name + " one";
        const std::uint32_t hits = game.character().hits[i];
        verdict.measured += (i > 0 ? "; " : "") + std::to_string(hits) + (hits == 1 ? " hit on " : " hits on ") +
                            target + (hits > 0 ? ", at " + number(speeds_[i], "m/s") : "");
        require(verdict, hits == 1, target + " was not hit exactly once");
    }
    return verdict;
}

} // namespace tour
