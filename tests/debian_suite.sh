# shellcheck shell=bash
# Runs programs of another Debian suite without installing them. Source tests/setup.sh before this file.
#
# The packages come from the mirror that the system already uses, and apt checks their signatures. Its state is private,
# so nothing outside the folder changes and root is not needed.

# unpack_debian_suite SUITE FOLDER PACKAGES...
# Unpacks the packages and all that they depend on into FOLDER, unless an earlier call did the same.
unpack_debian_suite() {
    local suite=$1 folder mirror archive
    folder=$(realpath -m "$2")
    shift 2
    local state=$folder/apt stamp=$folder/unpacked.txt
    [[ -e $stamp && $(<"$stamp") == "$suite $*" ]] && return
    # shellcheck disable=SC2016 # apt fills this in.
    has apt-get && mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    if [[ -z ${mirror:-} ]]; then
        say "$* must come from Debian $suite, but apt knows no Debian mirror. On Debian, run apt-get update first."
        return 1
    fi

    say "unpacking from Debian $suite into $folder: $*"
    mkdir -p "$state"/{lists/partial,archives/partial,empty}
    : >"$state/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
    # The system's hooks would act on the system. Its other settings, such as a proxy, still apply.
    cat >"$state/apt.conf" <<EOF
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
Dir::Etc::sourcelist "$state/sources.list";
Dir::Etc::sourceparts "$state/empty";
Dir::Etc::preferencesparts "$state/empty";
Acquire::Languages "none";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
EOF
    quietly apt-get -c "$state/apt.conf" update --error-on=any || return
    quietly apt-get -c "$state/apt.conf" install -y --download-only --no-install-recommends "$@" || return
    for archive in "$state"/archives/*.deb; do
        dpkg-deb -x "$archive" "$folder" || return
    done
    rm -r "$state"
    echo "$suite $*" >"$stamp"
}

# in_debian_suite FOLDER PROGRAM [ARGUMENTS...]
# Runs PROGRAM, which is any path, with the loader and the libraries in FOLDER. It replaces the calling shell, so that
# `in_debian_suite ... &` gives the program's own process id. To wait for the program, call this in parentheses.
in_debian_suite() {
    local libraries=("$1"/usr/lib/*-linux-gnu*)
    local loader=("${libraries[0]}"/ld-linux*)
    # Once installed, the libraries of the last three folders are found by links or by absolute paths.
    local path=${libraries[0]}:$1/usr/lib:${libraries[0]}/blas:${libraries[0]}/lapack:${libraries[0]}/pulseaudio
    shift
    exec "${loader[0]}" --library-path "$path" "$@"
}
