// The thresholds of wrapping, with the reason for each. Lengths are multiples of the settings, so they scale with them.
#pragma once

namespace whipcord::detail::wrap_limits {

// Bending round a surface.

/// The sine of the steepest angle at which a span may meet a surface and be bent there. Steeper, it has gone in deep.
inline constexpr float steepest_graze = 0.7f;
/// In margins: how far behind a surface a span may seem to have come from, by the error of the host's normals.
inline constexpr float wrong_side = 0.1f;
/// In margins or strides, whichever is less: a blocked stride is halved down to this, which leaves a bend room to fit.
inline constexpr float least_stride = 0.125f;
/// The factor by which a halved stride grows again. Doubling would meet the same obstacle on every second cast.
inline constexpr float stride_growth = 1.25f;

// The rope's start and end.

/// In margins: the start's height above `radius`. Under half, so that it lies below any bend on the same surface.
inline constexpr float start_lift = 0.45f;
/// In clearances: the deepest that an anchor may be buried. That is 1.3 m with the default settings.
inline constexpr float deepest_anchor = 32.0f;
/// In clearances: a player's centre that is deeper than this in a surface has gone through it.
inline constexpr float deepest_player = 2.0f;
/// The number of surfaces that the rope's end steps round in one step. Three meet in a corner.
inline constexpr int most_detours = 2;

// Bodies that move into the rope.

/// In strides: the furthest that a body is traced back, which keeps a wild velocity from using up the casts.
inline constexpr float longest_body_move = 16.0f;
/// In margins: a shorter move of a body is rounding, and has no direction.
inline constexpr float least_body_move = 0.01f;
/// The sine of the narrowest wedge that the rope is squeezed out of in one move. A narrower one takes several.
inline constexpr float narrowest_wedge = 0.2f;
/// The number of surfaces that a pushed bend is steered along. Three meet in a corner.
inline constexpr int most_deflections = 3;
/// The number of shoves that may clear one span. After that the rope counts as crushed.
inline constexpr int most_shoves = 6;

// Sliding.

/// In clearances: how far below a bend its surface is looked for.
inline constexpr float support_reach = 2.0f;
/// In clearances: how far along each span an edge is felt from. Any further, and another surface may be met.
inline constexpr float edge_reach = 3.0f;
/// Two normals that differ by less than this are one flat surface, since sphere casts err by about a degree.
inline constexpr float least_crease = 0.03f;
/// A normal that leans along the measured edge by less than this is still on that edge.
inline constexpr float same_edge = 0.02f;
/// In strides: how far a bend slides before its surface is measured again. The edge may have ended.
inline constexpr float measure_again = 2.5f;
/// In margins: a bend that holds the rope out by less is removed. A new one is a whole margin deep, so none flickers.
inline constexpr float idle_depth = 0.6f;
/// In margins: the rope is tight once no bend is further than this from its best place.
inline constexpr float tight_within = 0.25f;
/// In margins: a smaller slide is not worth the casts that would confirm it.
inline constexpr float least_slide = 0.05f;
/// In margins: a shorter span is weighted as if it were this long, so that it cannot lock its two bends together.
inline constexpr float shortest_span = 0.1f;
/// The passes of the solver for the shortest path in each round. The next round goes on from there.
inline constexpr int slide_passes = 4;

// The rope's length.

/// The most of its path that a rope may give, so that some of it is always left to swing on.
inline constexpr float most_give = 0.5f;
/// The fraction of the player's travel by which a rope takes back what it gave. It is too little to be felt.
inline constexpr float take_up_rate = 0.05f;

} // namespace whipcord::detail::wrap_limits
