// Triangles for the things that several scenes show: people and ropes.
#pragma once

#include "playground/mesh.hpp"
#include "tour/body.hpp"

namespace playground {

struct Outfit {
    Paint coat;
    Paint trousers;
    Paint leather;
    Paint skin;
    Paint pack;
    Paint scarf;
};

inline constexpr Outfit adventurer{{0xd23a2c}, {0x33415e}, {0x4a3022}, {0xe2ac86}, {0x8a6a44, Surface::rock},
                                   {0xefe6d2}};
inline constexpr Outfit statue{{0xb9c0cc}, {0xb9c0cc}, {0x8d94a1}, {0xb9c0cc}, {0x8d94a1}, {0xb9c0cc}};
inline constexpr Paint steel{0xc4ccd6, Surface::metal};
inline constexpr Paint brass{0xd9a441, Surface::metal};

void add_figure(Mesh& mesh, const common::HumanPose& pose, const Outfit& outfit);

/// Whether it is the figure that needs no file.
bool is_built_in(const tour::Body& body);

/// A user's character has its own skin and colours. The built-in one wears the outfit.
void add_character(Mesh& mesh, const tour::Body& body, const tour::LocalPose& joints,
                   const whipcord::JointTransform& root, const Outfit& outfit);

void add_rope(Mesh& mesh, whipcord::Span<const glm::vec3> points, float radius, Paint paint);

} // namespace playground
