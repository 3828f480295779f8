class_name WhipcordAim3D
extends SkeletonModifier3D
## Turns the head, the neck and the spine to look at a target, smoothly and within limits.
##
## It finds those bones by itself. Put it after a [WhipcordFeet3D], which moves the pelvis.

## What to look at. With none, the head eases back to the animation.
@export var target: Node3D
## The limits of the turn, and how fast it follows.
@export var settings: WhipcordAimSettings:
	set(value):
		Whipcord.follow(settings, value, _mark_stale)
		settings = value
## The bone for each role that is not found rightly, such as "head": "Skull".
@export var bones: Dictionary[String, String] = {}:
	set(value):
		bones = value
		_skeleton = null
## The point between the eyes, from the head bone, in the skeleton's space and its rest pose.
@export var eye: Vector3 = Vector3.ZERO:
	set(value):
		eye = value
		_skeleton = null

## The angle in radians between the gaze and the target.
var miss: float = 0.0

var _solver: WhipcordAimSolver = WhipcordAimSolver.new()
var _skeleton: Skeleton3D
var _bound: bool = false
var _stale: bool = true
var _point: Vector3 = Vector3.ZERO


func _process_modification_with_delta(delta: float) -> void:
	if _skeleton != get_skeleton():
		_skeleton = get_skeleton()
		_bound = Whipcord.accepts(self, _solver.bind(_skeleton, bones, eye))
	if _stale:
		_stale = false
		Whipcord.accepts(self, _solver.configure(settings))
	if _bound:
		var aiming: bool = is_instance_valid(target) and target.is_inside_tree()
		_point = target.global_position if aiming else _point
		var out: Dictionary = _solver.step(_skeleton, _point, 1.0 if aiming else 0.0, delta)
		Whipcord.accepts(self, out.error)
		miss = out.miss


func _mark_stale() -> void:
	_stale = true
