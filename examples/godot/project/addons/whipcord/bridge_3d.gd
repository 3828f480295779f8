@tool
class_name WhipcordBridge3D
extends Node3D
## A rope bridge from this node to [member end]. It makes its own mesh and collision boxes.
##
## Each [Node3D] in [member load_group] weighs on the deck while its origin is on it.

# The signals are emitted by the names of the library's events.
@warning_ignore_start("unused_signal")

## The bridge began to move.
signal woke
## The bridge came to rest.
signal slept
## A load took a step on the deck.
signal footstep(point: Vector3, impulse: float, load_node: Node3D)
## A plank was knocked out, or gave way. It was last at [param plank].
signal plank_lost(plank: Transform3D)
## [method cut_ropes] parted the ropes.
signal cut(point: Vector3)
## The ropes' tension passed their strength.
signal snapped(point: Vector3)
## A falling piece hit the world.
signal struck(point: Vector3, impulse: float)

## The mass in kilograms of a load that has no [code]mass[/code] property.
const DEFAULT_MASS: float = 80.0

## The middle of the deck at the far end, in this node's own space.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var end: Vector3 = Vector3(0.0, 0.0, -20.0):
	set(value):
		end = value
		_mark_stale()
## How the bridge is built and how it moves.
@export var settings: WhipcordBridgeSettings:
	set(value):
		Whipcord.follow(settings, value, _mark_stale)
		settings = value
## The velocity of the wind in the world.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var wind: Vector3 = Vector3.ZERO
## The group of the nodes that can weigh on the deck.
@export var load_group: StringName = &"bridge_loads"
## The layers that the planks and rails are on.
@export_flags_3d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		_mark_stale()
## What the pieces of a cut bridge can hit.
@export_flags_3d_physics var collision_mask: int = 1
## The material of the planks and the posts.
@export var wood_material: Material:
	set(value):
		wood_material = value
		_moving = true
## The material of the ropes.
@export var rope_material: Material:
	set(value):
		rope_material = value
		_moving = true

## The pull of the ropes at the end that bears more, in newtons.
var tension: float = 0.0

var _solver: WhipcordBridgeSolver = WhipcordBridgeSolver.new()
var _boxes: Array[AnimatableBody3D] = []
var _stale: bool = true
var _moving: bool = true

@onready var _mesh: MeshInstance3D = Whipcord.add_mesh(self)


func _ready() -> void:
	set_notify_transform(true)
	set_physics_process(not Engine.is_editor_hint())
	_prepare()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		_mark_stale()


func _process(_delta: float) -> void:
	_prepare()
	var camera: Camera3D = get_viewport().get_camera_3d()
	if _moving and (not camera or _solver.is_near(camera.global_position)):
		_draw()


func _physics_process(delta: float) -> void:
	_prepare()
	var masses: Dictionary[Node3D, float] = {}
	for node: Node in get_tree().get_nodes_in_group(load_group):
		if node is Node3D:
			masses[node as Node3D] = node.get(&"mass") if &"mass" in node else DEFAULT_MASS
	var out: Dictionary = _solver.step(self, masses, wind, collision_mask, delta)
	Whipcord.accepts(self, out.error)
	tension = out.tension
	if out.events or not _solver.is_asleep():
		_place_boxes()
	for event: Dictionary in out.events:
		match event.kind:
			"woke", "slept":
				emit_signal(event.kind)
			"footstep":
				footstep.emit(event.point, event.impulse, event.rider)
			"plank_lost":
				plank_lost.emit(event.plank)
			"struck":
				struck.emit(event.point, event.impulse)
			"cut", "snapped":
				emit_signal(event.kind, event.point)


## Gives the deck an [param impulse] at a [param point] in the world, as a landing or a blast does.
func apply_impulse(impulse: Vector3, point: Vector3) -> void:
	_solver.push(point, impulse)


## Cuts the ropes at the gap between planks that is nearest to [param point].
func cut_ropes(point: Vector3) -> void:
	_solver.cut(point)


## Knocks out the plank that is nearest to [param point].
func knock_out(point: Vector3) -> void:
	_solver.knock_out(point)


## Makes the bridge whole and still.
func mend() -> void:
	Whipcord.accepts(self, _solver.mend())
	_remove_boxes() # New boxes have no velocity, as boxes that jumped back would.
	_mark_stale()


## Returns the middle of the deck in the world, from the start at 0 to the end at 1.
func get_deck_point(along: float) -> Vector3:
	return _solver.deck_point(along)


func _mark_stale() -> void:
	_stale = true


func _prepare() -> void:
	if not _stale:
		return
	_stale = false
	if not Whipcord.accepts(self, _solver.configure(settings, global_position, to_global(end))):
		return
	_mesh.global_transform = Transform3D(Basis.IDENTITY, global_position)
	_draw()
	if Engine.is_editor_hint():
		return
	if _boxes.size() != _solver.box_count():
		_remove_boxes()
		for index: int in _solver.box_count():
			_add_box(index)
	for index: int in _boxes.size():
		var collision: CollisionShape3D = _boxes[index].get_child(0)
		(collision.shape as BoxShape3D).size = _solver.box_size(index)
	_place_boxes()


func _draw() -> void:
	var surfaces: Array = _solver.surfaces(Whipcord.tick_fraction(self))
	Whipcord.show(_mesh, surfaces, [wood_material, rope_material, wood_material])
	_moving = not Engine.is_editor_hint() and not _solver.is_asleep()


func _add_box(index: int) -> void:
	var collision: CollisionShape3D = CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	var box: AnimatableBody3D = AnimatableBody3D.new()
	box.sync_to_physics = false
	box.top_level = true
	box.collision_mask = 0
	box.transform = _solver.box_transform(index)
	box.set_meta(&"whipcord_owner", self)
	box.add_child(collision)
	add_child(box, false, Node.INTERNAL_MODE_BACK)
	_boxes.append(box)


func _remove_boxes() -> void:
	for box: AnimatableBody3D in _boxes:
		box.collision_layer = 0
		box.queue_free()
	_boxes.clear()


func _place_boxes() -> void:
	_moving = true
	for index: int in _boxes.size():
		var layer: int = collision_layer if _solver.has_box(index) else 0
		if _boxes[index].collision_layer != layer:
			_boxes[index].collision_layer = layer
		if layer != 0:
			_boxes[index].transform = _solver.box_transform(index)
