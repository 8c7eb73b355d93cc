"""A private PulseAudio server. All that is played into its room comes back on its microphone."""

import functools
import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import soundfile
import soxr

RATE = 16000
RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=40"]


@functools.cache
def synthetic(text, voice):
    """Speech from one of flite's voices: slt, rms, awb or kal16."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        samples, rate = soundfile.read(path, dtype="float32")
    return 0.6 * soxr.resample(samples, rate, RATE) / np.abs(samples).max()


class VirtualCard:
    def __init__(self, *modules, microphone="room.monitor", loudspeaker="room", watched=None):
        """`modules` are loaded as well, such as further sinks. Waits hear `watched`, or the microphone."""
        assert shutil.which("pulseaudio"), "PulseAudio is missing: ./test installs what the tests need"
        self._modules, self._microphone, self._loudspeaker = modules, microphone, loudspeaker
        self._watched = watched or microphone
        # Not pytest's folder, whose path is too long for a socket.
        self._folder = Path(tempfile.mkdtemp(prefix="card"))
        self.env = {"PULSE_SERVER": f"unix:{self._folder}/socket"}
        self._processes = []
        # Seconds of the room's sound. Waits count these, so they stretch when the machine is busy.
        self.now = self.loud_at = 0.0
        self._moved = threading.Condition()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self):
        modules = [
            "module-null-sink sink_name=room rate=48000 channels=1",
            *self._modules,
            f"module-native-protocol-unix auth-anonymous=1 socket={self._folder}/socket",
        ]
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder))
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        self.spawn(["pulseaudio", *options, *(f"--load={module}" for module in modules)], private)
        deadline = time.monotonic() + 20
        while self.spawn(["pactl", "set-default-source", self._microphone]).wait():
            assert time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.1)
        self.pactl("set-default-sink", self._loudspeaker)
        monitor = self.spawn(["parec", f"--device={self._watched}", *RAW], stdout=subprocess.PIPE)
        # A new sink may take two seconds to start moving.
        monitor.stdout.read(4 * RATE // 5)
        threading.Thread(target=self._watch, args=(monitor.stdout,), daemon=True).start()

    def stop(self):
        while self._processes:
            process = self._processes.pop()
            process.kill()
            process.wait()
        (self._folder / "socket").unlink(missing_ok=True)

    def pactl(self, *arguments):
        assert self.spawn(["pactl", *arguments]).wait() == 0

    def play(self, samples, sink="room"):
        """Returns when the sound is over."""
        player = self.spawn(["pacat", f"--device={sink}", *RAW], stdin=subprocess.PIPE)
        player.communicate(np.asarray(samples, np.float32).tobytes(), timeout=60)

    def wait_until(self, happened):
        with self._moved:
            assert self._moved.wait_for(happened, timeout=120), "the room did not do what was awaited"

    def wait(self, seconds):
        until = self.now + seconds
        self.wait_until(lambda: self.now >= until)

    def wait_for_quiet(self, seconds=0.7):
        """Let the referee begin the line that it has just shown, and finish it."""
        shown = self.now
        # It may have been short, and be over already.
        self.wait_until(lambda: self.loud_at > shown or self.now > shown + 2)
        self.wait_until(lambda: self.now > self.loud_at + seconds)

    def spawn(self, command, env=None, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL):
        env = {**os.environ, **self.env, **(env or {})}
        self._processes.append(
            subprocess.Popen(
                command,
                env=env,
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        )
        return self._processes[-1]

    def _watch(self, sound):
        while len(block := sound.read(4 * RATE // 50)) == 4 * RATE // 50:
            with self._moved:
                self.now += 1 / 50
                if np.abs(np.frombuffer(block, np.float32)).max() > 0.01:
                    self.loud_at = self.now
                self._moved.notify_all()
