// Gives the VR body only the head and hands of a moving figure, and draws its estimate over the true body.
// With --character it puts the body on a skinned character instead.
#include "character.hpp"
#include "routine.hpp"

#include "common/clip.hpp"
#include "common/headset.hpp"
#include "common/options.hpp"
#include "common/picture.hpp"
#include "common/skeleton.hpp"

#include <whipcord/vr/learned_body.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdio>
#include <string>

namespace {

using namespace whipcord;
namespace palette = common::palette;

/// The scripted routine fails above this mean error, in metres. A clip may be any motion, so it never fails.
constexpr float max_scripted_error = 0.08f;

float mean_error(const common::HumanPose& truth, const common::HumanPose& estimate) {
    float sum = 0.0f;
    for (const common::Joint joint : common::all_joints()) {
        sum += distance(truth[joint].position, estimate[joint].position);
    }
    return sum / common::joint_count;
}

/// The same scene from the side and from the front.
class Views {
public:
    Views()
        : panels_{&picture_.add_panel({{0.0f, 1.0f, 0.0f}, 80.0f, 10.0f, 2.5f}, {0, 0, 359, 400}),
                  &picture_.add_panel({{0.0f, 1.0f, 0.0f}, 160.0f, 10.0f, 2.5f}, {361, 0, 359, 400})} {
        for (common::Panel* panel : panels_) {
            panel->grid({0.0f, 0.0f, 0.0f}, 8.0f, 8.0f, 1.0f, common::with_alpha(palette::stone, 90));
            panel->set_line_width(3.0f);
        }
        panels_[0]->caption(14, 24, "Solid: the true body", palette::muted, 14.0f);
        panels_[1]->caption(14, 24, "Lines: estimated from head and hands", palette::ink, 14.0f);
    }

    void show(float time, const common::HumanPose& truth, const VrBodyOutput& estimate) {
        if (!picture_.begin_frame_at(time)) {
            return;
        }
        for (common::Panel* panel : panels_) {
            panel->look_at(common::root_of(truth).position + glm::vec3(0.0f, 1.0f, 0.0f));
            panel->set_layer(0);
            common::draw_mannequin(*panel, truth, palette::stone);
            panel->set_layer(1);
            draw(*panel, estimate);
            for (const Pose& device : {estimate.view, estimate.grips.left, estimate.grips.right}) {
                panel->capsule({device.position, device.position, 0.03f}, palette::coral);
            }
        }
        if (time <= still_time_) {
            picture_.use_frame_as_still();
        }
    }

    void set_still_time(float time) { still_time_ = time; }
    [[nodiscard]] const common::Picture& picture() const { return picture_; }

private:
    common::Picture picture_{720, 400, 20.0f};
    std::array<common::Panel*, 2> panels_;
    float still_time_ = 0.0f;
};

int fail(const std::string& reason) {
    std::fprintf(stderr, "vr_body: %s\n", reason.c_str());
    return 1;
}

struct Choices {
    std::string clip;
    std::string character;
    std::string out;
    bool learned = false;
    float hz = 90.0f;
    float still_time = 2.0f;
};

int compare(const common::Motion& motion, const vr_body::StepBody& step, const Choices& choices) {
    const float hz = choices.hz;
    const std::string out = choices.out.empty() ? WHIPCORD_BUILD_FOLDER "/vr_body.svg" : choices.out;
    Views views;
    views.set_still_time(choices.still_time);
    const int ticks = static_cast<int>(motion.duration * hz) + 1;
    float error = 0.0f;
    for (int tick = 0; tick < ticks; ++tick) {
        const float time = static_cast<float>(tick) / hz;
        const common::HumanPose truth = motion.at(time);
        const VrBodyOutput estimate = step({common::tracked_poses(truth)}, 1.0f / hz);
        if (estimate.error) {
            return fail(motion.name + ": " + estimate.error.message().c_str());
        }
        error += mean_error(truth, common::human_pose_of(estimate.skeleton)) / static_cast<float>(ticks);
        views.show(time, truth, estimate);
    }
    if (const std::string fault = views.picture().save(out); !fault.empty()) {
        return fail(fault);
    }
    std::printf("%s: %.1f s, joints %.1f cm from the true ones on average\nWrote %s\n", motion.name.c_str(),
                static_cast<double>(motion.duration), static_cast<double>(100.0f * error), out.c_str());
    return choices.clip.empty() && error > max_scripted_error ? fail("the estimate is too far from the scripted body")
                                                              : 0;
}

template <class Body> int play(const common::Motion& motion, const Choices& choices) {
    World world;
    world.add(Shape::box({100.0f, 1.0f, 100.0f}), {{0.0f, -1.0f, 0.0f}});
    VrBodySettings settings;
    settings.proportions = common::proportions_of(motion.rest);
    Body body;
    if (const Error error = body.configure(settings)) {
        return fail(motion.name + ": " + error.message().c_str());
    }
    const auto step = [&](const VrBodyInput& input, float dt) { return body.step(world, input, dt); };
    if (choices.character.empty()) {
        return compare(motion, step, choices);
    }
    const vr_body::Performance performance =
        choices.clip.empty() ? vr_body::every_stance() : vr_body::performance_of(motion);
    const std::string out = choices.out.empty() ? WHIPCORD_BUILD_FOLDER "/vr_body.png" : choices.out;
    const std::string fault = vr_body::draw_character(choices.character, performance, step, settings, choices.hz, out);
    if (!fault.empty()) {
        return fail(fault);
    }
    std::printf("Wrote %s\n", out.c_str());
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    Choices choices;
    common::Options options("vr_body", "Draws the body estimated from head and hands over the true one.");
    options.text("--clip", "FILE", choices.clip, "Motion capture to play, instead of the scripted routine");
    options.text("--character", "FILE", choices.character, "A skinned humanoid to put the body on, drawn as a PNG");
    options.flag("--learned", choices.learned, "Use VrLearnedBody");
    options.text("--out", "FILE", choices.out,
                 "The animated SVG or the PNG to write, instead of one in the build folder");
    options.number("--hz", choices.hz, 20.0f, 240.0f, "Poses a second");
    options.number("--still", choices.still_time, 0.0f, 3600.0f, "The second that viewers without animation show");
    if (const auto exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    const common::LoadedClip loaded =
        choices.clip.empty() ? common::LoadedClip{scripted_routine(), {}} : common::load_clip(choices.clip);
    if (!loaded.motion) {
        return fail(loaded.error);
    }
    return choices.learned ? play<VrLearnedBody>(*loaded.motion, choices) : play<VrBody>(*loaded.motion, choices);
}
