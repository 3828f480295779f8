// Every mechanic's scenario, for the proofs that cover the whole library.
#pragma once

#include "blade/blade_scenario.hpp"
#include "blade/crowd_scenario.hpp"
#include "bridge/bridge_scenario.hpp"
#include "bridge/set_piece_scenario.hpp"
#include "grapple/grapple_scenario.hpp"
#include "grapple/wrap_scenario.hpp"
#include "ik/aim_scenario.hpp"
#include "ik/feet_scenario.hpp"
#include "ik/two_bone_scenario.hpp"
#include "rope/rope_scenarios.hpp"
#include "vr/body_scenario.hpp"
#include "vr/hands_climb_scenario.hpp"
#include "vr/hands_scenario.hpp"

namespace support {

template <class Scenario> struct Kind { using Type = Scenario; };

/// Calls `visit(Kind<Scenario>())` for each.
template <class Visitor> void for_each_scenario(Visitor visit) {
    visit(Kind<scenarios::GrappleScenario>());
    visit(Kind<scenarios::WrappingScenario>());
    visit(Kind<scenarios::BridgeScenario>());
    visit(Kind<scenarios::TwoBoneScenario>());
    visit(Kind<scenarios::AimScenario>());
    visit(Kind<scenarios::IkChainScenario>());
    visit(Kind<scenarios::FeetScenario>());
    visit(Kind<scenarios::BladeScenario>());
    visit(Kind<scenarios::CrowdScenario>());
    visit(Kind<scenarios::VrBodyScenario>());
    visit(Kind<scenarios::VrHandsScenario>());
    visit(Kind<scenarios::BridgeSetPieceScenario>());
    visit(Kind<scenarios::TetherScenario>());
    visit(Kind<scenarios::ZipLineScenario>());
    visit(Kind<scenarios::SlackRopeScenario>());
    visit(Kind<scenarios::VrLearnedBodyScenario>());
    visit(Kind<scenarios::VrClimbScenario>());
}

} // namespace support
