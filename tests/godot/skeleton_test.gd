extends "suite.gd"
## WhipcordFeet3D and WhipcordAim3D on the mannequin, and on each glTF file in WHIPCORD_RIGS.


func test_feet_find_a_slope() -> void:
	var models: Dictionary[String, Node3D] = {"the mannequin": Mannequin.new()}
	var folder: String = OS.get_environment("WHIPCORD_RIGS")
	for file: String in DirAccess.get_files_at(folder) if folder else PackedStringArray():
		if file.get_extension() in ["glb", "gltf"]:
			var document: GLTFDocument = GLTFDocument.new()
			var state: GLTFState = GLTFState.new()
			state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_DISCARD_TEXTURES
			document.append_from_file(folder.path_join(file), state)
			models[file] = document.generate_scene(state)
	var slope: Node3D = place(StaticBody3D.new(), box(Vector3(500.0, 0.0001, 500.0)), Vector3.ZERO)
	slope.rotation.z = 0.15
	for label: String in models:
		add_child(models[label])
		var found: Array[Node] = find_children("", "Skeleton3D", true, false)
		await _stand(label, found[0] as Skeleton3D, tan(slope.rotation.z))
		models[label].free()


func test_a_wrong_choice_of_bone_is_named() -> void:
	var skeleton: Skeleton3D = Mannequin.new()
	add_child(skeleton)
	var error: String = WhipcordAimSolver.new().bind(skeleton, {"head": "Nose"}, Vector3.ZERO)
	check(error.begins_with("head"), "refused: " + error)


func test_the_head_returns_when_its_target_is_freed() -> void:
	var skeleton: Skeleton3D = Mannequin.new()
	var aim: WhipcordAim3D = WhipcordAim3D.new()
	skeleton.add_child(aim)
	add_child(skeleton)
	aim.target = place(StaticBody3D.new(), sphere(0.1), Vector3(100.0, 1.6, -100.0))
	var head: Node3D = skeleton.get_node(^"Head")
	await ticks(90)
	var turned: float = head.global_rotation_degrees.y
	aim.target.free()
	await ticks(90)
	var after: float = head.global_rotation_degrees.y
	check(
		absf(turned + 45.0) < 2.0 and absf(after) < 1.0,
		"the head turns %.1f degrees, and back to %.1f" % [turned, after]
	)


## On a slope, each of the lowest bones should be as high above the ground as it was at rest.
func _stand(label: String, skeleton: Skeleton3D, rise: float) -> void:
	var rest: Array[Vector3] = _positions(skeleton)
	var placed: Array[Vector3] = []
	var feet: WhipcordFeet3D = WhipcordFeet3D.new()
	feet.modification_processed.connect(func() -> void: placed.assign(_positions(skeleton)))
	skeleton.add_child(feet)
	await ticks(90)
	var height: float = rest.map(func(at: Vector3) -> float: return at.y).max()
	# A rig may also have an animator's handles, which nothing moves.
	var foot: RegEx = RegEx.create_from_string("(?i)^(?!.*(ik|control)).*(foot|leg)")
	var before: float = 0.0
	var after: float = 0.0
	for bone: int in rest.size():
		if rest[bone].y < 0.15 * height and foot.search(skeleton.get_bone_name(bone)):
			before = maxf(before, absf(rise * rest[bone].x))
			after = maxf(after, absf(placed[bone].y - rise * placed[bone].x - rest[bone].y))
	check(
		after < 0.3 * before,
		"%s: feet that were %.3f m off a slope are %.3f m off" % [label, before, after]
	)


func _positions(skeleton: Skeleton3D) -> Array[Vector3]:
	var positions: Array[Vector3] = []
	for bone: int in skeleton.get_bone_count():
		positions.append(skeleton.to_global(skeleton.get_bone_global_pose(bone).origin))
	return positions
