// Compiles the library once, for the compiled mode. Define WHIPCORD_COMPILED for the whole game, and include this in
// exactly one of its files. CMake's target whipcord::compiled does both. A module whose folder is missing is left out.
#pragma once

#ifndef WHIPCORD_COMPILED
#error "Define WHIPCORD_COMPILED for every file of the game, or leave out whipcord/implementation.hpp"
#endif

#include "core/detail/particle_chain_inl.hpp"
#include "core/detail/rig/clip_analysis_inl.hpp"
#include "core/detail/rig/rig_finder_inl.hpp"
#include "core/detail/skeleton/skeleton_inl.hpp"

#if __has_include("blade.hpp")
#include "blade/detail/binding/hurtbox_binding_inl.hpp"
#include "blade/detail/binding/weapon_binding_inl.hpp"
#include "blade/detail/blade_inl.hpp"
#include "blade/detail/crowd/crowd_inl.hpp"
#include "blade/detail/sweep/clash_inl.hpp"
#include "blade/detail/sweep/hurtbox_inl.hpp"
#include "blade/detail/trail/trail_inl.hpp"
#include "blade/detail/trail/trail_mesh_inl.hpp"
#endif

#if __has_include("bridge.hpp")
#include "bridge/detail/bridge_inl.hpp"
#include "bridge/detail/draw_inl.hpp"
#include "bridge/detail/ends_inl.hpp"
#include "bridge/detail/geometry_inl.hpp"
#include "bridge/detail/landing_inl.hpp"
#include "bridge/detail/mesh_inl.hpp"
#include "bridge/detail/props_inl.hpp"
#include "bridge/detail/query_inl.hpp"
#include "bridge/detail/settings_inl.hpp"
#include "bridge/detail/shader_inl.hpp"
#endif

#if __has_include("grapple.hpp")
#include "grapple/detail/curve/curve_inl.hpp"
#include "grapple/detail/curve/rope_cut_inl.hpp"
#include "grapple/detail/hook/grapple_inl.hpp"
#include "grapple/detail/hook/ledge_inl.hpp"
#include "grapple/detail/hook/settings_inl.hpp"
#include "grapple/detail/slack/slack_rope_inl.hpp"
#include "grapple/detail/slack/tube_inl.hpp"
#include "grapple/detail/tether/tether_inl.hpp"
#include "grapple/detail/tether/zip_line_inl.hpp"
#include "grapple/detail/wrap/route_rope_inl.hpp"
#include "grapple/detail/wrap/wrapping_inl.hpp"
#endif

#if __has_include("ik.hpp")
#include "ik/detail/aim/aim_inl.hpp"
#include "ik/detail/batch/batch_inl.hpp"
#include "ik/detail/binding/aim_binding_inl.hpp"
#include "ik/detail/binding/chain_binding_inl.hpp"
#include "ik/detail/binding/limb_binding_inl.hpp"
#include "ik/detail/chain/chain_inl.hpp"
#include "ik/detail/feet/bind_inl.hpp"
#include "ik/detail/feet/bound_step_inl.hpp"
#include "ik/detail/feet/feet_inl.hpp"
#include "ik/detail/two_bone/two_bone_inl.hpp"
#endif

#if __has_include("vr.hpp")
#include "vr/detail/avatar/bind_inl.hpp"
#include "vr/detail/avatar/pose_inl.hpp"
#include "vr/detail/body/body_inl.hpp"
#include "vr/detail/body/settings_inl.hpp"
#include "vr/detail/body/state_inl.hpp"
#include "vr/detail/hands/hands_inl.hpp"
#include "vr/detail/hands/hands_settings_inl.hpp"
#include "vr/detail/hands/hands_state_inl.hpp"
#include "vr/detail/learned/learned_body_inl.hpp"
#include "vr/detail/tools/breakable_inl.hpp"
#include "vr/detail/tools/drill_inl.hpp"
#include "vr/detail/tools/shatter_inl.hpp"
#include "vr/detail/tools/snap_inl.hpp"
#endif

#if __has_include("world.hpp")
#include "world/detail/conformance/conformance_inl.hpp"
#include "world/detail/query/world_inl.hpp"
#endif
