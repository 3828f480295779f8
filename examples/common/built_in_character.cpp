#include "common/canvas.hpp"
#include "common/character.hpp"
#include "common/skeleton.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace common {

Character built_in_character() {
    Character figure;
    figure.name = "the built-in figure";
    figure.parents = {-1};
    figure.names = {"(model)"};
    figure.rest = {{}};
    for (const Joint joint : all_joints()) {
        const bool is_root = joint == Joint::pelvis;
        const glm::vec3& position = t_pose()[joint].position;
        figure.bones.push_back({figure.parents.size(), glm::translate(glm::mat4(1.0f), -position)});
        figure.parents.push_back(is_root ? 0 : 1 + static_cast<int>(parent_of(joint)));
        figure.names.emplace_back(name_of(joint));
        figure.rest.push_back({is_root ? position : position - t_pose()[parent_of(joint)].position});
    }
    for (const MannequinPiece& piece : mannequin_pieces(t_pose(), {226, 238, 255})) {
        for (const Face& face : faces_of(piece.capsule, piece.colour)) {
            const auto first = static_cast<std::uint32_t>(figure.vertices.size());
            figure.triangles.push_back({first, first + 1, first + 2});
            figure.colours.push_back(face.colour);
            for (std::size_t i = 0; i < face.corners.size(); ++i) {
                figure.vertices.push_back(
                    {face.corners[i], face.normals[i], {static_cast<std::uint32_t>(piece.joint)}, {1.0f}});
            }
        }
    }
    figure.parts = {{"body", 0, figure.vertices.size(), 0, figure.triangles.size()}};
    return figure;
}

} // namespace common
