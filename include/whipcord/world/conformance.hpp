// Checks a host's CollisionQuery against its contract. It needs no test framework:
//
//     whipcord::ConformanceScene scene(space);
//     for (auto& body : scene.bodies) body.id = create_in_engine(body);
//     print(whipcord::check_conformance(query, scene));
//     for (auto& body : scene.bodies) destroy_in_engine(body.id);
//     print(whipcord::check_conformance_after_removal(query, scene));
//
// It allows 1 cm and 3 degrees, and asks nothing that the contract leaves open.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "conformance_report.hpp"
#include "conformance_scene.hpp"
#include "world.hpp"

namespace whipcord {

/// Checks every part of the contract. Call it once each body of the scene is in the engine and has its `id`.
WHIPCORD_INLINE ConformanceReport check_conformance(const CollisionQuery& host, const ConformanceScene& scene);

/// Checks that removed bodies are gone. Call it with the same scene, after removing each body as the game would.
WHIPCORD_INLINE ConformanceReport check_conformance_after_removal(const CollisionQuery& host,
                                                                  const ConformanceScene& scene);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/conformance/conformance_inl.hpp"
#endif
