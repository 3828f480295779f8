class_name WhipcordGrapple3D
extends Node3D
## A grappling hook. Make it a child of a [CharacterBody3D], at that body's centre of mass.
##
## In each physics tick, call [method control], and add the result of [method step] to the body's
## velocity before [method CharacterBody3D.move_and_slide].

# The signals are emitted by the names of the library's events.
@warning_ignore_start("unused_signal")

## The button went down.
signal aimed(point: Vector3, collider: Node3D, reason: String)
## The hook left the hand.
signal fired(point: Vector3, collider: Node3D, reason: String)
## The hook took hold.
signal attached(point: Vector3, collider: Node3D, reason: String)
## The shot found nothing to hold.
signal missed(point: Vector3, collider: Node3D, reason: String)
## The button came up before the hook held.
signal cancelled(point: Vector3, collider: Node3D, reason: String)
## The body began to swing.
signal swing_started(point: Vector3, collider: Node3D, reason: String)
## The body came to hang still.
signal swing_ended(point: Vector3, collider: Node3D, reason: String)
## The player let go, or a zip arrived.
signal released(point: Vector3, collider: Node3D, reason: String)
## The anchor is gone or out of reach.
signal lost(point: Vector3, collider: Node3D, reason: String)
## The rope broke.
signal broke(point: Vector3, collider: Node3D, reason: String)
## The hook is back in the hand.
signal retracted(point: Vector3, collider: Node3D, reason: String)

## How the hook flies and the rope feels. With none, it has the library's recommended preset.
@export var settings: WhipcordGrappleSettings:
	set(value):
		Whipcord.follow(settings, value, _mark_stale)
		settings = value
## Whether the rope bends round the world. Changing it lets go.
@export var wraps: bool = false:
	set(value):
		wraps = value
		_mark_stale()
## The mass of the body.
@export_range(1.0, 1000.0, 0.1, "or_greater", "suffix:kg") var mass: float = 80.0
## What is solid to the hook and the rope.
@export_flags_3d_physics var collision_mask: int = 1
## Where the rope is drawn from. With none, it is drawn from this node.
@export var hand: Node3D
## The radius of the drawn rope.
@export_range(0.001, 0.2, 0.001, "suffix:m") var rope_radius: float = 0.02
## The material of the drawn rope.
@export var rope_material: Material

## The stick while swinging: x is to the right of the aim and y is forwards, each from -1 to 1.
var steer: Vector2 = Vector2.ZERO
## The winch, from 1 for full speed in to -1 for full speed out.
var reel: float = 0.0
## Pulls the body to the anchor for as long as it is true.
var zip: bool = false
## The highest tension in the last step, in newtons.
var tension: float = 0.0

var _solver: WhipcordGrappleSolver = WhipcordGrappleSolver.new()
var _stale: bool = true

@onready var _body: CharacterBody3D = Whipcord.body_above(self) as CharacterBody3D
@onready var _rope: MeshInstance3D = Whipcord.add_mesh(self)


func _ready() -> void:
	Whipcord.accepts(self, "" if _body else "it needs a CharacterBody3D above it")


func _process(delta: float) -> void:
	var from: Vector3 = (hand if hand else self).get_global_transform_interpolated().origin
	var fraction: float = Whipcord.tick_fraction(self)
	var surface: Array = _solver.draw(_body, from, rope_radius, collision_mask, fraction, delta)
	Whipcord.show(_rope, [surface], [rope_material])


## Records the button and the aim, with [member steer], [member reel] and [member zip].
## It shoots from [param eye] along [param aim] when [param held] becomes true.
func control(held: bool, eye: Vector3, aim: Vector3) -> void:
	Whipcord.accepts(self, _solver.record(held, eye, aim, steer.x, steer.y, reel, zip))


## Returns what the rope adds to the body's velocity. Call it before you change that velocity.
## [param acceleration] is all that you will add yourself in this tick, such as gravity.
func step(acceleration: Vector3, delta: float) -> Vector3:
	if not _prepare() or is_zero_approx(delta): # A press waits until time passes again.
		return Vector3.ZERO
	var out: Dictionary = _solver.step(
		_body, global_position, acceleration, mass, collision_mask, delta
	)
	Whipcord.accepts(self, out.error)
	tension = out.tension
	for event: Dictionary in out.events:
		emit_signal(event.kind, event.point, event.collider, event.reason)
	return out.velocity_change


## Returns what a shot would do now, for a reticle. The keys are [code]attaches[/code],
## [code]reason[/code], [code]point[/code], [code]normal[/code] and [code]collider[/code].
func preview(eye: Vector3, aim: Vector3) -> Dictionary:
	if not _prepare():
		return {}
	var shot: Dictionary = _solver.preview(_body, global_position, eye, aim, collision_mask)
	Whipcord.accepts(self, shot.error)
	return shot


## Returns true while the rope can pull.
func is_on_rope() -> bool:
	return _solver.is_on_rope()


## Says that the body was moved in one jump.
func notify_teleport() -> void:
	_solver.notify_teleport()


func _mark_stale() -> void:
	_stale = true


func _prepare() -> bool:
	if _stale:
		_stale = false
		Whipcord.accepts(self, _solver.configure(settings, wraps))
	return _body != null
