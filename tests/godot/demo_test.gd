extends "suite.gd"
## The demo, played with a keyboard and a mouse.


func test_the_player_cuts_the_bridge_and_falls() -> void:
	var course: Course = (load("res://demo/course.tscn") as PackedScene).instantiate()
	add_child(course)
	var player: Player = course.player
	player.position = course.bridge.get_deck_point(0.4) + Vector3.UP * 0.1
	await ticks(30)
	var start: Vector3 = player.position
	var key: InputEventKey = InputEventKey.new()
	key.physical_keycode = KEY_W
	await _hold(key, 30)
	check(player.position.z < start.z - 1.0 and player.is_on_floor(), "W runs along the bridge")
	var button: InputEventMouseButton = InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	await _hold(button, 90)
	check(player.position.y < start.y - 3.0, "a click cuts the ropes, and the player falls")


func _hold(event: InputEvent, count: int) -> void:
	for pressed: bool in [true, false]:
		var copy: InputEvent = event.duplicate()
		copy.set(&"pressed", pressed)
		Input.parse_input_event(copy)
		await ticks(count if pressed else 2)
