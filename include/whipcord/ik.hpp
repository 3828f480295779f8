// Inverse kinematics. The SIMD batch is apart, in ik/batch.hpp, because the intrinsics are slow to compile.
#pragma once

#include "ik/end_rotation.hpp"
#include "ik/feet.hpp"
#include "ik/feet_binding.hpp"
#include "ik/foot_placement.hpp"
#include "ik/local_rotation.hpp"
#include "ik/two_bone.hpp"
