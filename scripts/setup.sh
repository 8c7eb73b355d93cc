# Shared by ./play, ./test and .ci/run, which set $root to the checkout.

venv="$root/.venv"
python="${PYTHON:-python3}"
# Vosk's wheel needs libatomic.
to_play="ca-certificates espeak-ng libatomic1 libportaudio2"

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
    $sudo apt-get update -qq </dev/null >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing </dev/null >&2
}

install_project() {
    (cd "$root" && "$venv/bin/python" -m pip install --quiet "$@" </dev/null >&2)
}

# Installs voice-ref into .venv with these extras, at the locked versions, unless that has been done.
need_project() {
    stamp="$venv/installed-$1"
    wanted=$(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum)
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted $root" ] || return 0
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        echo "voice-ref needs Python 3.11 or newer. Install it, or set PYTHON to where it is." >&2
        exit 1
    fi
    "$python" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    echo "Installing voice-ref and its libraries. This takes a minute or two, once." >&2
    [ -x "$venv/bin/pip" ] || "$python" -m venv "$venv"
    install_project -c requirements.lock -e ".[$1]" || {
        # The newest wheels leave out older versions of macOS, for one.
        echo "The locked versions do not install here. Trying the newest that do." >&2
        install_project --prefer-binary -e ".[$1]"
    }
    echo "$wanted $root" >"$stamp"
}

need_to_play() {
    need_packages $to_play
    need_project piper
}

need_to_test() {
    need_packages $to_play \
        chromium flite git libasound2-plugins pulseaudio pulseaudio-utils tmux wordnet-base
    need_project piper,dev
}
