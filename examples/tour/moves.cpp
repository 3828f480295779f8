#include "tour/moves.hpp"

#include "common/clip.hpp"
#include "common/retarget.hpp"
#include "common/scripted.hpp"
#include "tour/strides.hpp"

#include <algorithm>
#include <cmath>

namespace tour {
namespace move_parts {

using namespace whipcord;
using common::Clip;
using common::ClipRole;
using PoseAt = std::function<LocalPose(float seconds)>;
using Retarget = LocalPose (*)(const Body&, const HumanPose&);

const glm::vec3 vertical(0.0f, 1.0f, 0.0f);
constexpr float brisk_sweep = 3.0f;   // m/s of the sword, for a clip to be taken as an attack unasked.
constexpr float slowest_sweep = 0.5f; // The same when a user asks for it.
constexpr float sprint_speed = 6.0f;  // The course is laid out for it.

LocalPose posed_as(const Body& body, const HumanPose& human) {
    LocalPose pose = body.model.rest;
    if (body.human) {
        body.human->write(body.skeleton, human, pose);
    }
    return pose;
}

float sole_height(const Body& body, const LocalPose& pose, std::size_t leg) {
    const auto [heel, ball, tip] = sole_of(body, pose, leg);
    return minimum(heel.y, minimum(ball.y, tip.y));
}

/// Ankles move in proportion to the legs, so a foot that is long for its leg goes through the floor when it tips.
/// Each leg bends until its sole is as high, for its size, as that of the built-in figure in the same pose.
LocalPose stepping_as(const Body& body, const HumanPose& human) {
    constexpr float least_lift = 1e-4f; // Metres. Less is only rounding.
    static const std::shared_ptr<const Body> figure = make_body(common::built_in_character()).value.value();
    LocalPose pose = posed_as(body, human);
    if (!body.human) {
        return pose;
    }
    const LocalPose reference = posed_as(*figure, human);
    for (std::size_t leg = 0; leg < body.rig.legs.size(); ++leg) {
        const float lift = body.human->size() * sole_height(*figure, reference, leg) - sole_height(body, pose, leg);
        if (lift > least_lift) {
            const LimbBinding limb = bind_leg(body.skeleton, body.rig, leg);
            const JointFrame ankle = joint_frame(body.skeleton, pose, limb.end);
            pose_limb(limb, body.skeleton, pose, {ankle.position + vertical * lift, {}, ankle.rotation, 1.0f});
        }
    }
    return pose;
}

LocalPose sampled(const Body& body, const Clip& clip, float time) {
    LocalPose pose = body.model.rest;
    sample(body.model, clip, time, pose);
    return pose;
}

/// Puts a loop in step with the others, so that they blend.
Take started_on_first_leg(const Body& body, Take loop) {
    const auto lead = [&](const LocalPose& pose) { return sole_of(body, pose, 1)[0].z - sole_of(body, pose, 0)[0].z; };
    loop.frames.pop_back();
    const auto furthest = std::max_element(loop.frames.begin(), loop.frames.end(),
                                           [&](const LocalPose& a, const LocalPose& b) { return lead(a) < lead(b); });
    std::rotate(loop.frames.begin(), furthest, loop.frames.end());
    loop.frames.push_back(loop.frames.front());
    return loop;
}

float lowest_of(const Body& body, const LocalPose& pose, std::size_t leg) {
    const auto [heel, ball, tip] = sole_of(body, pose, leg);
    return std::min({heel.y, ball.y, tip.y});
}

/// The height of the higher of the feet that a walker stands on. A foot counts for less the higher the recording has
/// it. The other may be lower, if it is long and points down, and its knee must then bend.
float standing_height(const Body& body, const LocalPose& pose, const HumanPose& recorded) {
    constexpr float discount = 10.0f;
    std::array<float, 2> lifts{};
    for (std::size_t leg = 0; leg < lifts.size(); ++leg) {
        const Pose& ankle = recorded[common::ankle(common::sides[leg])];
        lifts[leg] = minimum(common::heel_of(ankle).y, common::toe_of(ankle).y);
    }
    const float floor = minimum(lifts[0], lifts[1]);
    return maximum(lowest_of(body, pose, 0) - discount * (lifts[0] - floor),
                   lowest_of(body, pose, 1) - discount * (lifts[1] - floor));
}

void lift_feet_to_floor(const Body& body, LocalPose& pose) {
    for (std::size_t leg = 0; leg < body.rig.legs.size(); ++leg) {
        const Pose ankle = joint_frame(body.skeleton, pose, body.rig.legs[leg].ankle).pose();
        if (const float depth = -lowest_of(body, pose, leg); depth > 0.0f) {
            const LimbGoal goal{ankle.position + glm::vec3(0.0f, depth, 0.0f), {}, ankle.rotation, 1.0f};
            pose_limb(bind_leg(body.skeleton, body.rig, leg), body.skeleton, pose, goal);
        }
    }
}

/// A recording's floor is seldom level. A walker always has a foot on it, so each frame can be set down by itself.
/// A runner is set down as a whole, until it has a foot on the floor for long enough.
Take loop_of(const Body& body, const Stride& stride, Retarget pose_as = posed_as) {
    constexpr float fastest_walk = 2.2f;
    Take loop = record(stride.period, [&](float time) { return pose_as(body, stride.at(time / stride.period)); });
    std::vector<float> heights;
    for (const LocalPose& pose : loop.frames) {
        heights.push_back(lowest_sole(body, pose));
    }
    constexpr float least_contact = 0.3f; // Of the time.
    std::vector<float> sorted = heights;
    std::sort(sorted.begin(), sorted.end());
    const float floor =
        maximum(sorted[static_cast<std::size_t>(least_contact * static_cast<float>(sorted.size()))], 0.0f);
    for (std::size_t i = 0; i < heights.size(); ++i) {
        LocalPose& pose = loop.frames[i];
        if (stride.speed < fastest_walk && body.human) {
            const float phase = static_cast<float>(i) / static_cast<float>(heights.size() - 1);
            pose[0].position.y -= standing_height(body, pose, stride.at(phase));
            lift_feet_to_floor(body, pose);
        } else {
            pose[0].position.y -= stride.speed < fastest_walk ? heights[i] : minimum(floor, heights[i]);
        }
    }
    loop.speed = stride.speed * (body.human ? body.human->size() : 1.0f);
    return started_on_first_leg(body, loop);
}

/// A clip of the body's own, on the spot and going along -Z. Nothing if it does not travel.
std::optional<Take> loop_of(const Body& body, const Clip* clip) {
    constexpr float slowest = 0.15f; // Heights of the pelvis a second.
    const ClipAnalysis analysis = clip != nullptr ? analyse(body.model, body.rig, *clip) : ClipAnalysis{};
    if (analysis.error || !(analysis.speed > slowest * pelvis_of(body, body.model.rest).y)) {
        return std::nullopt;
    }
    if (!analysis.loops && body.human) {
        const common::LoadedClip recording = retarget(body.model, *clip);
        const std::optional<Stride> stride = recording.motion ? find_stride(*recording.motion) : std::nullopt;
        return stride ? std::optional(loop_of(body, *stride)) : std::nullopt;
    }
    const glm::quat turn = rotation_about(vertical, signed_angle(analysis.direction, body.rig.forward, vertical));
    Take loop = record(clip->duration, [&](float time) {
        LocalPose pose = sampled(body, *clip, time);
        pose[0].position = rotate(turn, pose[0].position - analysis.root_velocity * time);
        pose[0].rotation = normalise(compose(turn, pose[0].rotation));
        return pose;
    });
    loop.speed = analysis.in_place ? analysis.speed : length(analysis.root_velocity);
    return started_on_first_leg(body, loop);
}

/// Plays a loop faster or slower to go at `speed`. Past twice its own pace, the feet slide instead.
Take paced(Take loop, float speed) {
    loop.duration *= maximum(loop.speed / speed, 0.5f);
    loop.speed = speed;
    return loop;
}

/// Short legs hurry, so that a walk gets somewhere, and a run that serves as the walk stays under a sprint.
Take as_walk(const Take& loop) { return paced(loop, clamped(loop.speed, minimum(2.0f * loop.speed, 0.8f), 4.0f)); }

/// Watches the edge between two times.
Strike find_strike(const Body& body, const PoseAt& pose_at, float from, float to) {
    constexpr float step = 1.0f / 60.0f;
    constexpr float least_reach = 0.7f; // Clear of the player's capsule and a target.
    const Capsule& edge = body.sword.edge;
    const glm::vec3 sweet_spot = mix(edge.start, edge.end, 0.6f);
    const auto spot_at = [&](float time) { return to_world(sword_in(body, pose_at(time)), sweet_spot); };
    Strike best;
    for (int i = 1; from + static_cast<float>(i + 1) * step < to; ++i) {
        const float time = from + static_cast<float>(i) * step;
        const LocalPose pose = pose_at(time);
        const Pose sword = sword_in(body, pose);
        const glm::vec3 point = to_world(sword, sweet_spot);
        const float reach = length(project_on_plane(point - pelvis_of(body, pose), vertical));
        if (point.y < 0.4f || point.y > 1.75f || reach < least_reach) {
            continue;
        }
        const glm::vec3 velocity = (spot_at(time + step) - spot_at(time - step)) / (2.0f * step);
        const float speed = std::fabs(cross(rotate(sword.rotation, normalise(edge.end - edge.start)), velocity).y);
        if (speed > best.speed) {
            best = {time, point, speed};
        }
    }
    return best;
}

Cut cut_between(const Body& body, const PoseAt& pose_at, float duration, float opens, float closes) {
    return {record(duration, pose_at), opens, closes, find_strike(body, pose_at, opens, closes)};
}

/// The part of an animation about a strike.
Cut cut_about(const Body& body, const PoseAt& pose_at, const Strike& strike) {
    constexpr float wind_up = 0.6f;
    constexpr float half_window = 0.16f;
    return cut_between(
        body, [&](float time) { return pose_at(strike.time - wind_up + time); }, 2.0f * wind_up + 0.1f,
        wind_up - half_window, wind_up + half_window);
}

/// A clip of the body's own, with any lunge that leaves the capsule taken out. Nothing if it swings no sword.
std::optional<Cut> cut_of(const Body& body, const Clip* clip, float slowest_cut) {
    constexpr float furthest_lunge = 0.4f;
    if (clip == nullptr || !body.human) {
        return std::nullopt;
    }
    const PoseAt pose_at = [&](float time) {
        LocalPose pose = sampled(body, *clip, time);
        const glm::vec3 lunge = project_on_plane(pelvis_of(body, pose), vertical);
        pose[0].position += limit_length(lunge, furthest_lunge) - lunge;
        return pose;
    };
    const Strike strike = find_strike(body, pose_at, 0.0f, minimum(clip->duration, 60.0f));
    return strike.speed < slowest_cut ? std::nullopt : std::optional(cut_about(body, pose_at, strike));
}

Take idle_of(const Body& body, const Clip& clip) {
    return record(maximum(clip.duration, 0.1f), [&](float time) { return sampled(body, clip, time); });
}

Moves scripted_moves_for(const std::shared_ptr<const Body>& shared) {
    const Body& body = *shared;
    if (!body.human) {
        return {shared, {{body.model.rest, body.model.rest}, 1.0f}, {}, {}, {}, {"none", "none", "none", "none"}};
    }
    const common::Motion swing = common::sword_swing();
    return {shared,
            loop_of(body, scripted_stride(0.0f), stepping_as),
            as_walk(loop_of(body, scripted_stride(1.5f), stepping_as)),
            paced(loop_of(body, scripted_stride(sprint_speed), stepping_as), sprint_speed),
            cut_between(
                body, [&](float time) { return posed_as(body, swing.at(time)); }, swing.duration, common::cut_start,
                common::cut_end),
            {}};
}

/// Gives a clip a role, unless it cannot play it.
bool cast(Moves& moves, const Clip* clip, ClipRole role, float slowest_cut = brisk_sweep) {
    const Body& body = *moves.body;
    if (role == ClipRole::idle && clip != nullptr) {
        moves.stand = idle_of(body, *clip);
        moves.sources.idle = clip->name;
        return true;
    }
    if (role == ClipRole::attack) {
        const std::optional<Cut> cut = cut_of(body, clip, slowest_cut);
        moves.cut = cut.value_or(moves.cut);
        moves.sources.attack = cut ? clip->name : moves.sources.attack;
        return cut.has_value();
    }
    const std::optional<Take> loop = loop_of(body, clip);
    if (loop && role == ClipRole::walk) {
        moves.walk = as_walk(*loop);
        moves.sources.walk = clip->name;
    } else if (loop) {
        moves.sprint = paced(*loop, sprint_speed);
        moves.sources.run = clip->name;
    }
    return loop.has_value();
}

/// Gives a clip the first of the roles that it can play.
void cast_first(Moves& moves, const Clip& clip, std::initializer_list<ClipRole> roles) {
    for (const ClipRole role : roles) {
        if (cast(moves, &clip, role)) {
            return;
        }
    }
}

} // namespace move_parts

std::string Moves::description() const {
    return body->description + "\nidle: " + sources.idle + "; walk: " + sources.walk + "; run: " + sources.run +
           "; attack: " + sources.attack;
}

const Moves& scripted_moves() {
    static const Moves moves = moves_of(common::built_in_character()).value.value();
    return moves;
}

common::Loaded<Moves> moves_of(common::Character character, const std::string& animation) {
    using namespace move_parts;
    const common::Loaded<std::shared_ptr<const Body>> body = make_body(std::move(character));
    if (!body.value) {
        return {std::nullopt, body.error};
    }
    const common::Character& model = (*body.value)->model;
    Moves moves = scripted_moves_for(*body.value);
    for (const ClipRole role : {ClipRole::idle, ClipRole::walk, ClipRole::run, ClipRole::attack}) {
        cast(moves, pick_clip(model, role), role);
    }
    if (const Clip* chosen = model.find_clip(animation)) {
        if (!is_named_for(*chosen, ClipRole::attack)) {
            cast_first(moves, *chosen, {ClipRole::walk, ClipRole::attack, ClipRole::idle});
        } else if (!cast(moves, chosen, ClipRole::attack, slowest_sweep)) {
            return {std::nullopt, "its animation " + chosen->name + " never sweeps a sword across an upright target"};
        }
    } else if (model.clips.size() == 1 && !is_named_for(model.clips[0], ClipRole::run)) {
        // A file with one clip, as Mixamo gives, seldom names it for what it is.
        cast_first(moves, model.clips[0], {ClipRole::walk, ClipRole::attack});
    }
    if (moves.walk.frames.empty()) {
        return {std::nullopt, "it is not a humanoid, and no walk was found among its animations (" +
                                  model.clip_names() + "): name one with --animation"};
    }
    if (moves.sprint.frames.empty()) {
        moves.sprint = paced(moves.walk, sprint_speed);
    }
    return {std::move(moves), {}};
}

std::optional<Moves> moves_from(const common::Motion& clip, Moves moves) {
    using namespace move_parts;
    const Body& body = *moves.body;
    if (!body.human) {
        return std::nullopt;
    }
    if (const std::optional<Stride> stride = find_stride(clip)) {
        moves.walk = as_walk(loop_of(body, *stride));
        moves.sources.walk = "clip " + clip.name;
        return moves;
    }
    const Strike strike = find_strike(
        body, [&](float time) { return posed_as(body, clip.at(time)); }, 0.0f, clip.duration);
    if (strike.speed < slowest_sweep) {
        return std::nullopt;
    }
    const Pose root = root_of(clip.at(strike.time));
    moves.cut = cut_about(
        body, [&](float time) { return posed_as(body, common::to_local(root, clip.at(time))); }, strike);
    moves.sources.attack = "clip " + clip.name;
    return moves;
}

common::Loaded<Moves> load_moves(const common::CharacterRequest& character, const std::string& clip) {
    if (character.file.empty() && clip.empty() && !character.animation.empty()) {
        return {std::nullopt, "--animation needs a file to take it from: add --character FILE"};
    }
    common::Loaded<Moves> moves;
    if (character.file.empty()) {
        moves.value = scripted_moves();
    } else if (common::Loaded<common::Character> model = character.load(); model.value) {
        moves = moves_of(std::move(*model.value), character.animation);
        moves.error = moves.value ? "" : common::about_file(character.file, moves.error);
    } else {
        moves.error = model.error;
    }
    if (!moves.value || clip.empty()) {
        return moves;
    }
    const common::LoadedClip recording = common::load_clip(clip, character.file.empty() ? character.animation : "");
    if (!recording.motion) {
        return {std::nullopt, recording.error};
    }
    const char* cause = moves.value->body->human
                            ? "it has neither a steady stride for the legs nor a sweep of the right arm"
                            : "it can move only a humanoid";
    std::optional<Moves> moved = moves_from(*recording.motion, *moves.value);
    const std::string error = moved ? "" : common::about_file(clip, cause);
    return {std::move(moved), error};
}

} // namespace tour
