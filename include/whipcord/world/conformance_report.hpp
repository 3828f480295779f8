// What the conformance check found wrong with a host's CollisionQuery.
#pragma once

#include "../core/error.hpp"
#include "../core/text.hpp"

#include <cstdint>
#include <vector>

namespace whipcord {

/// Says what kind of mistake an adapter makes.
enum class ConformanceFaultKind : std::uint8_t {
    missed_hit,       ///< A cast misses what it should hit.
    false_hit,        ///< A cast hits what is out of its reach.
    not_nearest,      ///< A cast returns a hit that is not the first.
    wrong_fraction,   ///< A hit's fraction is wrong.
    ignored_radius,   ///< A sphere is cast as a ray.
    centre_for_point, ///< A hit's point is the sphere's centre.
    wrong_point,      ///< A hit's point is not where the surface is touched.
    flipped_normal,   ///< A hit's normal points into the surface.
    non_unit_normal,  ///< A hit's normal does not have length 1.
    wrong_normal,     ///< A hit's normal is not the surface's.
    wrong_units,      ///< A value is in other units.
    wrong_collider,   ///< The body, part, owner, layers, tag or solidity is wrong.
    ignored_filter,   ///< A query does not obey its filter.
    late_filter,      ///< A rejected collider hides what is behind it.
    missed_overlap,   ///< An overlap leaves out a part.
    false_overlap,    ///< An overlap visits a part that it does not touch.
    repeated_overlap, ///< An overlap visits a part twice.
    ignored_stop,     ///< An overlap goes on after `Visit::stop`.
    wrong_shape,      ///< An overlap's shape or pose is wrong.
    missing_body,     ///< `body` finds nothing for a part that is there.
    wrong_body_state, ///< `body` gives a wrong pose, velocity, mass or inertia.
    dead_body,        ///< A removed body still answers.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(ConformanceFaultKind kind) {
    return detail::enumerator_name(kind, {"missed_hit",       "false_hit",        "not_nearest",    "wrong_fraction",
                                          "ignored_radius",   "centre_for_point", "wrong_point",    "flipped_normal",
                                          "non_unit_normal",  "wrong_normal",     "wrong_units",    "wrong_collider",
                                          "ignored_filter",   "late_filter",      "missed_overlap", "false_overlap",
                                          "repeated_overlap", "ignored_stop",     "wrong_shape",    "missing_body",
                                          "wrong_body_state", "dead_body"});
}

/// One mistake of an adapter.
struct ConformanceFault {
    ConformanceFaultKind kind{}; ///< Its kind.

    /// One line, such as "cast, a ray at the box: the normal is flipped: it must point out of the surface".
    Text<256> message{};
};

/// The result of a conformance check.
struct ConformanceReport {
    Error error;                            ///< Why the scene could not be checked, such as a body with no id.
    std::vector<ConformanceFault> faults{}; ///< Each mistake once, where it was first seen.

    /// Tells whether the check ran and found no mistake.
    [[nodiscard]] bool passed() const { return !error && faults.empty(); }
};

} // namespace whipcord
