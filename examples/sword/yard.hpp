// A practice yard built around a swing, and that swing played in it at some tick rate.
#pragma once

#include "common/motion.hpp"
#include "take.hpp"

#include <whipcord/blade.hpp>

#include <cstddef>
#include <vector>

namespace sword {

using namespace whipcord;

inline constexpr LayerMask walls = 2;
inline const Capsule edge{{0.0f, 0.0f, -0.1f}, {0.0f, 0.0f, -1.0f}, 0.02f};

/// A dummy on a rail, or with no velocity a wall.
struct Prop {
    const char* name = "";
    Collider collider;
    Shape shape;
    Pose start;
    glm::vec3 velocity{0.0f};

    [[nodiscard]] Pose at(float time) const { return {start.position + velocity * time, start.rotation}; }
};

/// Times are in seconds from the opening of the attack.
struct Yard {
    common::Motion motion;
    float opens = 0.0f; ///< In the motion's own time.
    float duration = 0.0f;
    std::vector<Prop> props{};

    [[nodiscard]] common::HumanPose body_at(float time) const { return motion.at(opens + time); }
    [[nodiscard]] Pose sword_at(float time) const { return common::grip_of(body_at(time), common::Side::right); }
    [[nodiscard]] glm::vec3 tip_at(float time) const { return to_world(sword_at(time), edge.end); }

    /// Three dummies that cross the sword's path as it passes, and a wall near its end.
    void furnish() {
        const auto add_dummy = [&](const char* name, const Shape& shape, float share, const glm::vec3& velocity) {
            const float time = share * duration;
            const glm::vec3 place = to_world(sword_at(time), mix(edge.start, edge.end, 0.85f));
            props.push_back({name, {BodyId{props.size() + 1}}, shape, {place - velocity * time}, velocity});
        };
        add_dummy("ball", Shape::sphere(0.1f), 0.3f, {0.0f, -2.0f, 0.0f});
        add_dummy("pole", Shape::capsule(0.22f, 0.015f), 0.47f, {-2.0f, 0.0f, 0.0f});
        add_dummy("crate", Shape::box(glm::vec3(0.09f)), 0.64f, {0.0f, 0.0f, 2.0f});
        const glm::vec3 tip = tip_at(0.85f * duration);
        const glm::vec3 heading = normalise_or(tip_at(0.86f * duration) - tip, {1.0f, 0.0f, 0.0f});
        const Pose facing{tip + heading * 0.03f, rotation_between({0.0f, 0.0f, 1.0f}, heading)};
        props.push_back(
            {"wall", {BodyId{props.size() + 1}, {}, OwnerId::none, walls}, Shape::box({0.3f, 0.3f, 0.03f}), facing});
    }

    [[nodiscard]] const Prop& prop_of(const BladeEvent& event) const {
        return props.at(static_cast<std::size_t>(event.collider.body) - 1);
    }
};

/// The stretch of a clip, 0.6 s long, in which the sword's tip ends farthest from where it began.
inline Yard fastest_stretch(const common::Motion& clip) {
    Yard best{clip, 0.0f, minimum(0.6f, clip.duration)};
    Yard tried = best;
    float farthest = 0.0f;
    while (tried.opens + tried.duration <= clip.duration) {
        const float apart = distance(tried.tip_at(0.0f), tried.tip_at(tried.duration));
        best.opens = apart > farthest ? tried.opens : best.opens;
        farthest = maximum(farthest, apart);
        tried.opens += 0.05f;
    }
    return best;
}

inline Take play(const Yard& yard, float hz, float seconds) {
    BladeSettings settings;
    settings.capsules[0] = {edge.start, edge.end, edge.radius};
    settings.blocking_layers = walls;
    Blade blade;
    require(blade.configure(settings));

    TrailSettings look;
    look.lifetime = 1.25f * yard.duration;
    look.width = TrailCurve::line(1.0f, 0.45f);
    Trail trail;
    require(trail.configure(look));

    Take take{hz, {}, {}, yard.duration};
    const float dt = 1.0f / hz;
    HurtboxList<4> hurtboxes;
    for (int tick = 0; static_cast<float>(tick) * dt <= seconds; ++tick) {
        const float now = static_cast<float>(tick) * dt;
        hurtboxes.clear();
        for (const Prop& prop : yard.props) {
            require(hurtboxes.add({prop.collider, prop.shape, prop.at(now), prop.at(now + dt)}));
        }
        const auto sampler = [&](float time) { return yard.sword_at(now + time); };
        const BladeOutput out = blade.step(hurtboxes, {sampler(dt), {1, -now, yard.duration - now}}, dt, sampler);
        take.add(out, trail, now);
    }
    return take;
}

} // namespace sword
