@tool
class_name Whipcord
extends RefCounted
## What Whipcord's nodes share.


## Prints a solver's [param error] with the path of its [param node]. Returns true if it is empty.
static func accepts(node: Node, error: String) -> bool:
	if not error.is_empty():
		push_error("%s: %s" % [node.get_path(), error])
	return error.is_empty()


## Calls [param on_change] now, and whenever [param next] changes in place of [param previous].
static func follow(previous: Resource, next: Resource, on_change: Callable) -> void:
	if previous:
		previous.changed.disconnect(on_change)
	if next:
		next.changed.connect(on_change)
	on_change.call()


## Returns the nearest physics body above [param node], or null.
static func body_above(node: Node) -> PhysicsBody3D:
	var above: Node = node.get_parent()
	while above and above is not PhysicsBody3D:
		above = above.get_parent()
	return above as PhysicsBody3D


## Adds a mesh that stays put when [param node] moves, and that is not saved with the scene.
static func add_mesh(node: Node3D) -> MeshInstance3D:
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = ArrayMesh.new()
	instance.top_level = true
	instance.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	node.add_child(instance, false, Node.INTERNAL_MODE_BACK)
	return instance


## Replaces the surfaces of a mesh from [method add_mesh]. An empty surface is left out.
static func show(instance: MeshInstance3D, surfaces: Array, materials: Array[Material]) -> void:
	var mesh: ArrayMesh = instance.mesh
	mesh.clear_surfaces()
	for index: int in surfaces.size():
		var arrays: Array = surfaces[index]
		if not arrays.is_empty():
			mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
			mesh.surface_set_material(mesh.get_surface_count() - 1, materials[index])


## Returns how far to draw from the last physics tick but one to the last.
static func tick_fraction(node: Node) -> float:
	var smooth: bool = node.is_physics_interpolated_and_enabled()
	return clampf(Engine.get_physics_interpolation_fraction(), 0.0, 1.0) if smooth else 1.0
