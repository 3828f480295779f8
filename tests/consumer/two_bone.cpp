// Every public entry point of the two-bone solver.
#include <whipcord/ik.hpp>

namespace consumer_two_bone {

struct LineCounter final : whipcord::DebugDraw {
    void line(const glm::vec3&, const glm::vec3&, whipcord::Colour) override { ++lines; }
    void triangle(const glm::vec3&, const glm::vec3&, const glm::vec3&, whipcord::Colour) override {}
    int lines = 0;
};

} // namespace consumer_two_bone

bool use_two_bone() {
    using namespace whipcord;
    TwoBoneInput input;
    input.middle = {0.0f, -0.3f, 0.0f};
    input.end = {0.0f, -0.3f, 0.3f};
    input.target = {0.4f, 0.0f, 0.0f};
    input.pole = Pole::direction({0.0f, 1.0f, 0.0f});
    const TwoBoneOutput limb = solve_two_bone(input);
    bool good = !limb.error && limb.reached && distance(limb.middle, {0.2f, 0.2236f, 0.0f}) < 1e-4f;
    good = good && distance(rotate(limb.root_correction, input.middle), limb.middle) < 1e-5f;

    if (validate(fed_back_limb_settings())) {
        return false;
    }
    TwoBoneSettings settings;
    settings.swivel = 0.5f * pi;
    input.pole = Pole::point({0.0f, 1.0f, 0.0f});
    good = good && !validate(settings) && *name_of(input.pole.kind) == 'p';
    good = good && distance(solve_two_bone(input, settings).middle, {0.2f, 0.0f, 0.2236f}) < 1e-4f;

    const glm::quat none = identity_rotation();
    const EndRotationOutput hand = solve_end_rotation(limb, EndRotationInput{});
    good = good && !hand.error && angle_between(hand.correction, none) < 1e-5f;
    good = good && is_unit(twist_bone_correction(limb, hand, 0.5f));
    const glm::quat from_rotation = corrected_local_rotation(none, none, none, limb.root_correction);
    const glm::quat from_matrix = corrected_local_rotation(none, glm::mat4(2.0f), none, limb.root_correction);
    good = good && angle_between(from_rotation, from_matrix) < 1e-5f;

    consumer_two_bone::LineCounter sink;
    draw(sink, input, limb);

    settings.weight = 2.0f;
    return good && sink.lines > 0 && solve_two_bone(input, settings).error.code() == ErrorCode::out_of_range;
}
