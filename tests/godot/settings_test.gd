extends "suite.gd"
## The settings as the inspector and the scene files see them.


func test_the_inspector_has_ranges_units_and_choices() -> void:
	var shown: Dictionary[String, Dictionary] = {}
	for property: Dictionary in WhipcordGrappleSettings.new().get_property_list():
		shown[property.name] = property
	var limits: PackedStringArray = shown["range"].hint_string.split(",")
	check(
		float(limits[0]) == 0.5 and float(limits[1]) == 1000.0 and limits[3] == "suffix:m",
		"a length has its range and unit"
	)
	check(shown["model"].hint_string == "stiffness,frequency,rigid", "an enum has its choices")
	check(shown["hook_layers"].hint == PROPERTY_HINT_LAYERS_3D_PHYSICS, "a mask has its layers")
	check("wrap/radius" in shown and "space/up" not in shown, "inner structs are sections")


func test_they_are_saved_and_loaded() -> void:
	var settings: WhipcordBridgeSettings = WhipcordBridgeSettings.new()
	settings.set("vertical/size", 3)
	settings.set("vertical/2/frequency", 3.5)
	settings.set("collider_roll", 1)
	var folder: DirAccess = DirAccess.create_temp("whipcord")
	var path: String = folder.get_current_dir().path_join("bridge.tres")
	ResourceSaver.save(settings, path)
	var loaded: Resource = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	check(
		loaded.get("vertical/2/frequency") == 3.5 and loaded.get("collider_roll") == 1,
		"a longer list and an enum come back from a file"
	)
	check("width" not in FileAccess.get_file_as_string(path), "defaults are not written")


func test_bad_values_are_refused_by_name() -> void:
	var bad: Dictionary[String, Variant] = {
		"range": -1.0, "frequency": NAN, "model": 256, "wrap/max_bends": -1
	}
	for field: String in bad:
		var settings: WhipcordGrappleSettings = WhipcordGrappleSettings.new()
		settings.set(field, bad[field])
		var error: String = WhipcordGrappleSolver.new().configure(settings, false)
		check(error.begins_with(field.replace("/", ".")), "refused: " + error)
	var sword: WhipcordBladeSettings = WhipcordBladeSettings.new()
	sword.set("capsules/size", 1000)
	var refusal: String = WhipcordBladeSolver.new().configure(sword)
	check(refusal.begins_with("capsules.size"), "refused: " + refusal)
