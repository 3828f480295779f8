// Lets a script build the conformance scene out of nodes, and check the adapter on it.
#include "classes.hpp"
#include "query.hpp"

#include <whipcord/world/conformance.hpp>

namespace whipcord_godot {
namespace {

gd::Array lines_of(const wc::ConformanceReport& report) {
    gd::Array lines;
    if (report.error) {
        lines.push_back(message_of(report.error));
    }
    for (const wc::ConformanceFault& fault : report.faults) {
        lines.push_back(fault.message.c_str());
    }
    return lines;
}

class Conformance : public gd::Instance {
public:
    /// Describes the bodies to create.
    [[nodiscard]] gd::Array bodies() const {
        gd::Array list;
        for (const wc::ConformanceBody& body : scene_.bodies) {
            const gd::Array parts;
            for (const wc::ConformancePart& part : body.parts) {
                parts.push_back(gd::Dictionary{{"kind", name_of(part.shape.kind)},
                                               {"half_extents", part.shape.half_extents},
                                               {"radius", part.shape.radius},
                                               {"transform", transform_of(part.pose)}});
            }
            std::vector<glm::vec3> faces;
            for (const wc::Triangle& triangle : body.triangles) {
                faces.insert(faces.end(), {triangle.c, triangle.b, triangle.a});
            }
            list.push_back(gd::Dictionary{{"transform", transform_of(body.pose)},
                                          {"parts", parts},
                                          {"faces", gd::Variant::packed(faces)},
                                          {"owned", body.owner != wc::OwnerId::none},
                                          {"layers", body.layers},
                                          {"solidity", name_of(body.solidity)},
                                          {"motion", name_of(body.motion)},
                                          {"velocity", body.velocity},
                                          {"angular_velocity", body.angular_velocity},
                                          {"mass", body.mass}});
        }
        return list;
    }

    void advance(float dt) { scene_.advance(dt); }

    /// Returns each fault. `nodes` are in the order of `bodies`, and `owner` owns those that are owned.
    gd::Array check(const gd::Array& nodes, const gd::Object& owner) {
        int index = 0;
        for (wc::ConformanceBody& body : scene_.bodies) {
            body.id = wc::BodyId{gd::Object(nodes[index++]).id()};
            body.owner = body.owner != wc::OwnerId::none ? wc::OwnerId{owner.id()} : body.owner;
            for (wc::ConformancePart& part : body.parts) {
                part.tag = 0; // Godot's shapes have no tags.
            }
        }
        return lines_of(check_conformance(query_.in_world_of(owner), scene_));
    }

    gd::Array check_after_removal(const gd::Object& owner) {
        return lines_of(check_conformance_after_removal(query_.in_world_of(owner), scene_));
    }

private:
    wc::ConformanceScene scene_;
    GodotQuery query_;
};

} // namespace

void register_conformance() {
    gd::Class::of<Conformance>("WhipcordConformance")
        .method("bodies", &Conformance::bodies)
        .method("advance", &Conformance::advance, {"delta"})
        .method("check", &Conformance::check, {"nodes", "owner"})
        .method("check_after_removal", &Conformance::check_after_removal, {"owner"});
}

} // namespace whipcord_godot
