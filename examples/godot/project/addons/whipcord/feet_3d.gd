class_name WhipcordFeet3D
extends SkeletonModifier3D
## Puts the animated feet of two to eight legs on the ground, and moves the pelvis to suit.
##
## It finds the legs by itself. The skeleton's origin must be on the animation's floor.

# The signals are emitted by the names of the library's events.
@warning_ignore_start("unused_signal")

## A foot came down. Feet count from 0, in pairs from front to back, with the left one first.
signal planted(foot: int, point: Vector3, speed: float, collider: Node3D)
## A foot left the ground.
signal lifted(foot: int, point: Vector3, speed: float, collider: Node3D)

## How the feet behave. With none, the settings suit the creature's size.
@export var settings: WhipcordFeetSettings:
	set(value):
		Whipcord.follow(settings, value, _mark_stale)
		settings = value
## The bone for each role that is not found rightly, such as "legs[0].knee": "Shin.L".
@export var bones: Dictionary[String, String] = {}:
	set(value):
		bones = value
		_skeleton = null
## What the feet stand on. The body above this node is left out.
@export_flags_3d_physics var collision_mask: int = 1

## The velocity in the world that the playing animation was made for. If the character moves at
## another, the stride is warped to suit. Zero turns that off.
var animation_velocity: Vector3 = Vector3.ZERO

var _solver: WhipcordFeetSolver = WhipcordFeetSolver.new()
var _skeleton: Skeleton3D
var _bound: bool = false
var _stale: bool = true


func _process_modification_with_delta(delta: float) -> void:
	if _skeleton != get_skeleton():
		_skeleton = get_skeleton()
		_bound = Whipcord.accepts(self, _solver.bind(_skeleton, bones))
		_mark_stale()
	if not _bound:
		return
	if _stale:
		_stale = false
		Whipcord.accepts(self, _solver.configure(settings))
	var body: PhysicsBody3D = Whipcord.body_above(self)
	var on_ground: bool = body is not CharacterBody3D or (body as CharacterBody3D).is_on_floor()
	var out: Dictionary = _solver.step(
		_skeleton, body, on_ground, animation_velocity, collision_mask, delta
	)
	Whipcord.accepts(self, out.error)
	for event: Dictionary in out.events:
		emit_signal(event.kind, event.foot, event.point, event.speed, event.collider)


## Says that the character was moved in one jump.
func notify_teleport() -> void:
	_solver.notify_teleport()


func _mark_stale() -> void:
	_stale = true
