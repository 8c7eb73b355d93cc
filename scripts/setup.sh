# shellcheck shell=sh disable=SC2034,SC2086,SC2154
# Shared by ./play, ./test and .ci/run, which set $root to the checkout.
# It installs Debian's packages and finds any Python. launch.py does the rest.

venv="$root/.venv"
# Vosk's wheel needs libatomic.
to_play="ca-certificates espeak-ng libatomic1 libportaudio2 wordnet-base"

stop() {
    echo "voice-ref: $*" >&2
    exit 1
}

# Installs the Debian packages that are missing. Other systems have their own, or need none.
need_packages() {
    command -v apt-get >/dev/null || return 0
    missing=""
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q "ok installed" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing system packages:$missing" >&2
    sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    # One broken source fails the update, though the rest may have all that is needed.
    $sudo apt-get update -qq </dev/null >&2 || true
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing </dev/null >&2 ||
        stop "Some system packages could not be installed. As an administrator, run: apt-get install$missing"
}

# Sets $python, and says whether it can run launch.py.
try_python() {
    python=$(command -v "$1") || return 1
    # Without the developer tools, a Mac's python3 only opens a window that offers them.
    if [ "$python" = /usr/bin/python3 ] && [ -x /usr/bin/xcode-select ]; then
        /usr/bin/xcode-select -p >/dev/null 2>&1 || return 1
    fi
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 6))' </dev/null >/dev/null 2>&1
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        try_python "$PYTHON" || stop "PYTHON is set to $PYTHON, which is not Python 3.6 or newer. Correct it, or unset it."
        return
    fi
    start="$root/.uv/start"
    for name in "$start/bin/python" python3 python3.13 python3.12 python3.11 python; do
        ! try_python "$name" || return 0
    done
    if command -v uv >/dev/null; then
        UV_CACHE_DIR="$root/.uv/cache" UV_PYTHON_INSTALL_DIR="$root/.uv/python" UV_SYSTEM_CERTS=1 \
            uv venv --quiet --no-project --allow-existing --python 3.13 "$start" </dev/null >&2 || true
        ! try_python "$start/bin/python" || return 0
    fi
    need_packages python3
    try_python python3 ||
        stop "Python is needed. Install Python 3.13 from https://www.python.org/downloads/ and try again."
}

need_python() {
    find_python
    # Debian's Python comes without pip, which fetches uv.
    [ -x "$root/.uv/tool/bin/uv" ] || [ -f "$venv/installed.json" ] ||
        "$python" -c 'import ensurepip' </dev/null 2>/dev/null || need_packages python3-venv
}

need_to_play() {
    need_packages $to_play
    need_python
}

# Biome and TypeScript. package.json pins both, and neither depends on anything but its own binary.
need_to_check_the_pages() {
    command -v npm >/dev/null || need_packages npm
    (cd "$root" && npm install --no-package-lock --no-audit --no-fund --loglevel error </dev/null >&2) ||
        stop "Biome and TypeScript could not be installed. Install Node.js with npm, and try again."
}

need_to_test() {
    need_packages $to_play \
        chromium firefox-esr flite git libasound2-plugins openssl procps pulseaudio pulseaudio-utils tmux
    need_python
    "$python" "$root/scripts/launch.py" install piper,dev,benchmarks
}
