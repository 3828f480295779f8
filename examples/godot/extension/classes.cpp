#include "classes.hpp"

#include "binding.hpp"

void gd::register_classes() {
    whipcord_godot::register_blade();
    whipcord_godot::register_bridge();
    whipcord_godot::register_conformance();
    whipcord_godot::register_grapple();
    whipcord_godot::register_modifiers();
}
