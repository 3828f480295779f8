class_name Player
extends CharacterBody3D
## A third-person character with a grapple and a sword.

const RUN_SPEED: float = 3.0
const JUMP_SPEED: float = 4.5
const GROUND_ACCELERATION: float = 20.0
const AIR_ACCELERATION: float = 4.0
const TURN_SPEED: float = 10.0
const RADIANS_PER_PIXEL: float = 0.003

@onready var grapple: WhipcordGrapple3D = $Grapple
@onready var blade: WhipcordBlade3D = $Mannequin/RightHand/Blade
@onready var feet: WhipcordFeet3D = $Mannequin/Feet
@onready var gaze: WhipcordAim3D = $Mannequin/Aim
@onready var mannequin: Mannequin = $Mannequin
@onready var eye: SpringArm3D = $Eye
@onready var _reticle: Label = $Reticle


func _ready() -> void:
	mannequin.cut_began.connect(blade.begin_attack)
	mannequin.cut_ended.connect(blade.end_attack)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn: Vector2 = (event as InputEventMouseMotion).relative * RADIANS_PER_PIXEL
		eye.rotation.y -= turn.x
		eye.rotation.x = clampf(eye.rotation.x - turn.y, -1.4, 1.4)


func _physics_process(delta: float) -> void:
	var stick: Vector2 = Input.get_vector(&"left", &"right", &"back", &"forward")
	var wish: Vector3 = Vector3(stick.x, 0.0, -stick.y).rotated(Vector3.UP, eye.rotation.y)
	var aim: Vector3 = -eye.global_basis.z
	var acceleration: Vector3 = get_gravity() + _running(wish, delta) / maxf(delta, 1e-6)
	grapple.steer = stick
	grapple.reel = Input.get_axis(&"reel_out", &"reel_in")
	grapple.zip = Input.is_action_pressed(&"zip")

	grapple.control(Input.is_action_pressed(&"grapple"), eye.global_position, aim)
	var pull: Vector3 = grapple.step(acceleration, delta)
	velocity += acceleration * delta + pull
	floor_snap_length = 0.0 if grapple.is_on_rope() else 0.2
	move_and_slide()

	var hookable: bool = grapple.preview(eye.global_position, aim).attaches
	_reticle.modulate = Color.GREEN if hookable else Color.WHITE
	_animate(wish, delta)


## Returns what running and jumping add to the velocity. In the air it takes no speed away.
func _running(wish: Vector3, delta: float) -> Vector3:
	if is_on_floor():
		var lacking: Vector3 = (wish * RUN_SPEED - velocity).slide(Vector3.UP)
		var jump: float = JUMP_SPEED if Input.is_action_just_pressed(&"jump") else 0.0
		return lacking.limit_length(GROUND_ACCELERATION * delta) + Vector3.UP * jump
	if grapple.is_on_rope():
		return Vector3.ZERO
	return wish * clampf(RUN_SPEED - velocity.dot(wish), 0.0, AIR_ACCELERATION * delta)


func _animate(wish: Vector3, delta: float) -> void:
	if not wish.is_zero_approx():
		var heading: float = atan2(-wish.x, -wish.z)
		mannequin.rotation.y = rotate_toward(mannequin.rotation.y, heading, TURN_SPEED * delta)
	if Input.is_action_just_pressed(&"attack"):
		mannequin.attack()
	var speed: float = velocity.slide(Vector3.UP).length() if is_on_floor() else 0.0
	mannequin.animate(speed, grapple.is_on_rope(), delta)
