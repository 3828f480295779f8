// Feet on a skeleton. The referee multiplies matrices with glm.
#include "feet_rig.hpp"

#include <support/allocations.hpp>
#include <support/scenario.hpp>
#include <support/test.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <whipcord/ik/feet_binding.hpp>

#include <string>
#include <vector>

namespace feet_binding_test {

using namespace feet_rig;
using support::about;

struct Oddities {
    float root_scale = 1.0f;
    bool mirrored = false;   ///< The right leg.
    bool loose_feet = false; ///< Children of the root, as a rig's IK targets are.
};

/// A person who faces -Z, with random bone axes and a twist bone in each thigh. Each shoe is a box of 8 vertices.
struct Person {
    std::vector<int> parents;
    std::vector<JointTransform> rest;
    RigJoints rig;
    std::vector<glm::vec3> vertices;
    std::vector<int> vertex_joints;
    std::vector<float> weights;

    explicit Person(const Oddities& odd = {}) {
        const int root = add(no_joint, {}, glm::vec3(odd.root_scale));
        rig.pelvis = add(root, up * 0.95f);
        rig.spine.push_back(add(rig.pelvis, up * 1.2f));
        rig.forward = {0.0f, 0.0f, -1.0f};
        rig.left = -right;
        for (const float x : {-0.1f, 0.1f}) {
            LegJoints leg;
            leg.side = x < 0.0f ? BodySide::left : BodySide::right;
            leg.hip = add(rig.pelvis, {x, 0.9f, 0.0f}, {odd.mirrored && x > 0.0f ? -1.0f : 1.0f, 1.0f, 1.0f});
            leg.knee = add(add(leg.hip, {x, 0.7f, -0.05f}), {x, 0.5f, -0.1f});
            leg.ankle = add(odd.loose_feet ? root : leg.knee, {x, 0.1f, 0.0f});
            leg.toe = add(leg.ankle, {x, 0.03f, -0.14f});
            rig.legs.push_back(leg);
            for (int corner = 0; corner < 8; ++corner) {
                const bool front = corner >= 4;
                add_vertex(front ? leg.toe : leg.ankle, {x + (corner % 2 == 0 ? -0.05f : 0.05f),
                                                         corner % 4 < 2 ? 0.0f : 0.05f, front ? -0.22f : 0.07f});
            }
        }
    }

    [[nodiscard]] SkeletonView skeleton() const { return {parents, rest}; }
    [[nodiscard]] SkinView skin() const {
        return {{&vertices[0].x, vertices.size(), sizeof(glm::vec3)}, vertex_joints, weights, 1};
    }

    [[nodiscard]] glm::mat4 matrix(const std::vector<JointTransform>& pose, int joint) const {
        glm::mat4 whole(1.0f);
        for (; joint != no_joint; joint = parents[static_cast<std::size_t>(joint)]) {
            const JointTransform& local = pose[static_cast<std::size_t>(joint)];
            whole = glm::scale(glm::translate(glm::mat4(1.0f), local.position) * glm::mat4_cast(local.rotation),
                               local.scale) *
                    whole;
        }
        return whole;
    }

    /// Where a point of the rest pose goes with its joint.
    [[nodiscard]] glm::vec3 carried(const std::vector<JointTransform>& pose, int joint, const glm::vec3& point) const {
        return {matrix(pose, joint) * glm::inverse(matrix(rest, joint)) * glm::vec4(point, 1.0f)};
    }

    void add_vertex(int joint, const glm::vec3& place) {
        vertices.push_back(place);
        vertex_joints.push_back(joint);
        weights.push_back(1.0f);
    }

    /// A head, a stiff cape down to the floor, and a right arm that hangs to the knee and ends in a fist.
    void dress() {
        rig.head = add(rig.spine[0], up * 1.6f);
        add_vertex(rig.spine[0], {0.0f, 0.05f, 0.6f});
        ArmJoints& arm = rig.right_arm;
        arm.shoulder = add(rig.spine[0], {0.4f, 1.3f, 0.0f});
        arm.elbow = add(arm.shoulder, {0.4f, 0.7f, -0.1f});
        arm.wrist = add(arm.elbow, {0.4f, 0.25f, -0.5f});
        add_vertex(arm.wrist, {0.4f, 0.3f, -0.5f});
        add_vertex(arm.wrist, {0.4f, 0.1f, -0.6f});
    }

private:
    int add(int parent, const glm::vec3& place, const glm::vec3& scale = glm::vec3(1.0f)) {
        const glm::vec3 local(glm::inverse(matrix(rest, parent)) * glm::vec4(place, 1.0f));
        rest.push_back({local, support::Random(rest.size()).rotation(), scale});
        parents.push_back(parent);
        return static_cast<int>(rest.size()) - 1;
    }
};

TEST_CASE("a bound skeleton puts its shoes on a slope, whatever its scale, mirrors and parents") {
    Ground ground;
    ground.plane(up * -0.1f, rotation_from_vector({0.25f, 0.0f, 0.3f}));
    for (const Oddities& odd : {Oddities{}, Oddities{100.0f}, Oddities{0.01f, true}, Oddities{1.0f, false, true}}) {
        const Person person(odd);
        const BoundFeet bound = bind_feet(person.skeleton(), person.rig, person.skin(), {{}, 2.0f});
        REQUIRE_FALSE(bound.error);
        Feet feet;
        REQUIRE_FALSE(feet.configure(bound.settings));
        FeetCharacter character;
        character.root = {{0.1f, 0.0f, 0.2f}, rotation_about(up, 0.7f), glm::vec3(2.0f)};
        std::vector<JointTransform> pose;
        FeetOutput output;
        for (int i = 0; i < 5; ++i) {
            pose = person.rest;
            output = step_feet(feet, ground.world, bound.binding, character, pose, 1.0f);
        }
        const auto in_world = [&](int joint, const glm::vec3& point) {
            return character.root.position + character.root.rotation * (2.0f * person.carried(pose, joint, point));
        };
        for (std::size_t i = 0; i < person.vertices.size(); ++i) {
            const glm::vec3 vertex = in_world(person.vertex_joints[i], person.vertices[i]);
            CHECK((person.vertices[i].y > 0.0f || vertex.y == about(ground.height_at(vertex), 1e-3f)));
        }
        for (std::size_t i = 0; i < 2; ++i) { // The shin still ends at the foot.
            const glm::vec3 ankle(i == 0 ? -0.1f : 0.1f, 0.1f, 0.0f);
            CHECK(in_world(person.rig.legs[i].knee, ankle) == about(output.legs[i].ankle.position, 1e-3f));
        }
    }
}

/// The rest pose after two seconds on the ground.
std::vector<JointTransform> settled_pose(const Person& person, const BoundFeet& bound, const Ground& ground) {
    Feet feet;
    REQUIRE_FALSE(feet.configure(bound.settings));
    std::vector<JointTransform> pose;
    for (int i = 0; i < 120; ++i) {
        pose = person.rest;
        REQUIRE_FALSE(step_feet(feet, ground.world, bound.binding, {}, pose, tick).error);
    }
    return pose;
}

TEST_CASE("a binding keeps a cape and a long arm out of any slope, and the head upright") {
    Person person;
    CHECK(bind_feet(person.skeleton(), person.rig, person.skin()).settings.pelvis.max_lean == 0.0f);
    person.dress();
    const BoundFeet bound = bind_feet(person.skeleton(), person.rig, person.skin());
    for (const float degrees : {25.0f, -25.0f}) {
        Ground ground;
        ground.plane({}, incline(degrees));
        const std::vector<JointTransform> pose = settled_pose(person, bound, ground);
        for (std::size_t i = 0; i < person.vertices.size(); ++i) {
            const glm::vec3 vertex = person.carried(pose, person.vertex_joints[i], person.vertices[i]);
            CHECK(vertex.y > ground.height_at(vertex) - 1e-3f);
        }
        CHECK(person.carried(pose, person.rig.head, up) - person.carried(pose, person.rig.head, {}) ==
              about(up, 1e-3f));
    }
}

TEST_CASE("the body rises to keep any part of a wide hem off a stone") {
    Person person;
    person.dress();
    for (int i = -6; i <= 6; ++i) {
        person.add_vertex(person.rig.spine[0], {0.1f * static_cast<float>(i), 0.05f, 0.6f});
    }
    const BoundFeet bound = bind_feet(person.skeleton(), person.rig, person.skin());
    for (const float x : {-0.6f, -0.3f, 0.0f, 0.3f}) {
        CAPTURE(x);
        Ground ground;
        ground.plane();
        ground.block({x - 0.25f, 0.0f, 0.5f}, {x + 0.25f, 0.1f, 0.7f});
        const std::vector<JointTransform> pose = settled_pose(person, bound, ground);
        CHECK(person.carried(pose, person.rig.spine[0], {x, 0.05f, 0.6f}).y > 0.1f - 1e-3f);
    }
}

TEST_CASE("a shoe keeps the point of its instep, which meets the ground when the foot curls under") {
    Person person;
    const glm::vec3 instep(-0.1f, 0.09f, -0.19f);
    person.add_vertex(person.rig.legs[0].toe, instep);
    const BoundFeet bound = bind_feet(person.skeleton(), person.rig, person.skin());
    const LegInput leg = feet_input(bound.binding, {}, person.rest).input.legs[0];
    float nearest = max_magnitude;
    for (const ShoePoint& point : leg.shoe) {
        nearest = minimum(nearest, distance(to_world(leg.ankle, point.position), instep));
    }
    CHECK(nearest < 1e-4f);
}

TEST_CASE("a binding measures soles from the skin or estimates them, and scales the settings") {
    const Person person;
    const BoundFeet bound = bind_feet(person.skeleton(), person.rig, person.skin());
    const LegInput leg = feet_input(bound.binding, {}, person.rest).input.legs[0];
    CHECK(to_world(leg.ankle, leg.sole.heel) == about(glm::vec3(-0.1f, 0.0f, 0.07f), 1e-5f));
    CHECK(to_world(leg.ankle, leg.sole.toe) == about(glm::vec3(-0.1f, 0.0f, -0.14f), 1e-5f));
    CHECK(leg.sole.tip_length == about(0.08f, 1e-5f));
    CHECK(leg.sole.toe_height == about(0.03f, 1e-5f));
    CHECK(leg.sole.width == about(0.1f, 1e-5f));
    CHECK(leg.bend_hint == about(person.rig.forward, 1e-4f));

    const BoundFeet bare = bind_feet(person.skeleton(), person.rig, {}, {Space{up, Handedness::right, 100.0f}, 50.0f});
    const LegInput guessed = feet_input(bare.binding, {}, person.rest).input.legs[0];
    CHECK(to_world(guessed.ankle, guessed.sole.heel) == about(glm::vec3(-0.1f, 0.0f, 0.07f), 0.02f));
    const float size = std::hypot(0.4f, 0.1f) / 0.85f; // Half of a leg of two such bones.
    CHECK(bare.settings.ground.max_drop == about(60.0f * size, 1e-3f));
    CHECK(bare.settings.pelvis.spring.frequency == about(4.0f / std::sqrt(size), 1e-4f));
}

TEST_CASE("a binding guesses neither a foot for a peg leg, nor the way that a straight knee bends") {
    Person person;
    for (LegJoints& leg : person.rig.legs) {
        leg.toe = no_joint;
        const glm::vec3 ankle(person.matrix(person.rest, leg.ankle)[3]);
        set_joint_position(person.skeleton(), person.rest, leg.knee, ankle + up * 0.4f);
        set_joint_position(person.skeleton(), person.rest, leg.ankle, ankle);
    }
    person.vertex_joints.assign(person.vertices.size(), person.rig.pelvis);
    const BoundFeet bound = bind_feet(person.skeleton(), person.rig, person.skin());
    const LegInput leg = feet_input(bound.binding, {}, person.rest).input.legs[0];
    CHECK(to_world(leg.ankle, leg.sole.heel) == about(glm::vec3(-0.1f, 0.0f, 0.0f), 1e-5f));
    CHECK(to_world(leg.ankle, leg.sole.toe) == about(glm::vec3(-0.1f, 0.0f, 0.0f), 1e-5f));
    CHECK(leg.bend_hint == glm::vec3(0.0f));
}

TEST_CASE("the spine turns back when the legs turn to the travel, and a step allocates nothing") {
    Ground ground;
    ground.plane();
    const Person person;
    const BoundFeet bound = bind_feet(person.skeleton(), person.rig);
    Feet feet;
    FeetCharacter character;
    character.animation_velocity = person.rig.forward;
    std::vector<JointTransform> pose;
    for (int i = 0; i < 60; ++i) {
        character.root.position += glm::vec3(-1.0f, 0.0f, -1.0f) * tick;
        pose = person.rest;
        const std::size_t before = support::allocations_so_far();
        const Error error = step_feet(feet, ground.world, bound.binding, character, pose, tick).error;
        const bool allocated = support::allocations_so_far() > before;
        CHECK_FALSE((error || allocated));
    }
    const auto facing = [&](int joint) {
        return person.carried(pose, joint, person.rig.forward) - person.carried(pose, joint, {});
    };
    CHECK(facing(person.rig.pelvis) == about(normalise(glm::vec3(-1.0f, 0.0f, -1.0f)), 1e-3f));
    CHECK(facing(person.rig.spine[0]) == about(person.rig.forward, 1e-3f));
}

TEST_CASE("a bad pose or binding is named, and changes neither the pose nor the feet") {
    const support::NoTraps no_traps;
    Ground ground;
    ground.plane(up * 0.1f);
    const Person person;
    FeetBinding binding = bind_feet(person.skeleton(), person.rig).binding;
    FeetCharacter character;
    std::vector<JointTransform> pose = person.rest;
    std::string field;
    SUBCASE("NaN") {
        pose[5].position.x = support::not_a_number;
        field = "pose[5].position";
    }
    SUBCASE("no scale") {
        pose[3].scale.y = 0.0f;
        field = "pose[3]";
    }
    SUBCASE("a short pose") {
        pose.pop_back();
        field = "pose";
    }
    SUBCASE("the root") {
        character.root.rotation.w = 2.0f;
        field = "root.rotation";
    }
    SUBCASE("the weight") {
        character.weight = 2.0f;
        field = "weight";
    }
    SUBCASE("no binding") {
        binding = {};
        field = "binding";
    }
    SUBCASE("an edited joint") {
        binding.legs[1].joints.knee = 900;
        field = "binding";
    }
    SUBCASE("an edited list") {
        binding.joints[2].joint = -7;
        field = "binding.joints";
    }
    const glm::vec3 pelvis = pose[1].position;
    Feet feet;
    CHECK(step_feet(feet, ground.world, binding, character, pose, 1.0f).error.field().c_str() == field);
    CHECK(pose[1].position == pelvis);
    CHECK(feet.state().feet.empty());
}

TEST_CASE("a rig that cannot be bound is refused") {
    Person person;
    CHECK(std::string(bind_feet(person.skeleton(), person.rig, {}, {{}, 0.0f}).error.field().c_str()) == "scale");
    person.rig.legs[0].knee = 900;
    CHECK(bind_feet(person.skeleton(), person.rig).error);
    CHECK(bind_feet(person.skeleton(), {}).error);
}

} // namespace feet_binding_test
