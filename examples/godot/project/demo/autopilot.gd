class_name Autopilot
extends Node
## Plays the course with the player's own controls, checks each stage, and quits with the result.

signal stage_seen(stage: String) ## The moment that shows a stage best.

const SECONDS_FOR_A_WALK: float = 12.0

var _failed: bool = false

@onready var _course: Course = get_parent()
@onready var _player: Player = _course.player


func _init() -> void:
	name = "Autopilot"


func _ready() -> void:
	print("Physics: ", _course.get_world_3d().direct_space_state.get_class())
	await _wait(0.2)
	await _stand_on_the_stone()
	await _climb_the_stairs()
	await _cross_the_bridge()
	await _cut_the_dummy()
	await _swing_over_the_gap()
	print("The course failed." if _failed else "The course passed.")
	get_tree().quit(1 if _failed else 0)


func _stand_on_the_stone() -> void:
	await _run_to(-1.25)
	await _wait(1.0)
	var left: float = _sole("FootL").y
	var right: float = _sole("FootR").y
	var stone: float = ($"../Level/Stone" as CSGBox3D).size.y
	stage_seen.emit("feet")
	_report(
		absf(left - stone) < 0.03 and absf(right) < 0.03,
		"feet: the soles are at %.2f m and %.2f m, on ground at %.2f m and 0 m" % [left, right, stone]
	)


func _climb_the_stairs() -> void:
	var treads: Dictionary[int, bool] = {}
	var on_plant: Callable = func(_foot: int, point: Vector3, _speed: float, _on: Node3D) -> void:
		treads[roundi(point.y / 0.15)] = true
	await _run_to(-3.0)
	_player.feet.planted.connect(on_plant)
	await _run_to(-8.0)
	_player.feet.planted.disconnect(on_plant)
	_report(treads.size() >= 3, "stairs: the feet came down at %d heights" % treads.size())


func _cross_the_bridge() -> void:
	var bridge: WhipcordBridge3D = _course.bridge
	var unloaded: float = bridge.get_deck_point(0.5).y
	var steps: Array[Node3D] = []
	bridge.footstep.connect(func(_at: Vector3, _hard: float, who: Node3D) -> void: steps.append(who))
	await _run_to(bridge.get_deck_point(0.5).z + 0.25)
	await _wait(3.0)
	var deck: float = bridge.get_deck_point(0.5).y
	var gap: float = _player.position.y - deck
	stage_seen.emit("bridge")
	await _run_to(-28.0)
	var crossed: bool = _player.is_on_floor() and _player.position.z < -28.0
	var facts: Array = [unloaded - deck, gap, steps.count(_player)]
	_report(
		crossed and unloaded - deck > 0.05 and absf(gap) < 0.03 and steps.count(_player) > 8,
		"bridge: it sank %.2f m, the player stood %.2f m above it, and took %d steps" % facts
	)


func _cut_the_dummy() -> void:
	await _wait(1.0)
	var head: Transform3D = (_player.mannequin.get_node(^"Head") as Node3D).global_transform
	var sight: Vector3 = _course.dummy.global_position - head * _player.gaze.eye
	var miss: float = rad_to_deg(sight.angle_to(-head.basis.z))
	_report(miss < 3.0, "aim: the head looks %.1f degrees from the dummy" % miss)
	var touches: Array[Dictionary] = []
	_player.blade.hit.connect(touches.append)
	Input.action_press(&"attack")
	await _wait(0.22)
	stage_seen.emit("blade")
	Input.action_release(&"attack")
	await _wait(0.5)
	var once: bool = touches.size() == 1 and touches[0].target == _course.dummy
	_report(once, "blade: one cut made %d hit on the dummy" % touches.size())


func _swing_over_the_gap() -> void:
	await _run_to(-34.0)
	_player.eye.look_at(($"../Level/Beam" as Node3D).global_position)
	Input.action_press(&"grapple")
	await _wait(0.3)
	var hooked: bool = _player.grapple.is_on_rope()
	await _run_to(-41.0)
	var speed: float = _player.velocity.length()
	stage_seen.emit("grapple")
	await _run_to(-49.0)
	Input.action_release(&"grapple")
	await _wait(2.0)
	var landed: bool = _player.is_on_floor() and _player.position.z < -50.0
	var where: String = "on the goal" if landed else "at %v" % _player.position
	_report(hooked and landed, "grapple: it swung at %.1f m/s, and ended %s" % [speed, where])


func _run_to(z: float) -> void:
	Input.action_press(&"forward")
	for tick: int in roundi(SECONDS_FOR_A_WALK * Engine.physics_ticks_per_second):
		if _player.position.z < z:
			break
		await get_tree().physics_frame
	Input.action_release(&"forward")


func _wait(seconds: float) -> void:
	for tick: int in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


func _sole(foot: String) -> Vector3:
	return (_player.mannequin.get_node(foot) as Node3D).to_global(Vector3.DOWN * Mannequin.ANKLE_HEIGHT)


func _report(passed: bool, what: String) -> void:
	_failed = _failed or not passed
	print("ok      " if passed else "FAILED  ", what)
