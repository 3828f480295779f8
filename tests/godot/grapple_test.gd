extends "suite.gd"
## WhipcordGrapple3D on a CharacterBody3D.

const GRAVITY: Vector3 = Vector3(0.0, -9.8, 0.0)

var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _body: CharacterBody3D
var _grapple: WhipcordGrapple3D


func _ready() -> void:
	_random.seed = 1
	_body = place(CharacterBody3D.new(), sphere(0.3), Vector3.ZERO)
	_grapple = WhipcordGrapple3D.new()
	_body.add_child(_grapple)


## Each shot is at a point inside a turned shape, from 5 to 55 m away.
func test_a_thousand_default_shots() -> void:
	var holds: Array[Vector3] = []
	_grapple.attached.connect(func(at: Vector3, _on: Node3D, _why: String) -> void: holds.append(at))
	var worst: float = 0.0
	for shape: Shape3D in _shapes():
		var target: Node3D = place(StaticBody3D.new(), shape, Vector3(3.0, 20.0, -7.0))
		target.rotation = Vector3(0.3, 0.5, 0.2)
		await ticks(2)
		var before: int = holds.size()
		for shot: int in 250:
			_body.position = target.position + _any_direction() * _random.randf_range(5.0, 55.0)
			_grapple.notify_teleport()
			var aim: Vector3 = target.position + _any_direction() * 1.9 - _body.position
			for held: bool in [true, true, true, false, false, false, false, false]:
				_grapple.control(held, _body.position, aim)
				_grapple.step(Vector3.ZERO, 0.25)
		for hold: Vector3 in holds.slice(before):
			var at: Vector3 = target.to_local(hold).abs()
			var height: float = at.length() if shape is SphereShape3D else at[at.max_axis_index()]
			worst = maxf(worst, absf(height - 2.0))
		target.free()
	check(holds.size() >= 995, "%d of 1000 default shots hook" % holds.size())
	check(worst < 0.02, "the hook is at most %.1f mm from the surface" % (1000.0 * worst))


## The line of each shot passes over an edge, so only the hook's radius of 12 cm can catch it.
func test_near_misses_hook_and_wide_ones_do_not() -> void:
	for shape: Shape3D in _shapes():
		var target: Node3D = place(StaticBody3D.new(), shape, Vector3(3.0, 20.0, -7.0))
		target.rotation = Vector3(0.3, 0.5, 0.2)
		await ticks(2)
		var hooked: Dictionary[float, int] = {0.08: 0, 0.16: 0}
		for shot: int in 100:
			var out: Vector3 = Vector3.UP.rotated(Vector3.BACK, -_random.randf_range(0.1, 1.4))
			var along: Vector3 = out.cross(Vector3.BACK) + Vector3.BACK * _random.randf_range(-1, 1)
			var edge: Vector3 = out * 2.0 if shape is SphereShape3D else Vector3(2.0, 2.0, 0.0)
			var back: Vector3 = along.normalized() * _random.randf_range(5.0, 55.0)
			for gap: float in hooked:
				_body.position = target.to_global(edge + out * gap - back)
				hooked[gap] += int(_grapple.preview(_body.position, target.basis * along).attaches)
		check(
			hooked[0.08] >= 98 and hooked[0.16] == 0,
			"past a %s, %d of 100 hook at 8 cm and %d at 16" % ([shape.get_class()] + hooked.values())
		)
		target.free()


func test_a_swing_keeps_its_height() -> void:
	await _hook(place(StaticBody3D.new(), sphere(0.2), Vector3(6.0, 8.0, 0.0)))
	await _swing(15.0)
	var path: Array[Vector3] = await _swing(7.0)
	var top: float = path.map(func(at: Vector3) -> float: return at.y).max()
	check(absf(top) < 0.3, "after 15 s a swing from 0 m still rises to %.2f m" % top)


func test_the_rope_wraps_round_a_beam() -> void:
	_grapple.wraps = true
	for shape: Shape3D in [box(Vector3(0.4, 0.4, 8.0)), mesh_box(Vector3(0.4, 0.4, 8.0))]:
		var anchor: Node3D = place(StaticBody3D.new(), sphere(0.2), Vector3(6.0, 8.0, 0.0))
		var beam: Node3D = place(StaticBody3D.new(), shape, Vector3(6.2, 3.0, 0.0))
		await _hook(anchor)
		var path: Array[Vector3] = await _swing(5.5)
		var reach: float = path.map(func(at: Vector3) -> float: return at.x).max()
		var back: float = path.slice(200).map(func(at: Vector3) -> float: return at.x).min()
		# Some 5 m of rope hang below the beam, and it rises to 3 m below it. Straight, it reaches 12.
		check(
			absf(reach - 10.0) < 0.5 and back < 0.5,
			"round a %s it swings to %.1f m, and back to %.1f" % [shape.get_class(), reach, back]
		)
		anchor.free()
		beam.free()
		await _swing(0.5)


func test_a_slack_rope_lies_on_the_floor() -> void:
	place(StaticBody3D.new(), mesh_box(Vector3(40.0, 1.0, 40.0)), Vector3(0.0, -1.0, 0.0))
	await _hook(place(StaticBody3D.new(), sphere(0.2), Vector3(10.0, 1.0, 0.0)))
	_body.velocity = Vector3(2.0, 0.0, 0.0)
	await _swing(3.0, Vector3.ZERO)
	var lowest: float = (_grapple.get_child(0, true) as MeshInstance3D).get_aabb().position.y
	check(absf(lowest + 0.5) < 0.03, "a slack rope is drawn down to %.2f m, on a floor at -0.5" % lowest)


func test_a_crate_is_pulled_and_then_lost() -> void:
	var crate: RigidBody3D = RigidBody3D.new()
	crate.mass = 40.0
	crate.gravity_scale = 0.0
	crate.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await _hook(place(crate, box(Vector3.ONE), Vector3(12.0, 0.0, 0.0)))
	_grapple.reel = 0.3
	_grapple.control(true, _body.position, Vector3.RIGHT)
	await _swing(1.0, Vector3.ZERO)
	var ratio: float = -crate.linear_velocity.x / _body.velocity.x
	check(absf(ratio - 2.0) < 0.1, "a crate of half the mass gets %.2f times the speed" % ratio)
	var reasons: Array[String] = []
	_grapple.lost.connect(func(_at: Vector3, _on: Node3D, why: String) -> void: reasons.append(why))
	crate.free()
	await _swing(0.1)
	check(reasons == ["anchor_gone"], "the hook lets go of a freed body: %s" % [reasons])


## A ball of radius 2 m, and the cube round it in three forms.
func _shapes() -> Array[Shape3D]:
	var cube: BoxMesh = BoxMesh.new()
	cube.size = Vector3.ONE * 4.0
	return [box(cube.size), mesh_box(cube.size), cube.create_convex_shape(), sphere(2.0)]


func _any_direction() -> Vector3:
	return Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()


func _hook(anchor: Node3D) -> void:
	_body.position = Vector3.ZERO
	_body.velocity = Vector3.ZERO
	await ticks(2)
	for tick: int in 20:
		_grapple.control(tick > 0, _body.position, anchor.position)
		_grapple.step(Vector3.ZERO, TICK)


func _swing(seconds: float, gravity: Vector3 = GRAVITY) -> Array[Vector3]:
	var path: Array[Vector3] = []
	for tick: int in roundi(seconds / TICK):
		var pull: Vector3 = _grapple.step(gravity, TICK)
		_body.velocity += gravity * TICK + pull
		_body.move_and_slide()
		path.append(_body.position)
		await ticks(1)
	return path
