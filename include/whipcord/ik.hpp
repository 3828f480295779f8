// Inverse kinematics. The SIMD batch is apart, in ik/batch.hpp, because the intrinsics are slow to compile.
#pragma once

#include "ik/aim.hpp"
#include "ik/aim_binding.hpp"
#include "ik/chain.hpp"
#include "ik/chain_binding.hpp"
#include "ik/end_rotation.hpp"
#include "ik/feet.hpp"
#include "ik/feet_binding.hpp"
#include "ik/foot_placement.hpp"
#include "ik/limb_binding.hpp"
#include "ik/local_rotation.hpp"
#include "ik/two_bone.hpp"
