// Every public entry point of foot placement.
#include <whipcord/ik.hpp>
#include <whipcord/world.hpp>

#include <array>

namespace consumer_feet {

struct LineCounter final : whipcord::DebugDraw {
    void line(const glm::vec3&, const glm::vec3&, whipcord::Colour) override { ++lines; }
    void triangle(const glm::vec3&, const glm::vec3&, const glm::vec3&, whipcord::Colour) override {}
    int lines = 0;
};

inline whipcord::LegInput leg_at(float side) {
    using namespace whipcord;
    LegInput leg;
    leg.hip = {side, 0.9f, 0.0f};
    leg.knee = {side, 0.5f, -0.1f};
    leg.ankle.position = {side, 0.08f, 0.0f};
    leg.sole = Sole::from_rest_pose(leg.ankle, {side, 0.0f, 0.06f}, {side, 0.0f, -0.13f}, 0.06f);
    leg.contact = FootContact::planted;
    return leg;
}

} // namespace consumer_feet

bool use_feet() {
    using namespace whipcord;
    World world;
    const AddedBody step = world.add(Shape::box({1.0f, 0.1f, 1.0f}));
    const FootPlacementOutput placed = place_foot(world, {{{0.0f, 0.06f, 0.0f}}}, FootPlacementSettings::defaults({}));
    bool good = placed.collider.body == step.body && placed.casts <= max_foot_placement_casts;

    Feet feet;
    good = good && !feet.configure(FeetSettings::distant()) && !feet.configure(FeetSettings::defaults({}));
    FeetInput input;
    input.legs.push_back(consumer_feet::leg_at(-0.1f));
    input.legs.push_back(consumer_feet::leg_at(0.1f));
    const FeetOutput out = feet.step(world, input, 1.0f);
    good = good && !out.error && out.events.size() == min_legs && out.events[0].key() != out.events[1].key();
    good = good && out.casts <= max_legs * max_casts_per_foot(feet.settings().probes) && max_body_queries_per_foot > 0;
    good = good && corrected(out.pelvis, Pose{}).position.y > 0.09f && corrected(out.pelvis, glm::vec3(0.0f)).y < 0.11f;
    good = good && *name_of(out.legs[0].phase) != '\0' && *name_of(out.legs[0].ground) != '\0' &&
           *name_of(out.events[0].kind) != '\0' && *name_of(FootContact::detect) != '\0' &&
           *name_of(FootProbes::one_ray) != '\0';

    FeetInput dressed = input;
    dressed.legs[0].shoe.push_back(ShoePoint{dressed.legs[0].sole.heel});
    dressed.hands.push_back({{0.3f, 0.5f, 0.0f}, 0.1f});
    const FeetOutput lifted = Feet().step(world, dressed, 1.0f);
    good = good && lifted.hand_lifts.size() == max_hands - 1 && lifted.stride_scale > 0.9f && max_shoe_points > 0;
    consumer_feet::LineCounter sink;
    draw(sink, input, out);
    feet.notify_teleport();
    return good && sink.lines > 0 && !feet.shift_origin({1.0f, 0.0f, 0.0f}) && !feet.restore(feet.state());
}

bool use_bound_feet() {
    using namespace whipcord;
    const std::array parents{no_joint, 0, 1, 2, 0, 4, 5};
    const JointTransform thigh{{0.0f, -0.4f, 0.1f}};
    const JointTransform shin{{0.0f, -0.4f, -0.1f}};
    const std::array rest{JointTransform{{0.0f, 0.9f, 0.0f}},
                          JointTransform{{0.1f, 0.0f, 0.0f}},
                          thigh,
                          shin,
                          JointTransform{{-0.1f, 0.0f, 0.0f}},
                          thigh,
                          shin};
    RigJoints rig;
    rig.pelvis = 0;
    rig.legs.push_back({1, 2, 3});
    rig.legs.push_back({4, 5, 6, no_joint, no_joint, BodySide::right});
    const BoundFeet bound = bind_feet({parents, rest}, rig, {}, FeetBindingOptions{});

    World world;
    Feet feet;
    bool good = !bound.error && !world.add(Shape::box({1.0f, 0.1f, 1.0f})).error && !feet.configure(bound.settings);
    auto pose = rest;
    const FeetCharacter character;
    const BoundFeetInput read = feet_input(bound.binding, character, pose);
    good = good && *name_of(read.input.legs[0].bones) != '\0' && *name_of(read.input.legs[0].toes) != '\0';
    good = good && !step_feet(feet, world, bound.binding, character, pose, 1.0f).error && pose[0].position.y > 0.99f;
    return good && !validate(feet.settings()) && !validate(feet.settings(), feet.state());
}
