"""Installs voice-ref into .venv and starts it: the part of the launchers that every system shares.

    launch.py play [ARGUMENT...]    install if need be, then run voice-ref
    launch.py install EXTRA,...     only install

This runs on whatever Python the user has, so it keeps to the syntax and library of Python 3.6.
"""

import contextlib
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path


def pythons_for(platform):
    """The versions that have a wheel for everything, best first. check_lock.py holds the lock to this."""
    # No release of pocketsphinx has a wheel for 3.12 on Arm Linux.
    return ("3.13", "3.11") if "linux" in platform and "aarch64" in platform else ("3.13", "3.12", "3.11")


PYTHONS = pythons_for(sysconfig.get_platform())
if sys.platform == "darwin" and int(os.uname().release.split(".")[0]) < 22:
    # Before macOS 13, which is Darwin 22, onnxruntime has no wheel for Python 3.13.
    PYTHONS = ("3.12", "3.11")
# srt is pure Python, and has no wheel. Anything else without one would need a compiler.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "srt")
# The first to read UV_SYSTEM_CERTS.
OLDEST_UV = (0, 11)

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
STAMP = VENV / "installed.json"
UV_HOME = ROOT / ".uv"

GET_PYTHON = (
    f"Check the internet connection and try again, or install Python {PYTHONS[0]} from "
    "https://www.python.org/downloads/"
    + (' (choose "Windows installer (64-bit)", even on an Arm computer).' if WINDOWS else "")
)


class Stop(Exception):
    """Why the launcher cannot go on, in words for the player."""


def say(text):
    print(text, file=sys.stderr, flush=True)


def program(venv, name):
    return str(venv / "Scripts" / f"{name}.exe" if WINDOWS else venv / "bin" / name)


def environment():
    defaults = {
        "UV_CACHE_DIR": str(UV_HOME / "cache"),
        "UV_PYTHON_INSTALL_DIR": str(UV_HOME / "python"),
        "UV_PYTHON_INSTALL_BIN": "0",
        "UV_PYTHON_INSTALL_REGISTRY": "0",
        # Proxies at schools and offices sign with a certificate that only the system knows.
        "UV_SYSTEM_CERTS": "1",
    }
    if WINDOWS:
        # OneDrive refuses hard links.
        defaults["UV_LINK_MODE"] = "copy"
    return {**defaults, **os.environ}


def succeeds(*command, errors=None):
    """Runs a step, keeping it off standard input and output, which are the game's."""
    null = subprocess.DEVNULL
    try:
        status = subprocess.call(
            command, cwd=str(ROOT), env=environment(), stdin=null, stdout=null, stderr=errors
        )
    except OSError:
        return False
    return status == 0


def answer(*command):
    """What a command prints, or nothing if it fails."""
    null = subprocess.DEVNULL
    try:
        printed = subprocess.check_output(command, env=environment(), stdin=null, stderr=null)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return printed.decode(errors="replace").strip()


def is_recent(uv):
    version = re.match(r"uv (\d+)\.(\d+)", answer(uv, "--version"))
    return bool(version) and tuple(map(int, version.groups())) >= OLDEST_UV


def need_uv():
    tool = UV_HOME / "tool"
    for uv in (shutil.which("uv"), program(tool, "uv")):
        if uv and is_recent(uv):
            return str(Path(uv).absolute())
    pip = (program(tool, "python"), "-m", "pip", "install", "--quiet", "--no-cache-dir")
    pip += ("--disable-pip-version-check", "--only-binary", ":all:")
    # Silenced, or Ctrl-C would show its traceback.
    if not succeeds(sys.executable, "-m", "venv", "--clear", str(tool), errors=subprocess.DEVNULL):
        raise Stop(f"This Python cannot fetch the installer, uv. {GET_PYTHON}")
    wanted = ("uv>={}.{}".format(*OLDEST_UV),)
    if sys.version_info < (3, 8):  # noqa: UP036
        # uv needs no Python, whatever its wheel says, but the pip of that time cannot read the wheel.
        succeeds(*pip, "pip==21.3.1")
        wanted += ("--ignore-requires-python",)
    if not succeeds(*pip, *wanted):
        raise Stop(f"The installer, uv, could not be downloaded. {GET_PYTHON}")
    if not is_recent(program(tool, "uv")):
        raise Stop("The installer, uv, does not run on this computer. Its system may be too old.")
    return program(tool, "uv")


def this_python_suits():
    return (
        "{}.{}".format(*sys.version_info) in PYTHONS
        and sys.implementation.name == "cpython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and (not WINDOWS or sysconfig.get_platform() == "win-amd64")
    )


def choose_python(uv):
    """A Python that is here already, or else the name of one for uv to fetch."""
    if this_python_suits():
        return sys.executable
    if os.environ.get("PYTHON"):
        say("The Python that PYTHON names cannot run voice-ref's libraries. Looking for another.")
    # soxr has no wheel for Windows on Arm, which can run x86-64 programs.
    names = [f"cpython-{version}" + ("-windows-x86_64-none" if WINDOWS else "") for version in PYTHONS]
    for name in names:
        if answer(uv, "python", "find", "--system", "--no-project", name):
            return name
    say(f"Downloading Python {PYTHONS[0]} into this folder.")
    return names[0]


def make_venv(uv):
    python = choose_python(uv)
    if VENV.exists():
        shutil.rmtree(str(VENV))
    if not succeeds(uv, "venv", "--quiet", "--no-project", "--relocatable", "--python", python, str(VENV)):
        raise Stop(f"No Python that suits voice-ref could be set up. {GET_PYTHON}")


def install_libraries(uv, extras):
    install = (uv, "pip", "install", "--quiet", "--python", program(VENV, "python"), *WHEELS_ONLY)
    install += ("--editable", ".[{}]".format(",".join(extras)))
    if not succeeds(*install, "--constraint", "requirements.lock"):
        # The locked wheels leave out older versions of macOS, for one.
        say("The locked versions do not install here. Trying the newest that do.")
        if not succeeds(*install):
            raise Stop(
                "The libraries could not be installed, for the reason above. "
                "Check the internet connection and the free disk space, and try again."
            )
    # A relative path survives a move, and Python 3.11 on Windows misreads accents in this file.
    for link in VENV.glob("Lib/site-packages/*voice_ref.pth" if WINDOWS else "lib/*/*/*voice_ref.pth"):
        link.unlink()  # It may be a hard link into uv's cache.
        link.write_text(os.path.relpath(str(ROOT), str(link.parent)) + "\n")


def installed():
    """What .venv holds: nothing, if its install was cut short or its Python has gone or been replaced."""
    try:
        stamp = json.loads(STAMP.read_text())
    except (OSError, ValueError):
        return {}
    if os.environ.get("PYTHON") not in (None, "", stamp["python"]):
        return {}
    probe = "import importlib.util as u, sys; sys.exit(not u.find_spec('numpy'))"
    return stamp if succeeds(program(VENV, "python"), "-I", "-c", probe, errors=subprocess.DEVNULL) else {}


@contextlib.contextmanager
def only_installer():
    UV_HOME.mkdir(exist_ok=True)
    (UV_HOME / ".gitignore").write_text("*\n")
    with (UV_HOME / "installing").open("w") as lock:
        try:
            if WINDOWS:
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise Stop("Another window is installing voice-ref. Try again when it has finished.") from None
        except OSError:
            pass  # Some network drives have no locks.
        yield


def need_project(extras):
    sources = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.lock"))
    digest = hashlib.sha256(sources).hexdigest()
    stamp = installed()
    if stamp.get("digest") == digest and set(extras) <= set(stamp["extras"]):
        return
    with only_installer():
        say("Installing voice-ref and its libraries. This takes a minute or two, once.")
        uv = need_uv()
        if stamp:
            STAMP.unlink()
        else:
            make_venv(uv)
        install_libraries(uv, extras)
        python = stamp.get("python", os.environ.get("PYTHON"))
        kept = stamp["extras"] if stamp.get("digest") == digest else []
        STAMP.write_text(json.dumps({"digest": digest, "extras": sorted({*extras, *kept}), "python": python}))


def play(arguments):
    # -P keeps files in the current folder from standing in for libraries.
    command = [program(VENV, "python"), "-P", "-m", "voice_ref", *arguments]
    # In a folder that iCloud keeps, macOS hides the .pth file that leads here, and Python then skips it.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows has no true exec. Ctrl-C reaches the game too, which needs time to save.
    signal.signal(signal.SIGINT, lambda *_: None)
    status = subprocess.call(command)
    # The status of a crash is too large for sys.exit until it is signed.
    return status - 2**32 if status >= 2**31 else status


def main(action, *arguments):
    try:
        if action == "install":
            need_project(arguments[0].split(","))
            return 0
        need_project(["piper"])
        return play(arguments)
    except Stop as stop:
        say(f"voice-ref: {stop}")
    except OSError as error:
        say(f"voice-ref: {error}")
        say("Close any other voice-ref window, check that you may write to its folder, and try again.")
    except KeyboardInterrupt:
        say("\nStopped. The next start will finish installing.")
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
