extends "suite.gd"
## WhipcordBlade3D, swung so fast that no tick sees it touch anything.

var _blade: WhipcordBlade3D = WhipcordBlade3D.new()
var _touches: Array[Dictionary] = []


func _ready() -> void:
	place(CharacterBody3D.new(), sphere(0.3), Vector3.ZERO).add_child(_blade)
	_blade.collision_mask = 3
	_blade.hit.connect(_touches.append)
	_blade.blocked.connect(_touches.append)


func test_it_hits_thin_things_in_order() -> void:
	var post: Node3D = place(StaticBody3D.new(), box(Vector3(0.02, 0.02, 1.0)), _on_arc(-1.0))
	var mesh: Node3D = place(StaticBody3D.new(), mesh_box(Vector3.ONE * 0.1), _on_arc(0.0))
	var enemy: Node3D = place(CharacterBody3D.new(), sphere(0.1), Vector3(0.0, -5.0, 0.0))
	for angle: float in [0.9, 1.1]:
		place(Area3D.new(), sphere(0.03), _on_arc(angle)).reparent(enemy)
	await _swing()
	check(_touches.is_empty(), "it hits nothing between attacks")
	await _swing(true)
	var targets: Array = _touches.map(func(touch: Dictionary) -> Node: return touch.target)
	check(targets == [post, mesh, enemy], "it hits a post, a mesh and an enemy once each")
	var first: Dictionary = _touches.front()
	check(
		first.strike == "cut" and first.point.distance_to(post.position) < 0.03,
		"the post gets a %s at %v" % [first.strike, first.point]
	)


func test_a_wall_blocks_it() -> void:
	_blade.settings = WhipcordBladeSettings.new()
	_blade.settings.set("blocking_layers", 2)
	place(StaticBody3D.new(), box(Vector3(0.05, 0.5, 1.0)), _on_arc(0.0)).collision_layer = 2
	place(StaticBody3D.new(), sphere(0.05), _on_arc(1.0))
	await _swing(true)
	var kinds: Array = _touches.map(func(touch: Dictionary) -> String: return touch.kind)
	check(kinds == ["blocked"], "a wall shields what is behind it: %s" % [kinds])


func _on_arc(angle: float) -> Vector3:
	return Vector3.UP.rotated(Vector3.BACK, angle) * 0.8


func _swing(attacking: bool = false) -> void:
	_blade.rotation.z = -1.5
	_blade.notify_teleport()
	await ticks(3)
	if attacking:
		_blade.begin_attack()
	for tick: int in 3:
		_blade.rotate_z(1.0)
		await ticks(1)
	_blade.end_attack()
