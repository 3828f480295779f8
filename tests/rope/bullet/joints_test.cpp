#include "hosts/bullet/engine.hpp"

#include "rope/joint_cases.hpp"

#include <memory>

namespace rope_bullet_test {

using namespace rope_scenes;

struct Rig {
    std::unique_ptr<btTypedConstraint> constraint; // It must outlive the world.
    hosts::bullet::Engine engine;

    /// The body is at the origin.
    void join(BodyId body, Joint joint, const glm::vec3& point) {
        btRigidBody& rigid = engine.rigid_body(body);
        const btVector3 pivot(point.x, point.y, point.z);
        const btTransform frame(btQuaternion::getIdentity(), pivot);
        if (joint == Joint::ball) {
            constraint = std::make_unique<btPoint2PointConstraint>(rigid, pivot);
        } else if (joint == Joint::hinge) {
            constraint = std::make_unique<btHingeConstraint>(rigid, pivot, btVector3(0.0f, 0.0f, 1.0f));
        } else if (joint == Joint::rail) {
            constraint = std::make_unique<btSliderConstraint>(rigid, frame, true);
        } else {
            auto weld = std::make_unique<btGeneric6DofConstraint>(rigid, frame, true);
            weld->setAngularLowerLimit({0.0f, 0.0f, 0.0f});
            weld->setAngularUpperLimit({0.0f, 0.0f, 0.0f});
            constraint = std::move(weld);
        }
        engine.world().addConstraint(constraint.get());
    }
};

TEST_CASE("a load swings from a light body on each of Bullet's joints") {
    // Bullet closes a joint's gap with a speed of gap / dt, which kicks the body in a hit-stop.
    swing_from_each_joint<Rig>(0.05f);
}

} // namespace rope_bullet_test
