@tool
class_name Mannequin
extends Skeleton3D
## Stands in for an imported character and its animations, which know nothing of the ground.

signal cut_began
signal cut_ended

const LEG_BONE: float = 0.43
const ANKLE_HEIGHT: float = 0.08
const STRIDES_PER_SECOND: float = 1.6
const STANCE: float = 0.4 ## The fraction of a stride for which a foot is down.
const WIND_UP: float = 0.15
const CUT: float = 0.15
const RECOVERY: float = 0.25

var _stride: float = 0.0
var _attack_time: float = INF
var _reach: float = 0.0
var _material: StandardMaterial3D = StandardMaterial3D.new()


func _init() -> void:
	_material.albedo_color = Color(0.2, 0.4, 0.7)
	clear_bones()
	_add("Hips", "", Vector3(0.0, 0.99, 0.0), Vector3(0.32, 0.18, 0.2), Vector3.ZERO)
	_add("Spine", "Hips", Vector3(0.0, 0.1, 0.0), Vector3(0.27, 0.2, 0.17), Vector3.UP)
	_add("Chest", "Spine", Vector3(0.0, 0.18, 0.0), Vector3(0.36, 0.24, 0.21), Vector3.UP)
	_add("Neck", "Chest", Vector3(0.0, 0.24, 0.0), Vector3(0.08, 0.08, 0.08), Vector3.UP)
	_add("Head", "Neck", Vector3(0.0, 0.07, 0.0), Vector3(0.17, 0.21, 0.22), Vector3.UP)
	for side: String in [".L", ".R"]:
		var x: float = -1.0 if side == ".L" else 1.0
		var leg: Vector3 = Vector3(0.11, LEG_BONE, 0.12)
		var arm: Vector3 = Vector3(0.08, 0.28, 0.08)
		var foot: Vector3 = Vector3(0.1, ANKLE_HEIGHT, 0.18)
		var toe: Vector3 = Vector3(0.0, 0.02 - ANKLE_HEIGHT, -0.13)
		_add("Thigh" + side, "Hips", Vector3(0.11 * x, -0.05, 0.0), leg, Vector3.DOWN)
		_add("Shin" + side, "Thigh" + side, Vector3.DOWN * LEG_BONE, leg, Vector3.DOWN)
		_add("Foot" + side, "Shin" + side, Vector3.DOWN * LEG_BONE, foot, Vector3(0.0, -1.0, -0.45))
		_add("Toe" + side, "Foot" + side, toe, Vector3(0.1, 0.04, 0.06), Vector3.FORWARD)
		_add("Arm" + side, "Chest", Vector3(0.23 * x, 0.2, 0.0), arm, Vector3.DOWN)
		_add("Forearm" + side, "Arm" + side, Vector3.DOWN * arm.y, arm, Vector3.DOWN)
		_add("Hand" + side, "Forearm" + side, Vector3.DOWN * arm.y, Vector3.ONE * 0.09, Vector3.ZERO)
	reset_bone_poses()


## Starts a cut, unless one is under way.
func attack() -> void:
	if _attack_time >= WIND_UP + CUT + RECOVERY:
		_attack_time = 0.0


## Poses it for running on a flat floor at [param speed].
func animate(speed: float, on_rope: bool, delta: float) -> void:
	_stride = fposmod(_stride + STRIDES_PER_SECOND * delta, 1.0)
	_reach = move_toward(_reach, 1.0 if on_rope else 0.0, 6.0 * delta)
	var step: float = minf(speed * STANCE / STRIDES_PER_SECOND, 0.8)
	var hip_height: float = 0.92 - 0.12 * step
	set_bone_pose_position(0, Vector3(0.0, hip_height + 0.05, 0.0))
	_pose_leg(".L", _stride, step, hip_height)
	_pose_leg(".R", fposmod(_stride + 0.5, 1.0), step, hip_height)
	_turn("Arm.L", Vector3(lerpf(-step * cos(TAU * _stride), 2.8, _reach), 0.0, 0.0))
	_turn("Forearm.L", Vector3(0.8 * (1.0 - _reach), 0.0, 0.0))
	_pose_sword_arm(delta)


func _pose_leg(side: String, phase: float, step: float, hip_height: float) -> void:
	var swing: float = maxf(inverse_lerp(STANCE, 1.0, phase), 0.0)
	var back: float = phase / STANCE if phase < STANCE else 1.0 - smoothstep(0.0, 1.0, swing)
	var ahead: float = step * (0.5 - back)
	var down: float = hip_height - ANKLE_HEIGHT - 0.25 * step * sin(PI * swing)
	var bend: float = acos(minf(Vector2(ahead, down).length() / (2.0 * LEG_BONE), 1.0))
	var lean: float = atan2(ahead, down)
	_turn("Thigh" + side, Vector3(lean + bend, 0.0, 0.0))
	_turn("Shin" + side, Vector3(-2.0 * bend, 0.0, 0.0))
	_turn("Foot" + side, Vector3(bend - lean, 0.0, 0.0))


func _pose_sword_arm(delta: float) -> void:
	var before: float = _attack_time
	_attack_time += delta
	if before < WIND_UP and _attack_time >= WIND_UP:
		cut_began.emit()
	if before < WIND_UP + CUT and _attack_time >= WIND_UP + CUT:
		cut_ended.emit()
	var cut: float = smoothstep(WIND_UP, WIND_UP + CUT, _attack_time)
	var raised: float = smoothstep(0.0, WIND_UP, _attack_time)
	raised -= smoothstep(0.0, RECOVERY, _attack_time - WIND_UP - CUT)
	_turn("Arm.R", Vector3(0.6, lerpf(-1.6, 1.2, cut), 0.0) * raised)
	_turn("Forearm.R", Vector3(1.4 * (1.0 - raised), 0.0, 0.0))


func _turn(bone: String, angles: Vector3) -> void:
	set_bone_pose_rotation(find_bone(bone), Quaternion.from_euler(angles))


## Adds a bone, and a box of [param size] that reaches from it [param towards] one side.
func _add(bone: String, parent: String, offset: Vector3, size: Vector3, towards: Vector3) -> void:
	var index: int = add_bone(bone)
	set_bone_parent(index, find_bone(parent))
	set_bone_rest(index, Transform3D(Basis.IDENTITY, offset))
	var box: BoxMesh = BoxMesh.new()
	box.size = size
	box.material = _material
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = box
	instance.position = towards * size / 2.0
	var attachment: BoneAttachment3D = BoneAttachment3D.new()
	attachment.name = bone.replace(".", "")
	attachment.bone_name = bone
	attachment.add_child(instance)
	add_child(attachment, false, Node.INTERNAL_MODE_BACK)
