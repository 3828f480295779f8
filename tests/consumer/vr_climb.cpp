#include <whipcord/vr.hpp>
#include <whipcord/world.hpp>

bool use_vr_climb() {
    using namespace whipcord;
    World world;
    const BodyId wall = world.add(Shape::box({5.0f, 5.0f, 0.5f}), {{0.0f, 0.0f, -1.0f}}).body;
    VrHandsSettings settings = VrHandsSettings::solid_hands({});
    settings.solid.snag_distance = 0.3f;
    settings.climb.fling_scale = 1.5f;
    VrHands hands;
    const bool good = !hands.configure(settings);

    VrHandsInput input;
    input.poses.head.pose.position = {0.0f, 1.6f, 0.0f};
    input.poses.hands.right.pose.position = {0.2f, 1.4f, -0.6f};
    input.hands.right.squeeze = 1.0f;
    input.pose_time = static_cast<double>(vr_pose_time_range.low) + 1.0;
    input.time_scale = 0.5f;
    input.wall_layers = input.climb_layers = all_layers;
    const VrHandsOutput out = hands.step(world, input, 0.01f);
    const VrWallContact& contact = out.hands.right.contact;
    const VrClimbOutput& climb = out.climb;
    const VrHeadOutput& head = out.head;
    return good && contact.collider.body == wall && contact.depth > 0.1f && out.hands.right.climbing_on.body == wall &&
           climb.phase == VrClimbPhase::holding && *name_of(climb.phase) != '\0' && length(climb.shift) < 1e-3f &&
           length(climb.velocity) < 0.1f && head.fade == 0.0f && out.casts <= max_vr_hands_casts &&
           length(climb.turn.position) < 1e-3f && out.hands.right.curl == 0.0f && out.events.size() == 1 &&
           out.events[0].kind == VrHandsEventKind::took_hold;
}
