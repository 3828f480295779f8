// The short names that Unreal Engine defines as macros. Each expands to something that cannot compile.
#pragma once

#include "standard_headers.hpp"

#define check(...) @
#define checkf(...) @
#define verify(...) @
#define verifyf(...) @
#define ensure(...) @
#define unimplemented(...) @
#define TEXT(...) @
#define PI @
#define HALF_PI @
#define DELTA @
#define SMALL_NUMBER @
#define BIG_NUMBER @
#define RESTRICT @
#define FORCEINLINE @
#define IN @
#define OUT @
#define LIKELY(...) @
#define UNLIKELY(...) @
#define INDEX_NONE @
#define KINDA_SMALL_NUMBER @
#define MAX_FLT @
