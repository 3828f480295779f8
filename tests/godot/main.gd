extends SceneTree
## Runs each *_test.gd beside this file, or those that are named after --.

const Suite: GDScript = preload("suite.gd")


func _initialize() -> void:
	var folder: String = (get_script() as Script).resource_path.get_base_dir()
	var files: Array = OS.get_cmdline_user_args()
	if files.is_empty():
		files = DirAccess.get_files_at(folder)
		files = files.filter(func(file: String) -> bool: return file.ends_with("_test.gd"))
	var failures: int = 0
	await physics_frame
	print("Physics: ", root.world_3d.direct_space_state.get_class())
	for file: String in files:
		var script: GDScript = load(folder.path_join(file))
		if not script or not script.can_instantiate():
			failures += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			if method.name.begins_with("test_"):
				var suite: Suite = script.new()
				root.add_child(suite)
				await suite.call(method.name)
				failures += suite.failures
				suite.free()
				await physics_frame
	print("%d checks failed." % failures if failures else "The tests passed.")
	quit(1 if failures else 0)
