// What `Feet` remembers from one step to the next. A game saves and restores it, and need not read it.
#pragma once

#include "../core/collider.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/spring.hpp"
#include "../core/unit.hpp"
#include "feet_types.hpp"
#include "foot_ground.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// A point of a shoe that is on the ground or near to it.
struct ShoeContact {
    std::uint32_t index = 0; ///< Its index in `LegInput::shoe`.
    glm::vec3 point{0.0f};   ///< Where it is, in the ground's own frame.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"index"}, self.index);
        visit({"point", units::metres}, self.point);
    }
};

/// The ground that a foot is over. Its points are in that ground's own frame, so they ride it without drifting.
struct Foothold {
    Collider collider{};                    ///< The ground. With no body, the frame stands still.
    Pose frame{};                           ///< Its frame in the world, as last seen.
    std::uint32_t teleport_count = 0;       ///< Its body's count of teleports, as last seen.
    glm::vec3 point{0.0f};                  ///< The point under the middle of the placed sole.
    glm::vec3 animated{0.0f};               ///< The middle of the animated sole, on the animation's floor.
    glm::vec3 anchor{0.0f};                 ///< Where `point` was when the foot came to rest. A lock holds it there.
    glm::vec3 normal{0.0f};                 ///< The normal that the sole tilts towards, as found at the anchor.
    glm::vec3 heading{0.0f};                ///< Where the placed toes point.
    bool has_moved = false;                 ///< Whether the body's pose has been seen to change, so that it is no belt.
    bool on_edge = false;                   ///< Whether the ground under the foot is more than one plane.
    FixedVector<ShoeContact, 3> contacts{}; ///< The points of the shoe that it may roll on to next.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"collider"}, self.collider);
        visit({"frame"}, self.frame);
        visit({"teleport_count"}, self.teleport_count);
        visit({"point", units::metres}, self.point);
        visit({"animated", units::metres}, self.animated);
        visit({"anchor", units::metres}, self.anchor);
        visit({"normal", units::none, {-2.0f, 2.0f}}, self.normal);
        visit({"heading", units::none, {-2.0f, 2.0f}}, self.heading);
        visit({"has_moved"}, self.has_moved);
        visit({"on_edge"}, self.on_edge);
        visit({"contacts"}, self.contacts);
    }
};

/// The moment late in a stance at which the leg is shortest of reach.
struct FootTrail {
    glm::vec3 reach{
        0.0f}; ///< The animated ankle from the hip, had the foot stood still. See `FootStride` for the axes.
    float travelled = 0.0f; ///< How far the character had gone since the foot landed.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"reach", units::metres}, self.reach);
        visit({"travelled", units::metres}, self.travelled);
    }
};

/// What a foot's last stride tells of its next. The parts of a vector are along the travel, along up, and across.
struct FootStride {
    bool down = false;          ///< Whether the animation has the foot on its floor.
    bool measuring = false;     ///< Whether the foot has landed since the character began to travel.
    float length = 0.0f;        ///< The distance between its last two landings, or 0 if that is not known.
    float travelled = 0.0f;     ///< How far the character has gone since the last landing.
    float advance = 0.0f;       ///< How far the animation has swung the foot forwards since then.
    glm::vec3 landed{0.0f};     ///< The middle of the animated sole at that landing, from the origin.
    glm::vec3 reach{0.0f};      ///< The animated ankle at that landing, from the hip.
    FootTrail trail{};          ///< The end of the last whole stance.
    FootTrail latest{};         ///< The end of this stance, so far.
    glm::vec3 drift{0.0f};      ///< How far the animated foot has slid over the ground in this stance.
    glm::vec3 mean_drift{0.0f}; ///< The mean of `drift` over the stance.
    float stance_time = 0.0f;   ///< The seconds that the stance has lasted.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"down"}, self.down);
        visit({"measuring"}, self.measuring);
        visit({"length", units::metres, {0.0f, max_magnitude}}, self.length);
        visit({"travelled", units::metres}, self.travelled);
        visit({"advance", units::metres}, self.advance);
        visit({"landed", units::metres}, self.landed);
        visit({"reach", units::metres}, self.reach);
        visit({"trail"}, self.trail);
        visit({"latest"}, self.latest);
        visit({"drift", units::metres}, self.drift);
        visit({"mean_drift", units::metres}, self.mean_drift);
        visit({"stance_time", units::seconds, {0.0f, max_magnitude}}, self.stance_time);
    }
};

/// Where a swinging foot will land. Points are relative to the character's origin.
struct FootLanding {
    bool chosen = false;      ///< Whether the rest holds a landing.
    glm::vec3 expected{0.0f}; ///< Where the stride would have put the foot when this was chosen, seen from above.
    glm::vec3 point{0.0f};    ///< The point of the ground that was chosen in its place.
    glm::vec3 slope{0.0f};    ///< The slope of that ground.
    float distance = 0.0f;    ///< How far the foot had to go when this was chosen.
    float path = 0.0f;        ///< The height of the straight way there from the last footprint, under the foot.
    float lead = 0.0f;        ///< How far the foot runs ahead of the animation, to pass the edge of a stair.
    bool on_edges = false;    ///< Whether the foot is longer than the treads there, and lies along their edges.
    bool rough = false;       ///< Whether the height of `point` is only a guess, as the ground there is uneven.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"chosen"}, self.chosen);
        visit({"expected", units::metres}, self.expected);
        visit({"point", units::metres}, self.point);
        visit({"slope", units::none, {-10.0f, 10.0f}}, self.slope);
        visit({"distance", units::metres}, self.distance);
        visit({"path", units::metres}, self.path);
        visit({"lead", units::metres}, self.lead);
        visit({"on_edges"}, self.on_edges);
        visit({"rough"}, self.rough);
    }
};

/// What is known of a knee. Angles are from straight.
struct KneeState {
    glm::vec3 hinge{0.0f};                ///< The axis about which it was last clearly bent, in the ankle's frame.
    float animated = 0.0f;                ///< Its bend in the animation.
    float bend = 0.0f;                    ///< Its bend as placed.
    float top_speed = 0.0f;               ///< The fastest that the animation has turned it lately.
    float swivel = 0.0f;                  ///< How far it is turned aside, to keep out of the ground.
    glm::quat shin = identity_rotation(); ///< The correction of the bone above the ankle.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"hinge", units::none, {-2.0f, 2.0f}}, self.hinge);
        visit({"animated", units::radians, {0.0f, 4.0f}}, self.animated);
        visit({"bend", units::radians, {0.0f, 4.0f}}, self.bend);
        visit({"top_speed", units::radians_per_second, {0.0f, max_magnitude}}, self.top_speed);
        visit({"swivel", units::radians, {-pi, pi}}, self.swivel);
        visit({"shin"}, self.shin);
    }
};

/// The state of one foot. A slope is a horizontal vector that points uphill and is as long as the gradient.
struct FootState {
    FootPhase phase = FootPhase::swinging;   ///< What the foot is doing.
    FootGround ground = FootGround::missing; ///< What it found below it.
    bool tracked = false; ///< Whether `hold` and `lift` are from the step before: not at first, nor after a teleport.
    Foothold hold{};      ///< The ground that it is over.
    float rise = 0.0f;    ///< The height of its ground above the animation's floor.
    float lift = 0.0f;    ///< The height of the animated sole above that floor.
    float landing_speed = 0.0f;     ///< The fastest that it has come down in this swing.
    SpringState<float> gap{};       ///< The height added to `rise`, which hides jumps in it and clears steps.
    SpringState<glm::vec3> slope{}; ///< The slope that the sole lies on.
    SpringState<glm::vec3> slip{};  ///< The horizontal offset from the animated foot.
    SpringState<float> twist{};     ///< Radians about up from the animated heading.
    std::uint32_t steps = 0;        ///< The number of plants so far.
    FootStride stride{};            ///< Its last stride.
    FootLanding landing{};          ///< Its next landing.
    KneeState knee{};               ///< Its knee.
    float wary = 0.0f;              ///< The seconds for which it still looks closely, having found uneven ground.
    glm::vec3 surface{0.0f};        ///< The slope of the ground itself, which on stairs is not that of the sole.
    glm::vec3 carried{0.0f};        ///< How far the body's lean has moved the animated foot, seen from above.
    /// The edges of the ground that a wide shoe rests on or nearly touches, from the origin and seen from above.
    FixedVector<glm::vec3, 2> edges{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"phase"}, self.phase);
        visit({"ground"}, self.ground);
        visit({"tracked"}, self.tracked);
        visit({"hold"}, self.hold);
        visit({"rise", units::metres}, self.rise);
        visit({"lift", units::metres}, self.lift);
        visit({"landing_speed", units::metres_per_second, {0.0f, max_magnitude}}, self.landing_speed);
        visit({"gap"}, self.gap);
        visit({"slope"}, self.slope);
        visit({"slip"}, self.slip);
        visit({"twist"}, self.twist);
        visit({"steps"}, self.steps);
        visit({"stride"}, self.stride);
        visit({"landing"}, self.landing);
        visit({"knee"}, self.knee);
        visit({"wary", units::seconds, {0.0f, 10.0f}}, self.wary);
        visit({"surface", units::none, {-10.0f, 10.0f}}, self.surface);
        visit({"carried", units::metres}, self.carried);
        visit({"edges", units::metres}, self.edges);
    }
};

/// The state of the body.
struct PelvisState {
    SpringState<float> offset{};    ///< Its offset along up.
    SpringState<glm::vec3> slope{}; ///< The slope that it leans to.
    glm::vec3 ground_slope{0.0f};   ///< The slope under its feet, which `slope` follows.
    SpringState<float> turn{};      ///< Radians about up by which two legs are turned towards the travel.
    SpringState<glm::vec3> hill{};  ///< The slope under two legs, smoothed over several steps.
    float lean = 0.0f;              ///< The fraction of that slope which their body has lately needed to take.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"offset"}, self.offset);
        visit({"slope"}, self.slope);
        visit({"ground_slope", units::none, {-10.0f, 10.0f}}, self.ground_slope);
        visit({"turn"}, self.turn);
        visit({"hill"}, self.hill);
        visit({"lean", units::none, {0.0f, 1.0f}}, self.lean);
    }
};

/// The whole state of `Feet`.
struct FeetState {
    glm::vec3 origin{0.0f};                  ///< The origin of the last input.
    FixedVector<FootState, max_legs> feet{}; ///< The feet, in the order of the input's legs.
    PelvisState pelvis{};                    ///< The body.
    SpringState<glm::vec3> velocity{};       ///< The origin's horizontal velocity over the ground, smoothed.
    /// The ramp that stairs are smoothed to: its height above the origin in legs, and its gradient along the travel.
    SpringState<float> ramp{};
    SpringState<float> climb{};                         ///< The same for the whole of the climb, slopes included.
    FixedVector<SpringState<float>, max_hands> hands{}; ///< How far each hand is raised.
    /// The origin's horizontal move over the ground since it last stood still or walked briskly, up to two legs long.
    glm::vec3 creep{0.0f};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"origin", units::metres}, self.origin);
        visit({"feet"}, self.feet);
        visit({"pelvis"}, self.pelvis);
        visit({"velocity"}, self.velocity);
        visit({"ramp"}, self.ramp);
        visit({"climb"}, self.climb);
        visit({"hands"}, self.hands);
        visit({"creep", units::metres}, self.creep);
    }
};

} // namespace whipcord
