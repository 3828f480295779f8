class_name WhipcordBlade3D
extends Node3D
## A melee weapon along this node's +Y. It is swept along its whole path, so it misses nothing
## between two ticks. Put it under a [BoneAttachment3D], or animate it.
##
## A touch has the keys [code]target[/code], [code]collider[/code], [code]shape[/code],
## [code]point[/code], [code]normal[/code], [code]velocity[/code], [code]strike[/code] and
## [code]along[/code]. The target is the owner of the collider, such as the body above a hurtbox.

# The signals are emitted by the names of the library's events.
@warning_ignore_start("unused_signal")

## The weapon touched a target. Each target is hit once in an attack.
signal hit(touch: Dictionary)
## The weapon touched something on one of the settings' blocking layers, and hits nothing more.
signal blocked(touch: Dictionary)

## The weapon's shape and rules. With none, it is a sword of 1 m with edges along +X and -X.
@export var settings: WhipcordBladeSettings:
	set(value):
		Whipcord.follow(settings, value, _mark_stale)
		settings = value
## The bodies and areas that it can touch. The body above this node is never touched.
@export_flags_3d_physics var collision_mask: int = 1
## The layers that nothing is hit through, as seen from [member chest].
@export_flags_3d_physics var wall_mask: int = 0
## A point inside the wielder. With none, it is this node.
@export var chest: Node3D

var _solver: WhipcordBladeSolver = WhipcordBladeSolver.new()
var _stale: bool = true
var _attacks: int = 0
var _attacking: bool = false
var _last_attack: int = 0 ## The attack that was under way at any time since the last tick, or 0.


func _physics_process(delta: float) -> void:
	if _stale:
		_stale = false
		Whipcord.accepts(self, _solver.configure(settings))
	var attack: int = _last_attack
	_last_attack = _attacks if _attacking else 0
	var from: Vector3 = (chest if chest else self).global_position
	var out: Dictionary = _solver.step(
		self, Whipcord.body_above(self), attack, collision_mask, from, wall_mask, delta
	)
	Whipcord.accepts(self, out.error)
	for touch: Dictionary in out.events:
		emit_signal(touch.kind, touch)


## Starts an attack, which has hit nobody yet. An animation's method track can call this.
func begin_attack() -> void:
	_attacks += 1
	_attacking = true
	_last_attack = _attacks


## Ends the attack. The motion up to the next tick still counts.
func end_attack() -> void:
	_attacking = false


## Says that the weapon was moved in one jump, so that the jump hits nothing.
func notify_teleport() -> void:
	_solver.notify_teleport()


func _mark_stale() -> void:
	_stale = true
