# shellcheck shell=bash
# Finds Godot and builds the extension for it, for examples/godot/run and tests/godot/run.

# shellcheck source=tests/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tests/setup.sh"
# shellcheck source=tests/debian_suite.sh
source "$root/tests/debian_suite.sh"

project=$root/examples/godot/project
folder=$root/build/examples
minimum=$(sed -n 's/^compatibility_minimum = "\(.*\)"/\1/p' "$project/addons/whipcord/whipcord.gdextension")

# Whether a program is a Godot 4 that is new enough.
is_suitable() {
    [[ $("$1" --version 2>/dev/null | tail -1) =~ ^4\.([0-9]+)\. ]] && ((BASH_REMATCH[1] >= ${minimum#4.}))
}

# Sets `program` to the user's own Godot, or leaves it empty and unpacks Debian's.
find_godot() {
    if [[ -n ${GODOT:-} ]]; then
        is_suitable "$GODOT" || { say "GODOT is '$GODOT', which is not Godot $minimum or a later 4.x" && return 1; }
        program=$(realpath -s "$(type -P "$GODOT")")
        return
    fi
    for program in $(type -P godot4 godot); do
        is_suitable "$program" && return
    done
    program=''
    unpack_debian_suite unstable "$deps/godot" godot ||
        { say "put Godot $minimum or a later 4.x on PATH, or set GODOT to its path" && return 1; }
}

godot() (
    [[ -z $program ]] || exec "$program" "$@"
    in_debian_suite "$deps/godot" "$deps/godot/usr/bin/godot" "$@"
)

# Builds the extension into the project, and lets Godot find the project's classes.
build_project() {
    local headers
    headers=$folder/godot/$(godot --version | tail -1)
    if [[ ! -e $headers/gdextension_interface.h ]]; then
        mkdir -p "$headers"
        (cd "$headers" && quietly godot --headless --dump-gdextension-interface)
    fi
    configure "$folder" -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF -DWHIPCORD_BUILD_EXAMPLES=ON \
        -DCMAKE_UNITY_BUILD=ON -DWHIPCORD_GODOT_INCLUDE_DIR="$headers" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    say "building the extension in $folder"
    quietly build "$folder" whipcord_godot
    # A headless Godot crashes as it quits if it has to find an extension by itself.
    mkdir -p "$project/.godot"
    echo res://addons/whipcord/whipcord.gdextension >"$project/.godot/extension_list.cfg"
    quietly godot --headless --path "$project" --import
}

# play_headless BACK_END [GODOT OPTIONS...]
# Runs the project as fast as it can, on `jolt` or `godot_physics`. Godot goes on after a script's error and exits with
# 0 when its frames run out, so the run fails unless it prints that it passed, and prints no error.
play_headless() {
    local log=$folder/godot/$1.log
    GODOT_EDITOR_CUSTOM_FEATURES=$1 godot --headless --no-header --path "$project" --fixed-fps 60 --quit-after 20000 \
        "${@:2}" 2>&1 | tee "$log" && grep -q ' passed\.$' "$log" && ! grep -q ERROR "$log"
}
