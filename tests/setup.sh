# shellcheck shell=bash
# Gets dependencies and builds, for tests/run, examples/run and .ci/run. Everything it says goes to standard error.
#
# What is installed is used. What is missing comes from Debian's packages: installed by root, or unpacked under
# build/deps where that needs no root. Elsewhere glm, doctest and Google Benchmark come from pinned commits.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=$root/build/deps
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$deps/usr

say() { echo "whipcord: $*" >&2; }
has() { command -v "$1" >/dev/null; }

# Runs a command, and shows what it printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2 && return 1; }
}

# Whether a file is under one of the prefixes that CMake searches.
in_a_prefix() {
    local prefix prefixes
    IFS=: read -ra prefixes <<<"$CMAKE_PREFIX_PATH:/usr:/usr/local:/opt/homebrew:/opt/local"
    for prefix in "${prefixes[@]}"; do
        [[ -e $prefix/$1 ]] && return
    done
    return 1
}

# Sets `sign` to the header or program that shows a dependency to be there, `packages` to Debian's packages for it,
# and `source` to a repository and commit if it can be built from one.
describe() {
    source=''
    case $1 in
    compiler) sign=${CXX:-c++} packages=g++ ;;
    glm) sign=include/glm/glm.hpp packages=libglm-dev source='g-truc/glm 0af55ccecd98d4e5a8d1fad7de25ba429d60e863' ;;
    doctest)
        sign=include/doctest/doctest.h packages=doctest-dev
        source='doctest/doctest ae7a13539fb71f270b87eb2e874fbac80bc8dda2'
        ;;
    benchmark)
        sign=include/benchmark/benchmark.h packages=libbenchmark-dev
        source='google/benchmark d572f4777349d43653b21d6c2fc63020ab326db2'
        ;;
    bullet) sign=include/bullet/btBulletDynamicsCommon.h packages=libbullet-dev ;;
    assimp) sign=include/assimp/Importer.hpp packages='libassimp-dev zlib1g-dev' ;;
    eigen) sign=include/eigen3/Eigen/Dense packages=libeigen3-dev ;;
    opengl) sign=include/EGL/egl.h packages='libgl-dev libopengl-dev libegl-dev libegl-mesa0 libgl1-mesa-dri' ;;
    glfw) sign=include/GLFW/glfw3.h packages=libglfw3-dev ;;
    imgui) sign=include/imgui/imgui.h packages=libimgui-dev ;;
    stb) sign=include/stb/stb_image_write.h packages=libstb-dev ;;
    openxr) sign=include/openxr/openxr.h packages=libopenxr-dev ;;
    gnuplot) sign=gnuplot packages=gnuplot-nox ;;
    *) sign=$1 packages=$1 ;;
    esac
}

is_root() { [[ $(id -u) == 0 ]]; }

apt_install() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    has apt-get || return
    if ! is_root; then
        has sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; } || return
        as_root=(sudo "${as_root[@]}")
    fi
    say "installing with apt-get: $*"
    quietly "${as_root[@]}" apt-get update
    quietly "${as_root[@]}" apt-get install -y --no-install-recommends "$@"
}

# For a package of headers alone.
apt_unpack() {
    has apt-get && mkdir -p "$deps" || return
    say "unpacking $1 into $deps"
    (cd "$deps" && quietly apt-get download "$1" && dpkg-deb -x "$1"_*.deb . && rm "$1"_*.deb)
}

build_pinned() {
    local name=$1 repository=https://github.com/$2 commit=$3 folder=$deps/source/$1
    has git || return
    say "fetching $name from $repository at $commit into $deps"
    quietly git init "$folder" && quietly git -C "$folder" fetch --depth 1 "$repository" "$commit" &&
        quietly git -C "$folder" checkout --detach "$commit" &&
        quietly cmake -S "$folder" -B "$folder/out" -DCMAKE_INSTALL_PREFIX="$deps/usr" -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DGLM_BUILD_LIBRARY=OFF -DGLM_BUILD_TESTS=OFF -DDOCTEST_WITH_TESTS=OFF \
            -DDOCTEST_WITH_MAIN_IN_STATIC_LIB=OFF -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF &&
        quietly cmake --build "$folder/out" --parallel "$jobs" --target install
}

# Installs a package from conda-forge into build/deps/NAME, unless `sign` is there.
conda_install() {
    local name=$1 package=$2 sign=$3 conda
    [[ -e $deps/$name/$sign ]] && return
    for conda in micromamba mamba conda; do
        if has $conda; then
            say "installing $package from conda-forge into $deps/$name"
            quietly $conda create -y -p "$deps/$name" -c conda-forge --override-channels "$package"
            return
        fi
    done
    return 1
}

get_jolt() {
    in_a_prefix include/Jolt/Jolt.h && return
    conda_install jolt 'jolt-physics=5.5' include/Jolt/Jolt.h && export Jolt_ROOT=$deps/jolt && return
    say "Jolt 5 is missing: put your own on CMAKE_PREFIX_PATH, or install micromamba or conda and run this again"
    return 1
}

get() {
    local sign packages source
    [[ $1 == jolt ]] && { get_jolt; return; }
    describe "$1"
    if [[ $sign == include/* ]]; then in_a_prefix "$sign"; else has "$sign"; fi && return
    # shellcheck disable=SC2086 # Both hold several words.
    { ! is_root && [[ $1 == glm || $1 == doctest ]] && apt_unpack $packages; } || apt_install $packages ||
        { [[ -n $source ]] && build_pinned "$1" $source; } ||
        { say "$1 is missing: install it (on Debian or Ubuntu: apt-get install $packages)" && return 1; }
}

need() {
    local name
    for name; do get "$name" || exit 1; done
}

# For what only some tests or figures use.
want() {
    local name
    for name; do get "$name" || say "going on without $name"; done
}

# configure FOLDER [CMAKE OPTIONS...]
configure() {
    local folder=$1
    shift
    need compiler cmake
    if has ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; else need make; fi
    need glm
    quietly cmake -S "$root" -B "$folder" "$@"
}

# build FOLDER [TARGETS...]
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$jobs" ${1:+--target "$@"} >&2
}
