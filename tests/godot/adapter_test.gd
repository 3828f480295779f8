extends "suite.gd"
## The adapter against the library's contract.


func test_conformance() -> void:
	var scene: WhipcordConformance = WhipcordConformance.new()
	var nodes: Array = scene.bodies().map(_create)
	await ticks(3) # Godot Physics knows a body's mass only after a step.
	scene.advance(TICK)
	var moved: Array = scene.bodies()
	for index: int in nodes.size():
		if nodes[index] is AnimatableBody3D:
			nodes[index].transform = moved[index].transform
			nodes[index].force_update_transform()
		elif nodes[index] is RigidBody3D:
			nodes[index].linear_velocity = moved[index].velocity
			nodes[index].angular_velocity = moved[index].angular_velocity
	await ticks(1)
	var faults: Array = scene.check(nodes, self)
	check(faults.is_empty(), "the adapter conforms" + "\n".join([""] + faults))

	faults = scene.check_after_removal(self)
	check(not faults.is_empty(), "the check notices bodies that are still there")
	for node: Node in nodes.slice(0, 4):
		remove_child(node)
	for node: Node in nodes.slice(4):
		node.free()
	faults = scene.check_after_removal(self)
	check(faults.is_empty(), "removed and freed bodies are gone" + "\n".join([""] + faults))
	for node: Node in nodes.slice(0, 4):
		node.free()


func _create(body: Dictionary) -> CollisionObject3D:
	var node: CollisionObject3D = _node_for(body)
	node.transform = body.transform
	node.collision_layer = body.layers
	node.collision_mask = 0
	if body.owned:
		node.set_meta(&"whipcord_owner", self)
	for part: Dictionary in body.parts:
		_add_shape(node, _shape_for(part), part.transform)
	if body.faces:
		var mesh: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
		mesh.backface_collision = true
		mesh.set_faces(body.faces)
		_add_shape(node, mesh, Transform3D.IDENTITY)
	add_child(node)
	return node


func _node_for(body: Dictionary) -> CollisionObject3D:
	if body.motion == "kinematic":
		var platform: AnimatableBody3D = AnimatableBody3D.new()
		platform.sync_to_physics = false
		return platform
	if body.motion == "dynamic":
		var crate: RigidBody3D = RigidBody3D.new()
		crate.mass = body.mass
		crate.gravity_scale = 0.0
		crate.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		crate.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		return crate
	if body.solidity == "sensor":
		return Area3D.new()
	return StaticBody3D.new()


func _shape_for(part: Dictionary) -> Shape3D:
	if part.kind == "box":
		return box(part.half_extents * 2.0)
	if part.kind == "sphere":
		return sphere(part.radius)
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = part.radius
	capsule.height = 2.0 * (part.half_extents.y + part.radius)
	return capsule


func _add_shape(node: CollisionObject3D, shape: Shape3D, at: Transform3D) -> void:
	var collision: CollisionShape3D = CollisionShape3D.new()
	collision.shape = shape
	collision.transform = at
	node.add_child(collision)
