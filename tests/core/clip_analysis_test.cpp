// Clip analysis on gaits whose speed and contacts are known because they were made from them.
#include <support/skeletons.hpp>
#include <support/test.hpp>

#include <whipcord/core/clip_analysis.hpp>
#include <whipcord/core/rig_finder.hpp>

namespace clip_analysis_test {

using namespace whipcord;
using support::about;

struct Gait {
    glm::vec3 velocity;
    float period;
    float duty; ///< The fraction of a stride that a foot is down. The left lands at 0.25 of it, and the right at 0.75.
};

enum class Motion : std::uint8_t { in_place, root };

support::LocalPose one_stride(const support::TestSkeleton& body, const Gait& gait, Motion motion, float scale) {
    constexpr int steps = 60;
    support::LocalPose poses;
    for (int step = 0; step <= steps; ++step) {
        const float fraction = static_cast<float>(step) / steps;
        support::LocalPose pose = body.rest;
        for (const char* name : {"foot_l", "foot_r"}) {
            const float phase = std::fmod(fraction + (name[5] == 'l' ? 0.75f : 0.25f), 1.0f);
            const float swing = saturate((phase - gait.duty) / (1.0f - gait.duty));
            const float ahead = smooth_step(0.0f, 1.0f, swing) - phase + 0.5f * gait.duty;
            const glm::vec3 lift(0.0f, length(gait.velocity) > 0.0f ? 0.2f * sine(pi * swing) : 0.0f, 0.0f);
            const glm::vec3 offset = (gait.velocity * (gait.period * ahead) + lift) * scale;
            set_joint_position(body.view(), pose, body[name], body.position(body.rest, body[name]) + offset);
        }
        pose[0].position = motion == Motion::root ? gait.velocity * (gait.period * fraction * scale) : glm::vec3(0.0f);
        poses.insert(poses.end(), pose.begin(), pose.end());
    }
    return poses;
}

TEST_CASE("clip analysis: a creep, a walk, a side step and a sprint, in place and with root motion, at any size") {
    for (const Gait& gait : {Gait{{0.0f, 0.0f, 0.25f}, 2.4f, 0.7f}, Gait{{0.0f, 0.0f, 1.4f}, 1.1f, 0.6f},
                             Gait{{-0.7f, 0.0f, -0.3f}, 1.0f, 0.55f}, Gait{{0.0f, 0.0f, 9.0f}, 0.5f, 0.2f}}) {
        for (const Motion motion : {Motion::in_place, Motion::root}) {
            for (const float scale : {1.0f, 100.0f}) {
                CAPTURE(gait.velocity);
                CAPTURE(motion);
                support::TestSkeleton body = support::humanoid();
                body.rest[0].scale = glm::vec3(scale);
                const support::LocalPose poses = one_stride(body, gait, motion, scale);
                const ClipAnalysis clip = analyse_clip(body.view(), find_rig(body.view()).joints, {poses, gait.period});
                REQUIRE_FALSE(clip.error);
                CHECK(clip.loops);
                CHECK(clip.in_place == (motion == Motion::in_place));
                CHECK(clip.direction * (clip.speed / scale) == about(gait.velocity, 0.02f * length(gait.velocity)));
                for (std::size_t leg = 0; leg < 2; ++leg) {
                    const float lands = (leg == 0 ? 0.25f : 0.75f) * gait.period;
                    REQUIRE(clip.stances[leg].size() == 1);
                    CHECK(clip.stances[leg][0].start == about(lands, 0.07f * gait.period));
                    CHECK(clip.stances[leg][0].end == about(lands + gait.duty * gait.period, 0.07f * gait.period));
                    CHECK(in_stance(clip, leg, lands + (3.0f + 0.9f * gait.duty) * gait.period));
                    CHECK_FALSE(in_stance(clip, leg, lands - 0.15f * gait.period));
                }
            }
        }
    }
}

TEST_CASE("clip analysis: an idle stands on both feet, and a bad clip is refused by name") {
    const support::TestSkeleton body = support::humanoid();
    const RigJoints rig = find_rig(body.view()).joints;
    support::LocalPose poses = one_stride(body, {glm::vec3(0.0f), 1.0f, 0.5f}, Motion::in_place, 1.0f);
    const ClipAnalysis idle = analyse_clip(body.view(), rig, {poses, 1.0f});
    CHECK(idle.speed == 0.0f);
    CHECK((in_stance(idle, 0, 0.1f) && in_stance(idle, 1, 0.6f) && !in_stance(idle, 2, 0.6f)));

    const support::NoTraps no_traps;
    CHECK(analyse_clip(body.view(), rig, {poses, 0.0f}).error.field() == "duration");
    CHECK(analyse_clip(body.view(), rig, {{poses.data(), poses.size() - 1}, 1.0f}).error.field() == "poses");
    CHECK(analyse_clip(body.view(), {}, {poses, 1.0f}).error.field() == "legs");
    poses[2 * body.rest.size() + 1].position.y = support::not_a_number;
    CHECK(analyse_clip(body.view(), rig, {poses, 1.0f}).error.field() == "poses[2]: pose[1].position");
}

} // namespace clip_analysis_test
