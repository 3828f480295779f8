// The list of scenes, which the keys, the panels and the command line all read.
#pragma once

#include "playground/exhibit.hpp"

#include <memory>

namespace playground {

struct Scene {
    const char* name;
    const char* title;
    const char* advice;
    const char* first_tab;
    Orbit orbit;                                                      ///< Where the camera starts.
    std::unique_ptr<Exhibit> (*make_exhibit)(const Venue&) = nullptr; ///< Null on the course.
};

/// The first four are the tour's stages, and one leads on to the next.
whipcord::Span<const Scene> course_scenes();

/// The one scene of a user's level.
whipcord::Span<const Scene> level_scenes();

std::unique_ptr<Exhibit> make_vr_body(const Venue& venue);
std::unique_ptr<Exhibit> make_vr_hands(const Venue& venue);
std::unique_ptr<Exhibit> make_ships(const Venue& venue);
std::unique_ptr<Exhibit> make_ropes(const Venue& venue);
std::unique_ptr<Exhibit> make_watchers(const Venue& venue);

} // namespace playground
