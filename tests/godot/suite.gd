extends Node3D
## The base of each file of tests. Each method whose name starts with test_ gets an empty world.

const TICK: float = 1.0 / 60.0

var failures: int = 0


func check(passed: bool, what: String) -> void:
	failures += 0 if passed else 1
	print("ok      " if passed else "FAILED  ", what)


func ticks(count: int) -> void:
	for tick: int in count:
		await get_tree().physics_frame


## Gives [param body] a shape, and adds it to the world.
func place(body: CollisionObject3D, shape: Shape3D, at: Vector3) -> CollisionObject3D:
	var collision: CollisionShape3D = CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = at
	add_child(body)
	return body


func box(size: Vector3) -> BoxShape3D:
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = size
	return shape


func sphere(radius: float) -> SphereShape3D:
	var shape: SphereShape3D = SphereShape3D.new()
	shape.radius = radius
	return shape


## The same box as a mesh of triangles.
func mesh_box(size: Vector3) -> ConcavePolygonShape3D:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = size
	return mesh.create_trimesh_shape()
