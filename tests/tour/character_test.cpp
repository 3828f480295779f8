#include "common/generated_character.hpp"
#include "common/retarget.hpp"
#include "common/scripted.hpp"
#include "support/test.hpp"
#include "tour/play.hpp"

namespace tour_character_test {

using common::Clip;
using support::about;
using tour::Moves;

constexpr float walking_speed = 1.2f;

/// A clip of the built-in figure. `travel` is the m/s along -Z that are taken out of the motion.
Clip clip_of(const std::string& name, const common::Motion& motion, float duration, float travel) {
    const tour::Body& body = *tour::scripted_moves().body;
    const common::HumanRig rig(body.model, body.rig);
    Clip clip{name, duration, {}};
    for (std::size_t joint = 1; joint < body.model.rest.size(); ++joint) {
        clip.tracks.push_back({joint, {}, {}, {}});
    }
    for (int key = 0; key <= 60; ++key) {
        const float time = duration * static_cast<float>(key) / 60.0f;
        tour::LocalPose pose = body.model.rest;
        rig.write(body.skeleton, common::to_world(tour::Pose{{0.0f, 0.0f, travel * time}}, motion.at(time)), pose);
        for (common::Track& track : clip.tracks) {
            track.positions.push_back({time, pose[track.joint].position});
            track.rotations.push_back({time, pose[track.joint].rotation});
        }
    }
    return clip;
}

/// The built-in figure as an exporter might leave it: facing +X, with clips in no useful order.
common::Character exported_figure() {
    common::Character figure = common::built_in_character();
    figure.name = "figure";
    figure.rest[0] = {{}, whipcord::rotation_about({0.0f, 1.0f, 0.0f}, -whipcord::pi / 2.0f), glm::vec3(1.0f)};
    const float period = common::stride_period(walking_speed);
    figure.clips = {clip_of("Sit_Idle", common::walk(0.0f), 9.0f, 0.0f),
                    clip_of("Stroll_RootMotion", common::walk(0.9f), common::stride_period(0.9f), 0.0f),
                    clip_of("Walk", common::walk(walking_speed), period, walking_speed),
                    clip_of("Idle", common::walk(0.0f), 1.0f, 0.0f),
                    clip_of("Slash", common::sword_swing(), common::sword_swing().duration, 0.0f)};
    return figure;
}

Moves moves_with(const std::string& animation) {
    const common::Loaded<Moves> moves = tour::moves_of(exported_figure(), animation);
    REQUIRE_MESSAGE(moves.value, moves.error);
    return moves.value.value_or(Moves{});
}

TEST_CASE("a character plays its own clips, borrows those that it lacks, and passes the tour") {
    const Moves moves = moves_with("");
    CHECK(doctest::String(moves.description().c_str()) ==
          doctest::Contains("idle: Idle; walk: Walk; run: scripted; attack: Slash"));
    CHECK(moves.walk.speed == about(walking_speed, 0.04f));
    tour::Game game(hosts::make_engine("builtin"), moves);
    for (const tour::Verdict& verdict : play(game, 1.0f / 20.0f)) {
        CHECK_MESSAGE(verdict.passed(), verdict.measured);
    }
}

TEST_CASE("a named animation takes the role that it suits, and root motion is taken out") {
    const Moves strolling = moves_with("Stroll_RootMotion");
    CHECK(strolling.sources.walk == "Stroll_RootMotion");
    CHECK(strolling.walk.speed == about(0.9f, 0.04f));
    for (const tour::LocalPose& pose : strolling.walk.frames) {
        CHECK(pelvis_of(*strolling.body, pose).z == about(0.0f, 0.1f));
    }
    CHECK(moves_with("Sit_Idle").sources.idle == "Sit_Idle");
}

TEST_CASE("a walk on the spot drives the legs, and not the sword arm") {
    const common::Character figure = exported_figure();
    const common::LoadedClip clip = retarget(figure, *figure.find_clip("Walk"));
    REQUIRE_MESSAGE(clip.motion, clip.error);
    const Moves moves = tour::moves_from(clip.motion.value_or(common::Motion{})).value_or(Moves{});
    CHECK(moves.sources.walk == "clip figure");
    CHECK(moves.sources.attack == "scripted");
    CHECK(moves.walk.speed == about(walking_speed, 0.05f));
}

TEST_CASE("a giant is scaled to fit the course") {
    common::Character giant = exported_figure();
    set_height(giant, 5.0f);
    const Moves moves = tour::moves_of(giant).value.value_or(tour::scripted_moves());
    CHECK(height_of(moves.body->model) == about(1.75f, 1e-4f));
    CHECK(moves.sources.walk == "Walk");
}

TEST_CASE("a file serves as the character or as the clip" * doctest::skip(!common::can_load_models())) {
    const support::NoTraps importers_make_infinities;
    const common_test::TemporaryFolder folder;
    const std::string path = common_test::GltfWriter().write(folder, "figure", exported_figure());
    const auto sources = [](const common::Loaded<Moves>& moves) { return moves.value.value_or(Moves{}).sources; };
    CHECK(sources(tour::load_moves({path, ""})).attack == "Slash");
    CHECK(sources(tour::load_moves({}, path)).walk == "clip figure (Walk)");
    CHECK(sources(tour::load_moves({"", "slash"}, path)).attack == "clip figure (Slash)");
    CHECK(doctest::String(tour::load_moves({"", "Waltz"}, path).error.c_str()) ==
          doctest::Contains("It has: Sit_Idle, "));
}

} // namespace tour_character_test
