// The grapple on a Jolt body, beside Jolt's own distance constraint.
#include "figure.hpp"
#include "hosts/jolt/engine.hpp"
#include "hosts/jolt/swing.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace {

using namespace hosts::jolt;

constexpr float dt = 1.0f / 30.0f;
constexpr double g = 9.81;

void require(const Error& error) {
    if (error) {
        throw std::runtime_error(error.message().c_str());
    }
}

/// A player in an otherwise empty Jolt world, under an anchor at the origin.
struct Pendulum {
    Pendulum(const glm::vec3& position, const glm::vec3& velocity)
        : rope_length(length(position)), player(engine.add(hosts::player_body(position, OwnerId{1}))) {
        engine.set_velocity(player, velocity);
        engine.bodies().SetMotionQuality(to_jolt(player), JPH::EMotionQuality::Discrete); // Jolt's default and cheaper.
    }

    void tie_with_a_joint() {
        JPH::DistanceConstraintSettings rope;
        rope.mPoint2 = to_jolt(engine.pose(player).position);
        rope.mMinDistance = 0.0f;
        rope.mMaxDistance = rope_length;
        engine.system().AddConstraint(engine.bodies().CreateConstraint(&rope, JPH::BodyID(), to_jolt(player)));
    }

    void tie_with_a_grapple(GrappleSettings settings) {
        settings.long_shot = LongShot::keep;
        require(hook.configure(settings));
        const BodyId beam = engine.add({{{Shape::sphere(0.1f)}}});
        require(hook.attach(engine.query(), {glm::vec3(0.0f), beam}, rope_length));
    }

    void step() {
        if (on_rope(hook.phase())) {
            require(step_player(engine.system(), to_jolt(player), hook, {{GrappleButton::held}}, dt).error);
        }
        engine.step(dt);
    }

    Engine engine{16};
    float rope_length;
    BodyId player;
    Grapple hook;
};

/// The most, in percent, that energy is off its start in a minute. A tick's speed is from the steps on either side.
double energy_drift(Pendulum& loop, double start) {
    double drift = 0.0;
    for (int tick = 0; tick < 1800; ++tick) {
        const auto height = static_cast<double>(loop.engine.pose(loop.player).position.y + loop.rope_length);
        const float before = length_squared(loop.engine.velocity(loop.player));
        loop.step();
        const auto speed_squared = static_cast<double>(before + length_squared(loop.engine.velocity(loop.player))) / 2;
        drift = std::max(drift, 100.0 * std::fabs((0.5 * speed_squared + g * height) / start - 1.0));
    }
    return drift;
}

figures::Result loop_energy_drift() {
    // A host's velocity is that of the step just gone, so it starts half a step of v^2 / r behind.
    const glm::vec3 bottom(0.0f, -3.0f, 0.0f);
    const glm::vec3 velocity(15.0f, -0.5f * dt * 15.0f * 15.0f / 3.0f, 0.0f);
    Pendulum grappled(bottom, velocity);
    grappled.tie_with_a_grapple(GrappleSettings::rigid());
    Pendulum jointed(bottom, velocity);
    jointed.tie_with_a_joint();
    constexpr double start = 0.5 * 15.0 * 15.0;
    return figures::measured(energy_drift(grappled, start),
                             figures::format("Jolt's distance constraint: %.1f", energy_drift(jointed, start)));
}

enum class Ropes : std::uint8_t {
    joints, ///< Jolt's distance constraints, each to a point of the world, with the one solver step that each needs.
    default_joints, ///< The same with Jolt's default numbers of solver steps.
    grapples,       ///< Rigid grapples, each to a point of the world.
    hooked,         ///< Rigid grapples on a static beam, for which each step asks Jolt through the adapter.
    none,           ///< What the frame costs with no rope at all.
};

/// 256 players who swing on 18 m, too far apart to touch.
class Crowd {
public:
    explicit Crowd(Ropes ropes) {
        const BodyId beam = engine_.add({{{Shape::box(glm::vec3(0.5f))}}, {{0.0f, 50.0f, 0.0f}}});
        for (std::size_t i = 0; i < count; ++i) {
            const BodyId player = engine_.add(hosts::player_body(anchor(i) + start, OwnerId{i + 1}));
            engine_.bodies().SetMotionQuality(to_jolt(player), JPH::EMotionQuality::Discrete);
            bodies_.push_back(engine_.system().GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(player)));
            if (ropes == Ropes::joints || ropes == Ropes::default_joints) {
                JPH::DistanceConstraintSettings rope;
                rope.mPoint1 = to_jolt(anchor(i));
                rope.mPoint2 = to_jolt(anchor(i) + start);
                rope.mMinDistance = 0.0f;
                rope.mMaxDistance = 18.0f;
                if (ropes == Ropes::joints) {
                    rope.mNumVelocityStepsOverride = 1;
                    rope.mNumPositionStepsOverride = 1;
                }
                joints_.emplace_back(rope.Create(JPH::Body::sFixedToWorld, *bodies_.back()));
                engine_.system().AddConstraint(joints_.back());
            } else if (ropes != Ropes::none) {
                Grapple& hook = tied_.emplace_back();
                require(hook.configure(GrappleSettings::rigid()));
                require(hook.attach(engine_.query(), {anchor(i), ropes == Ropes::hooked ? beam : BodyId::none}, 18.0f));
            }
        }
    }

    void restart() {
        hooks_ = tied_;
        for (std::size_t i = 0; i < count; ++i) {
            engine_.teleport(from_jolt(bodies_[i]->GetID()), {anchor(i) + start});
            bodies_[i]->SetLinearVelocity(JPH::Vec3::sZero());
        }
        engine_.system().OptimizeBroadPhase();
    }

    /// Whole frames: each body is read, its grapple stepped and its velocity written, and then Jolt steps.
    void play() {
        GrappleInput input{{glm::vec3(0.0f), glm::vec3(0.0f), hosts::gravity}, {GrappleButton::held}};
        for (int frame = 0; frame < frames; ++frame) {
            for (std::size_t i = 0; i < hooks_.size(); ++i) {
                JPH::Body& body = *bodies_[i];
                input.player.position = from_jolt(body.GetCenterOfMassPosition());
                input.player.velocity = from_jolt(body.GetLinearVelocity());
                const GrappleOutput out = hooks_[i].step(query_, input, frame_time);
                require(out.error);
                body.SetLinearVelocity(to_jolt(input.player.velocity + out.velocity_change));
            }
            engine_.step(frame_time);
        }
    }

    [[nodiscard]] glm::vec3 last_player() const { return from_jolt(bodies_.back()->GetCenterOfMassPosition()); }

    static constexpr int frames = 60;

private:
    static constexpr std::size_t count = 256;
    static constexpr float frame_time = 1.0f / 60.0f;
    static inline const glm::vec3 start{18.0f * std::sin(pi / 3.0f), -9.0f, 0.0f};

    static glm::vec3 anchor(std::size_t i) { return {0.0f, 0.0f, 2.0f * static_cast<float>(i) - 256.0f}; }

    Engine engine_{512};
    JoltQuery query_{engine_.system(), JoltLocks::skip}; ///< The constraints take no locks either.
    std::vector<JPH::Body*> bodies_;
    std::vector<JPH::Ref<JPH::TwoBodyConstraint>> joints_;
    std::vector<Grapple> tied_;
    std::vector<Grapple> hooks_;
};

figures::Result frame_speed() {
    std::array crowds{Crowd(Ropes::joints), Crowd(Ropes::grapples), Crowd(Ropes::hooked), Crowd(Ropes::none),
                      Crowd(Ropes::default_joints)};
    std::vector<figures::Contender> contenders;
    contenders.reserve(crowds.size());
    for (Crowd& crowd : crowds) {
        contenders.push_back({[&crowd] { crowd.play(); }, [&crowd] { crowd.restart(); }});
    }
    const std::vector<double> times = figures::race(contenders);
    for (const Crowd* other : {&crowds[1], &crowds[2], &crowds[4]}) {
        if (distance(other->last_player(), crowds[0].last_player()) > 0.1f) {
            throw std::runtime_error("the grapples and the constraints did not make the same swing");
        }
    }
    constexpr double microseconds = 1e6 / Crowd::frames;
    return figures::measured(
        times[0] / times[1],
        figures::format(
            "a frame takes %.0f us with constraints, %.0f with grapples and %.0f with no ropes; with the "
            "hooks on a body, which the adapter looks up, %.0f, a ratio of %.2f; with Jolt's default solver "
            "steps the constraints take %.0f, a ratio of %.2f",
            times[0] * microseconds, times[1] * microseconds, times[3] * microseconds, times[2] * microseconds,
            times[0] / times[2], times[4] * microseconds, times[4] / times[1]));
}

} // namespace

int main(int argc, char** argv) {
    return figures::report(
        argc, argv,
        {{"grapple.loop_energy_drift_in_jolt", loop_energy_drift}, {"grapple.frame_speed_vs_jolt", frame_speed}});
}
