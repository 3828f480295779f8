// VR from three poses: a whole body, and hands that grab, strike and use tools. It depends on no VR runtime.
#pragma once

#include "vr/avatar.hpp"
#include "vr/body.hpp"
#include "vr/breakable.hpp"
#include "vr/climb.hpp"
#include "vr/cover.hpp"
#include "vr/drill.hpp"
#include "vr/hands.hpp"
#include "vr/screw.hpp"
#include "vr/shatter.hpp"
#include "vr/snap.hpp"
#include "vr/solid_hands.hpp"
#include "vr/tracking.hpp"
