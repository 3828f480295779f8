class_name Course
extends Node3D
## The rules of the course. With the argument [code]-- --autopilot[/code], it plays itself.

const LOWEST: float = -20.0

@onready var player: Player = $Player
@onready var bridge: WhipcordBridge3D = $Bridge
@onready var dummy: StaticBody3D = $Dummy


func _ready() -> void:
	player.gaze.target = dummy
	player.blade.hit.connect(_on_hit)
	if "--autopilot" in OS.get_cmdline_user_args():
		add_child(Autopilot.new())


func _physics_process(_delta: float) -> void:
	var fell: bool = player.position.y < LOWEST and not has_node(^"Autopilot")
	if fell or Input.is_action_just_pressed(&"restart"):
		get_tree().reload_current_scene.call_deferred()


func _on_hit(touch: Dictionary) -> void:
	if touch.target == bridge:
		bridge.cut_ropes(touch.point)
	elif touch.target == dummy:
		var mesh: MeshInstance3D = $Dummy/Mesh
		var tween: Tween = create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
		tween.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(mesh, ^"rotation:z", 0.0, 1.0).from(0.4)
