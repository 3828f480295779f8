// All of windows.h, with near, far and the rest. Microsoft's also defines the names below, and MinGW's does not.
#pragma once

#include "standard_headers.hpp"

#include <windows.h>

#define min(a, b) @
#define max(a, b) @
#define small char
#define hyper __int64
#define leave __leave
#define except __except
#define finally __finally
