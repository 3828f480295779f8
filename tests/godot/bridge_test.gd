extends "suite.gd"
## WhipcordBridge3D with rigid bodies, cuts and changes of its settings.

var _bridge: WhipcordBridge3D = WhipcordBridge3D.new()


func _ready() -> void:
	_bridge.position = Vector3(5.0, 10.0, 0.0)
	_bridge.rotation.y = 0.7
	_bridge.settings = WhipcordBridgeSettings.new()
	add_child(_bridge)


func test_a_load_bends_it_by_the_closed_form() -> void:
	var middle: Vector3 = _bridge.get_deck_point(0.5)
	var crate: RigidBody3D = RigidBody3D.new()
	crate.mass = 40.0
	crate.add_to_group(&"bridge_loads")
	place(crate, box(Vector3(0.8, 0.3, 0.8)), middle + Vector3.UP * 0.16)
	await ticks(600)
	var expected: float = 40.0 * 9.81 / (200.0 * TAU * TAU)
	var sunk: float = middle.y - _bridge.get_deck_point(0.5).y
	var above: float = crate.position.y - 0.15 - _bridge.get_deck_point(0.5).y
	check(absf(sunk - expected) < 0.005, "40 kg bend it %.3f m, for %.3f" % [sunk, expected])
	check(absf(above) < 0.03, "the crate rests %.3f m above the deck" % above)


func test_it_breaks_and_mends() -> void:
	var spot: Vector3 = _bridge.get_deck_point(0.25)
	var seen: Array[String] = []
	_bridge.plank_lost.connect(func(_plank: Transform3D) -> void: seen.append("plank_lost"))
	_bridge.cut.connect(func(_point: Vector3) -> void: seen.append("cut"))
	await ticks(2)
	check(_is_solid(spot), "a whole deck stops a ray")
	_bridge.knock_out(spot)
	await ticks(3)
	check(not _is_solid(spot), "a lost plank does not")
	place(StaticBody3D.new(), box(Vector3(100.0, 2.0, 100.0)), Vector3(0.0, 4.0, 0.0))
	_bridge.cut_ropes(_bridge.get_deck_point(0.5))
	await ticks(300)
	var height: float = _bridge.get_deck_point(0.45).y
	check(absf(height - 5.0) < 0.3, "a cut half lies at %.2f m, on ground at 5 m" % height)
	check(seen == ["plank_lost", "cut"], "its signals were %s" % [seen])
	_bridge.mend()
	await ticks(3)
	check(_is_solid(spot), "a mended deck stops a ray")


func test_it_follows_its_settings() -> void:
	_bridge.settings.sag = 3.0
	_bridge.settings.plank_count = 11
	await ticks(3)
	var middle: Vector3 = _bridge.to_global(_bridge.end / 2.0) + Vector3.DOWN * 3.0
	check(_is_solid(middle), "new settings move the planks")


func _is_solid(point: Vector3) -> bool:
	var reach: Vector3 = Vector3.UP * 0.2
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		point + reach, point - reach
	)
	return not get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
