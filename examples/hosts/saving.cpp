// Saves a hook that hangs from a point as text, prints it, and loads it into another hook.
#include "saving.hpp"

#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <cstdio>
#include <string>

int main() {
    const whipcord::World world;
    whipcord::Grapple hook;
    if (const whipcord::Error error = hook.attach(world, {{8.0f, 6.0f, 0.0f}}, 10.0f)) {
        std::puts(error.message().c_str());
        return 1;
    }

    const saving::File settings_file = saving::save(hook.settings());
    const saving::File state_file = saving::save(hook.state());
    for (const auto& [path, numbers] : state_file) {
        std::printf("%s %s\n", path.c_str(), numbers.c_str());
    }

    whipcord::Grapple loaded;
    if (const std::string fault = saving::load(settings_file, state_file, loaded); !fault.empty()) {
        std::puts(fault.c_str());
        return 1;
    }
    std::printf("loaded a hook that is %s\n", name_of(loaded.phase()));
}
