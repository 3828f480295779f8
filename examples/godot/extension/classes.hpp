// Each of these registers the classes of one file with Godot. The nodes in addons/whipcord are built on them.
#pragma once

namespace whipcord_godot {

void register_blade();
void register_bridge();
void register_conformance();
void register_grapple();
void register_modifiers();

} // namespace whipcord_godot
