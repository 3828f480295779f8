// What never moves: the course, and the lake that it stands in.
#pragma once

#include "playground/mesh.hpp"
#include "tour/course.hpp"

#include <vector>

namespace playground {

/// The middle of the floor that the VR body performs on.
inline const glm::vec3 vr_floor(40.0f, 2.0f, 42.0f);

/// The same for the two ends of the zip line, and for the yard where things aim at the player.
inline const glm::vec3 high_floor(0.0f, 6.0f, 105.0f);
inline const glm::vec3 low_floor(40.0f, -3.0f, 105.0f);
inline const glm::vec3 aim_floor(-90.0f, 2.0f, 0.0f);

/// Stacks of rock beside the course. They are solid, so the hook holds on them.
std::vector<tour::Solid> make_stacks();

Mesh make_scenery(const tour::Course& course);

/// Both sides of each triangle, as the mechanics meet both.
Mesh make_level(const hosts::BodyMesh& level);

Paint paint_of(tour::Material material);

} // namespace playground
