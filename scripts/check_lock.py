"""Checks that requirements.lock installs from wheels on every system and Python that the launchers serve."""

import subprocess
import sys

from launch import ROOT, WHEELS_ONLY, Stop, environment, need_uv, pythons_for

# Each is the oldest version of its system that the locked wheels allow.
SYSTEMS = {
    "Windows on x86-64": ("x86_64-pc-windows-msvc", ""),
    "macOS 13 on Intel": ("x86_64-apple-darwin", "13.0"),
    # The wheels' names say 13.0, but the libraries inside them need 13.4.
    "macOS 13.4 on Apple silicon": ("aarch64-apple-darwin", "13.4"),
    "Linux with glibc 2.28 on x86-64": ("x86_64-manylinux_2_28", ""),
    "Linux with glibc 2.28 on Arm": ("aarch64-manylinux_2_28", ""),
}


def pins(text):
    return {line.split()[0] for line in text.splitlines() if "==" in line}


def fault(uv, system, python):
    platform, macos = SYSTEMS[system]
    command = [uv, "pip", "compile", "pyproject.toml", "--extra", "piper", *WHEELS_ONLY]
    command += ["--constraint", "requirements.lock", "--quiet", "--no-header", "--no-annotate"]
    command += ["--python", sys.executable, "--python-version", python, "--python-platform", platform]
    env = environment() | {"MACOSX_DEPLOYMENT_TARGET": macos}
    # What uv has cached is nearly always enough, and many times quicker.
    for network in (["--offline"], []):
        result = subprocess.run(command + network, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
        if result.returncode == 0:
            break
    else:
        return result.stderr.strip() or "uv failed"
    # A constraint says nothing about a package that it leaves out. scripts/lock omits pyobjc's on purpose.
    unlocked = pins(result.stdout) - pins((ROOT / "requirements.lock").read_text())
    missing = sorted(pin for pin in unlocked if not pin.startswith("pyobjc-framework"))
    return f"Not in the lock: {', '.join(missing)}. Run scripts/lock." if missing else ""


def main():
    try:
        uv = need_uv()
    except Stop as stop:
        return str(stop)
    targets = [(system, python) for system in SYSTEMS for python in pythons_for(SYSTEMS[system][0])]
    faults = [fault(uv, *target) for target in targets]
    for (system, python), found in zip(targets, faults, strict=True):
        if found:
            print(f"{system}, Python {python}:\n{found}\n")
    print(f"The lock resolves to wheels for {faults.count('')} of {len(targets)} systems and Pythons.")
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
