// Stands in for assimp_import.cpp where Assimp is not installed.
#include "common/model_file.hpp"

namespace common {

bool can_load_models() { return false; }

Loaded<Character> import_model(const std::string& /*path*/, const std::string& /*text*/, Content /*content*/) {
    return {std::nullopt, "this build has no Assimp to read it with; install Assimp (libassimp-dev) and build again"};
}

} // namespace common
