// The solver behind WhipcordGrapple3D.
#include "classes.hpp"
#include "query.hpp"
#include "settings.hpp"

#include <whipcord/grapple/basic_grapple.hpp>
#include <whipcord/grapple/curve.hpp>
#include <whipcord/grapple/latch.hpp>
#include <whipcord/grapple/slack_rope.hpp>
#include <whipcord/grapple/tube.hpp>
#include <whipcord/grapple/wrapping.hpp>

#include <variant>

namespace whipcord_godot {
namespace {

using HookSettings = wc::WrappingGrappleSettings;

template <class Hook> struct Rope {
    Hook hook;
    typename Hook::State previous{}; ///< For drawing between two ticks.
};

void push(const wc::GrappleReaction& reaction) {
    const gd::Object body = node_of(reaction.body);
    if (body.is("RigidBody3D") || body.is("PhysicalBone3D")) {
        body.call("apply_impulse", reaction.impulse, reaction.point - body["global_position"].as<glm::vec3>());
    }
}

class GrappleSolver : public gd::Instance {
public:
    /// A change of `wraps` lets go of the rope.
    std::string configure(const gd::Object& resource, bool wraps) {
        const auto settings = settings_from(resource, HookSettings::recommended());
        if (const wc::Error error = validate(settings)) {
            return message_of(error);
        }
        if (wraps != std::holds_alternative<Rope<wc::WrappingGrapple>>(rope_)) {
            rope_ = wraps ? Ropes(Rope<wc::WrappingGrapple>{}) : Ropes();
        }
        return message_of(std::visit([&](auto& rope) { return rope.hook.configure(settings); }, rope_));
    }

    /// Records the controls. No press is lost, however many frames there are to a tick.
    std::string record(bool held, const glm::vec3& eye, const glm::vec3& aim, float right, float forward, float reel,
                       bool zip) {
        const wc::GrappleButton button = held ? wc::GrappleButton::held : wc::GrappleButton::up;
        return message_of(latch_.record({button, eye, aim, right, forward, reel, zip}));
    }

    gd::Dictionary step(const gd::Object& body, const glm::vec3& centre, const glm::vec3& acceleration, float mass,
                        std::uint32_t layers, float dt) {
        const wc::GrappleInput input{
            {centre, body["velocity"].as<glm::vec3>(), acceleration, mass, filter_for(body, layers)}, latch_.take()};
        const wc::GrappleOutput out = std::visit(
            [&](auto& rope) {
                rope.previous = rope.hook.state();
                return rope.hook.step(query_.in_world_of(body), input, dt);
            },
            rope_);
        push(out.reaction);
        const auto* wrapping = std::get_if<Rope<wc::WrappingGrapple>>(&rope_);
        if (wrapping != nullptr && wrapping->hook.settings().wrap.push_bodies) {
            for (const wc::GrappleReaction& reaction : rope_pushes(wrapping->hook, out)) {
                push(reaction);
            }
        }
        const gd::Array events;
        for (const wc::GrappleEvent& event : out.events) {
            events.push_back(gd::Dictionary{{"kind", name_of(event.kind)},
                                            {"reason", name_of(event.reason)},
                                            {"point", event.point},
                                            {"collider", node_of(event.body)}});
        }
        return {{"error", message_of(out.error)},
                {"velocity_change", out.velocity_change},
                {"tension", out.tension},
                {"events", events}};
    }

    gd::Dictionary preview(const gd::Object& body, const glm::vec3& centre, const glm::vec3& eye, const glm::vec3& aim,
                           std::uint32_t layers) {
        wc::GrappleInput input{{centre}, {wc::GrappleButton::pressed, eye, aim}};
        input.player.filter = filter_for(body, layers);
        const wc::GrapplePreview shot =
            std::visit([&](auto& rope) { return rope.hook.preview(query_.in_world_of(body), input); }, rope_);
        return {{"error", message_of(shot.error)}, {"attaches", shot.attaches()},
                {"reason", name_of(shot.reason)},  {"point", shot.point},
                {"normal", shot.normal},           {"collider", node_of(shot.collider.body)}};
    }

    [[nodiscard]] bool is_on_rope() const {
        return std::visit([](const auto& rope) { return on_rope(rope.hook.phase()); }, rope_);
    }

    void notify_teleport() {
        std::visit([](auto& rope) { rope.hook.notify_teleport(); }, rope_);
        slack_.notify_teleport();
    }

    /// Moves the drawn rope on by a frame, and returns its mesh in the world. It is empty if there is no rope to show.
    gd::Array draw(const gd::Object& body, const glm::vec3& hand, float radius, std::uint32_t layers, float fraction,
                   float dt) {
        std::array<glm::vec3, 24 + wc::max_rope_bends> whip{};
        wc::Span<const glm::vec3> points;
        if (is_on_rope()) {
            const wc::TautRope path = std::visit([&](const auto& rope) { return taut_rope(rope.hook, hand); }, rope_);
            const bool laid = !slack_.step(query_.in_world_of(body), {path, filter_for(body, layers)}, dt).error;
            points = laid ? slack_.points() : points;
        } else {
            slack_.clear();
            const auto lay = [&](const auto& rope) {
                return rope_points(rope.hook, rope.previous, fraction, hand, whip);
            };
            points = {whip.data(), std::visit(lay, rope_).count};
        }
        const wc::TubeSettings tube{{}, radius};
        const wc::TubeSize size = wc::tube_size(points.size(), tube.sides);
        if (size.vertices == 0) {
            return {};
        }
        std::vector<glm::vec3> positions(size.vertices);
        std::vector<glm::vec3> normals(size.vertices);
        std::vector<std::uint32_t> indices(size.indices);
        if (wc::write_tube(points, tube, {view_of(positions), view_of(normals), {}, indices}).error) {
            return {};
        }
        return surface_of(gd::Variant::packed(positions), gd::Variant::packed(normals), indices);
    }

private:
    using Ropes = std::variant<Rope<wc::Grapple>, Rope<wc::WrappingGrapple>>;

    Ropes rope_;
    wc::SlackRope slack_;
    wc::GrappleLatch latch_;
    GodotQuery query_;
};

} // namespace

void register_grapple() {
    gd::Class::of<SettingsResource<HookSettings, HookSettings::recommended>>("WhipcordGrappleSettings", "Resource");
    gd::Class::of<GrappleSolver>("WhipcordGrappleSolver")
        .method("configure", &GrappleSolver::configure, {"settings", "wraps"})
        .method("record", &GrappleSolver::record, {"held", "eye", "aim", "right", "forward", "reel", "zip"})
        .method("step", &GrappleSolver::step, {"body", "centre", "acceleration", "mass", "layers", "delta"})
        .method("preview", &GrappleSolver::preview, {"body", "centre", "eye", "aim", "layers"})
        .method("is_on_rope", &GrappleSolver::is_on_rope)
        .method("notify_teleport", &GrappleSolver::notify_teleport)
        .method("draw", &GrappleSolver::draw, {"body", "hand", "radius", "layers", "fraction", "delta"});
}

} // namespace whipcord_godot
