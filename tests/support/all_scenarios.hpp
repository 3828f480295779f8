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

template <class Scenario> struct Kind {
    using Type = Scenario;
    const char* module;
};

/// Calls `visit(Kind<Scenario>)` for each.
template <class Visitor> void for_each_scenario(Visitor visit) {
    visit(Kind<scenarios::GrappleScenario>{"grapple"});
    visit(Kind<scenarios::WrappingScenario>{"grapple"});
    visit(Kind<scenarios::TetherScenario>{"grapple"});
    visit(Kind<scenarios::ZipLineScenario>{"grapple"});
    visit(Kind<scenarios::SlackRopeScenario>{"grapple"});
    visit(Kind<scenarios::BridgeScenario>{"bridge"});
    visit(Kind<scenarios::BridgeSetPieceScenario>{"bridge"});
    visit(Kind<scenarios::TwoBoneScenario>{"ik"});
    visit(Kind<scenarios::AimScenario>{"ik"});
    visit(Kind<scenarios::IkChainScenario>{"ik"});
    visit(Kind<scenarios::FeetScenario>{"ik"});
    visit(Kind<scenarios::BladeScenario>{"blade"});
    visit(Kind<scenarios::CrowdScenario>{"blade"});
    visit(Kind<scenarios::VrBodyScenario>{"vr"});
    visit(Kind<scenarios::VrLearnedBodyScenario>{"vr"});
    visit(Kind<scenarios::VrHandsScenario>{"vr"});
    visit(Kind<scenarios::VrClimbScenario>{"vr"});
}

} // namespace support
