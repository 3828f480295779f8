// The grappling hook: a swing that keeps its energy at any tick rate.
#pragma once

#include "grapple/basic_grapple.hpp"
#include "grapple/curve.hpp"
#include "grapple/draw.hpp"
#include "grapple/latch.hpp"
#include "grapple/ledge.hpp"
#include "grapple/predict.hpp"
#include "grapple/rope_cut.hpp"
#include "grapple/slack_rope.hpp"
#include "grapple/tether.hpp"
#include "grapple/tube.hpp"
#include "grapple/wrapping.hpp"
#include "grapple/zip_line.hpp"
