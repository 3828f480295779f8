// The library's version. CMake reads it from here.
/// \file
#pragma once

/// The first number of the version.
#define WHIPCORD_VERSION_MAJOR 1
/// The second number of the version, which rises when features are added.
#define WHIPCORD_VERSION_MINOR 3
/// The third number of the version, which rises when only faults are mended.
#define WHIPCORD_VERSION_PATCH 0

/// One number for `#if`: 1.2.3 is 10203.
#define WHIPCORD_VERSION (WHIPCORD_VERSION_MAJOR * 10000 + WHIPCORD_VERSION_MINOR * 100 + WHIPCORD_VERSION_PATCH)

/// Holds everything in the library.
namespace whipcord {}
