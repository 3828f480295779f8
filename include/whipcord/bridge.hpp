// The rope bridge: it sags, sways carries its riders, and can break.
#pragma once

#include "bridge/bridge.hpp"
#include "bridge/draw.hpp"
#include "bridge/geometry.hpp"
#include "bridge/landing.hpp"
#include "bridge/mesh.hpp"
#include "bridge/props.hpp"
#include "bridge/query.hpp"
#include "bridge/shader.hpp"
