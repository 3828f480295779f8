// Swings cut from motion capture, and the ways of finding their hits that are compared on them.
#pragma once

#include "blade/random_swings.hpp"
#include "common/motion.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace blade_figures {

using namespace blade_reference;

inline constexpr double playback_speed = 3.0;

/// `duration` seconds of play from a moment of the clip, with a blade 1 m long and 2 cm in radius in the right hand.
/// Any time before 0 gives the pose one `duration` earlier.
inline Swing swing_from(const common::Motion& clip, double start, double duration) {
    const auto steps = static_cast<std::size_t>(std::ceil(duration * playback_speed * 480.0));
    std::vector<Placement> grips;
    for (std::size_t i = 0; i <= steps; ++i) {
        const double time = start + playback_speed * duration * static_cast<double>(i) / static_cast<double>(steps);
        const whipcord::Pose grip = common::grip_of(clip.at(static_cast<float>(time)), common::Side::right);
        grips.push_back({glm::dvec3(grip.position), glm::normalize(glm::dquat(grip.rotation))});
    }
    const double earlier = std::max(start - playback_speed * duration, 0.0);
    const whipcord::Pose before = common::grip_of(clip.at(static_cast<float>(earlier)), common::Side::right);
    const auto at = [=](double time) {
        if (time < 0.0) {
            return Placement{glm::dvec3(before.position), glm::dquat(before.rotation)};
        }
        const double place = time / duration * static_cast<double>(steps);
        const std::size_t i = std::min(static_cast<std::size_t>(place), steps - 1);
        const double share = place - static_cast<double>(i);
        return Placement{glm::mix(grips[i].position, grips[i + 1].position, share),
                         glm::normalize(glm::slerp(grips[i].rotation, grips[i + 1].rotation, share))};
    };
    return {at, duration, {glm::vec3(0.0f), glm::vec3(0.0f, 0.0f, -1.0f), 0.02f}};
}

/// Of the stretches of that length which start every 40th of a second of a clip, the fifth whose tip goes farthest.
inline std::vector<Swing> fastest_fifth(const common::Motion& clip, double duration) {
    constexpr double stride = 0.025;
    std::vector<double> travelled{0.0};
    const auto tip_at = [&](std::size_t i) {
        const common::HumanPose pose = clip.at(static_cast<float>(stride * static_cast<double>(i)));
        return whipcord::to_world(common::grip_of(pose, common::Side::right), glm::vec3(0.0f, 0.0f, -1.0f));
    };
    for (std::size_t i = 1; stride * static_cast<double>(i) <= static_cast<double>(clip.duration); ++i) {
        travelled.push_back(travelled.back() + static_cast<double>(glm::distance(tip_at(i - 1), tip_at(i))));
    }
    const auto strides = static_cast<std::size_t>(std::lround(duration * playback_speed / stride));
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i + strides < travelled.size(); ++i) {
        starts.push_back(i);
    }
    const auto way = [&](std::size_t start) { return travelled[start + strides] - travelled[start]; };
    std::stable_sort(starts.begin(), starts.end(), [&](std::size_t a, std::size_t b) { return way(a) > way(b); });
    starts.resize(starts.size() / 5);
    std::vector<Swing> swings;
    swings.reserve(starts.size());
    for (const std::size_t start : starts) {
        swings.push_back(swing_from(clip, stride * static_cast<double>(start), duration));
    }
    return swings;
}

/// Still spheres of radius 3 to 25 cm, spread evenly through a box that holds all of them that the swing can touch.
inline std::vector<Target> spheres_around(const Swing& swing, std::size_t count, support::Random& random) {
    glm::dvec3 low(1e9);
    glm::dvec3 high(-1e9);
    for (int i = 0; i <= 32; ++i) {
        for (const glm::vec3& socket : {swing.blade.start, swing.blade.end}) {
            low = glm::min(low, swing.at(swing.duration * i / 32).place(socket));
            high = glm::max(high, swing.at(swing.duration * i / 32).place(socket));
        }
    }
    std::vector<Target> targets(count);
    for (Target& target : targets) {
        target.shape = whipcord::Shape::sphere(random.between(0.03f, 0.25f));
        target.start.position = glm::mix(low - 0.3, high + 0.3, glm::dvec3(random.in_cube(0.5f) + 0.5f));
    }
    return targets;
}

/// From five places along each frame's blade to the same places on the next. One that starts inside counts as a hit.
/// With a radius of 0 they are rays.
inline bool five_casts_hit(const Swing& swing, const Target& sphere, int frames, double radius) {
    Placement from = swing.at(0.0);
    for (int frame = 1; frame <= frames; ++frame) {
        const Placement to = swing.at(swing.duration * frame / frames);
        for (const float along : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f}) {
            const glm::vec3 socket = glm::mix(swing.blade.start, swing.blade.end, along);
            const glm::dvec3& centre = sphere.start.position;
            if (least_distance(sphere.shape, from.place(socket) - centre, to.place(socket) - centre) <= radius) {
                return true;
            }
        }
        from = to;
    }
    return false;
}

enum class Given : std::uint8_t { two_poses, two_poses_smoothed, poses_inside, base_and_tip, base_and_tip_smoothed };

inline bool blade_hits(const Swing& swing, const Target& target, int frames, Given given) {
    using namespace whipcord;
    BladeSettings settings = settings_for(swing);
    settings.smoothing = given == Given::base_and_tip_smoothed ? BladeSmoothing::catmull_rom : BladeSmoothing::screw;
    settings.smoothing = given == Given::two_poses_smoothed ? BladeSmoothing::screw_spline : settings.smoothing;
    Blade blade;
    if (blade.configure(settings)) {
        return false;
    }
    const std::array hurtboxes{hurtbox_of(target, 0.0, 0.0)};
    const double dt = swing.duration / frames;
    // A swing of one frame follows the idle frame before it, as in a game.
    for (int frame = frames == 1 ? -1 : 0; frame <= frames; ++frame) {
        const Pose pose = swing.at(frame * dt).pose();
        const Capsule ends = to_world(pose, swing.blade);
        BladeInput input = given >= Given::base_and_tip ? BladeInput::between(ends.start, ends.end) : BladeInput{pose};
        input.attack.id = frame > 0 ? 1 : 0;
        const auto inside = [&](float time) { return swing.at((frame - 1) * dt + static_cast<double>(time)).pose(); };
        const BladeSampler sampler = given == Given::poses_inside ? BladeSampler(inside) : BladeSampler();
        if (!blade.step(hurtboxes, input, static_cast<float>(dt), sampler).events.empty()) {
            return true;
        }
    }
    return false;
}

struct Case {
    const Swing* swing = nullptr;
    Target target;
    Verdict verdict = Verdict::miss;
};

/// The fastest fifth of each clip, with judged targets around each swing.
class ClipCases {
public:
    ClipCases(const std::vector<common::Motion>& clips, double duration, std::size_t targets_for_each) {
        for (const common::Motion& clip : clips) {
            const std::vector<Swing> fastest = fastest_fifth(clip, duration);
            swings_.insert(swings_.end(), fastest.begin(), fastest.end());
        }
        support::Random random(30);
        for (const Swing& swing : swings_) {
            const double top_speed = swing.top_speed();
            for (const Target& target : spheres_around(swing, targets_for_each, random)) {
                cases_.push_back({&swing, target, judge(swing, top_speed, target).verdict});
            }
        }
    }
    ClipCases(const ClipCases&) = delete;
    ClipCases& operator=(const ClipCases&) = delete;

    [[nodiscard]] Score score_casts(int frames, double radius) const {
        return score([&](const Case& one) { return five_casts_hit(*one.swing, one.target, frames, radius); });
    }

    [[nodiscard]] Score score_blade(int frames, Given given) const {
        return score([&](const Case& one) { return blade_hits(*one.swing, one.target, frames, given); });
    }

private:
    template <class Hits> [[nodiscard]] Score score(Hits hits) const {
        Score total;
        for (const Case& one : cases_) {
            total.add(one.verdict, hits(one));
        }
        return total;
    }

    std::vector<Swing> swings_;
    std::vector<Case> cases_;
};

} // namespace blade_figures
