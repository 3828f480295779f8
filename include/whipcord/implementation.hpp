// The definitions of the compiled mode. Include this in exactly one file of a game that defines WHIPCORD_COMPILED.
#pragma once

#ifndef WHIPCORD_COMPILED
#error "Define WHIPCORD_COMPILED in every file that includes Whipcord, or leave out implementation.hpp."
#endif

#include "core/compiled.hpp"
