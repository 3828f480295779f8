# shellcheck shell=bash disable=SC2154 # tests/setup.sh sets `root` and `deps`.
# Builds the web playground into static files, for examples/web/run and tests/web/run. Source tests/setup.sh first.

web=$root/build/web
site=$web/site

# Runs a command with Emscripten, and the Node.js and Python that come with it. Its other tools would hide the
# machine's own, so they are on the path for nothing else.
with_emscripten() { PATH=$deps/emscripten/bin:$PATH "$@"; }

get_emscripten() {
    has emcmake && has npm && return
    conda_install emscripten 'emscripten=4.0.9' bin/emcmake && return
    say "Emscripten is missing: put emcmake and npm on the path, or install micromamba or conda and run this again"
    return 1
}

# Installs the packages of FOLDER's lock file, if that has changed.
npm_install() {
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
    say "installing npm packages in $1"
    with_emscripten quietly npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund
}

# Emscripten must not see the machine's own C headers, so it gets a folder with only the libraries that it needs.
lend() {
    local prefix prefixes path
    IFS=: read -ra prefixes <<<"$CMAKE_PREFIX_PATH:/usr:/usr/local:/opt/homebrew:/opt/local"
    for path; do
        for prefix in "${prefixes[@]}"; do
            if [[ -e $prefix/$path && ! -e $web/root/$path ]]; then
                mkdir -p "$(dirname "$web/root/$path")" && cp -R "$prefix/$path" "$web/root/$path"
            fi
        done
    done
}

# build_site ON|OFF [TARGETS...], where the first word says whether the tests are configured too.
build_site() {
    local page=$root/examples/web/page
    need cmake ninja glm
    get_emscripten
    lend include/glm include/doctest
    # A tether's step takes more stack than Emscripten gives by default.
    # With assertions, it links the system libraries that conda-forge has built already, which saves minutes.
    with_emscripten quietly emcmake cmake -S "$root" -B "$web" -G Ninja -DBUILD_TESTING="$1" \
        -DWHIPCORD_BUILD_EXAMPLES=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_FIND_ROOT_PATH="$web/root" \
        -Ddoctest_DIR="$root/tests/web" -DCMAKE_CXX_SCAN_FOR_MODULES=OFF \
        -DCMAKE_CXX_FLAGS='-O1 -msimd128' \
        -DCMAKE_EXE_LINKER_FLAGS='-sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sASSERTIONS'
    say "building in $web"
    with_emscripten build "$web" web_playground "${@:2}"
    npm_install "$root/examples/web"
    cp "$page"/{index.html,style.css} "$site"
    cp "$root/examples/web/node_modules/three/LICENSE" "$site/three.LICENSE.txt"
    cp "$root/LICENSE" "$site/LICENSE.txt"
    with_emscripten quietly "$root/examples/web/node_modules/.bin/esbuild" "$page/main.js" --bundle --minify \
        --splitting --format=esm --chunk-names='[name]' --external:./playground.js --outdir="$site"
}

# serve_site PORT, where 0 takes any free port. It never returns, and its first line of output has the address.
serve_site() {
    PATH=$deps/emscripten/bin:$PATH exec python3 -u -m http.server --bind 127.0.0.1 --directory "$site" "$1"
}
