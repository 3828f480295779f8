// The adapter that the Jolt examples use. To supply your own owners, layers and tags, derive from it here.
#pragma once

#include <whipcord/adapters/jolt.hpp>

namespace hosts::jolt {

using Query = whipcord::JoltQuery;
using whipcord::from_jolt;
using whipcord::to_jolt;

} // namespace hosts::jolt
