#include "hosts/jolt/engine.hpp"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

#include "rope/joint_cases.hpp"

namespace rope_jolt_test {

using namespace rope_scenes;

struct Rig {
    hosts::jolt::Engine engine;

    void join(BodyId body, Joint joint, const glm::vec3& point) {
        const auto add = [&](auto&& settings) {
            settings.mPoint1 = settings.mPoint2 = JPH::RVec3(point.x, point.y, point.z);
            engine.system().AddConstraint(
                engine.bodies().CreateConstraint(&settings, JPH::BodyID(), hosts::jolt::to_jolt(body)));
        };
        if (joint == Joint::ball) {
            add(JPH::PointConstraintSettings());
        } else if (joint == Joint::hinge) {
            JPH::HingeConstraintSettings hinge;
            hinge.mHingeAxis1 = hinge.mHingeAxis2 = JPH::Vec3::sAxisZ();
            add(hinge);
        } else if (joint == Joint::rail) {
            add(JPH::SliderConstraintSettings());
        } else {
            add(JPH::FixedConstraintSettings());
        }
    }
};

TEST_CASE("a load swings from a light body on each of Jolt's joints") { swing_from_each_joint<Rig>(0.02f); }

} // namespace rope_jolt_test
