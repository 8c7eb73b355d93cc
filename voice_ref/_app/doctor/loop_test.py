"""What the microphone makes of a quiet room, and of the referee's own voice."""

from dataclasses import dataclass

import numpy as np

from voice_ref._app.doctor.recording import Take
from voice_ref._audio import monitor
from voice_ref._audio.monitor import decibels
from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE
from voice_ref._hearing.echo.canceller import EchoCanceller
from voice_ref._hearing.speakers.places import are_copies

NOT_HEARD = (
    "The microphone does not hear the loudspeaker. All is well if you heard it: many computers remove the "
    "echo themselves. If you did not, turn the volume up, or name another loudspeaker in config.toml."
)
NOISY = "The room is noisy, or the microphone is set too high. Turn off fans, music and the television."
CLIPPED = "The referee's voice overloads the microphone. Turn the loudspeaker or the microphone down."
ECHOING = (
    "The referee's voice cannot be taken out of what the microphone hears, so it may hide answers. "
    'Turn the loudspeaker down, and turn off "enhancements" in the sound settings.'
)
LOSING = "The computer lost some of the sound. Close other programs, and plug its charger in."

_PIECE_SAMPLES = RATE // 10
_NOISIEST_DB = -40.0
_LEAST_REMOVED_DB = 12.0
_AUDIBLE_ECHO_DB = 20.0
# Anything quieter has been gated by the system.
_QUIETEST_ROOM_DB = -60.0
_MOST_CLIPPED_SHARE = 0.001
_MOST_LOST_SECONDS = 0.2


@dataclass(frozen=True)
class Loop:
    # Decibels from full scale.
    noise: float
    level: float
    # The share of samples.
    clipped: float
    # None when no echo was heard.
    delay: float | None
    removed: float | None
    heard_anything: bool
    problems: tuple[str, ...]
    microphones: str


def levels(mic: Samples) -> list[float]:
    """Of each tenth of a second, on the microphone that hears most."""
    pieces = np.array_split(mic, max(1, len(mic) // _PIECE_SAMPLES))
    return [decibels(float(piece.var(axis=0).max())) for piece in pieces]


def measure(quiet: Take, speaking: Take, *, seated: bool = True) -> Loop:
    """Unless the inputs are `seated`, they are one device's two sides, and one side may be unused."""
    mic = speaking.mic
    blocks = quiet.blocks + speaking.blocks
    echo = EchoCanceller(mic.shape[1])
    sound_monitor = monitor.SoundMonitor()
    mute = monitor.MuteDetector()
    noticed = []
    for block in blocks:
        echo.process(block.mic, block.played)
        mute.watch(block, echo.delay)
        noticed += sound_monitor.watch(block, echo.delay)
    noise = float(np.median(levels(quiet.mic)))
    level = float(np.percentile(levels(mic), 90))
    clipped = float(np.mean(np.abs(mic).max(axis=1) > monitor.CLIPPING_AMPLITUDE))
    silent = np.abs(mic).max(axis=0) <= monitor.SILENCE_AMPLITUDE
    # An echo that is hardly louder than the room has little in it to remove.
    is_audible = level - max(noise, _QUIETEST_ROOM_DB) > _AUDIBLE_ECHO_DB
    left_in = is_audible and (echo.removed_db or 0) < _LEAST_REMOVED_DB
    signs = {
        **{
            f"Microphone input {n} gives only silence. Unmute it, or check its plug.": dead
            and seated
            and not silent.all()
            for n, dead in enumerate(silent, 1)
        },
        NOISY: noise > _NOISIEST_DB,
        CLIPPED: clipped > _MOST_CLIPPED_SHARE,
        monitor.LATE: (echo.delay or 0) > monitor.LONGEST_GOOD_DELAY_SECONDS,
        monitor.HEADSET: monitor.HEADSET in noticed,
        ECHOING: echo.delay is not None and left_in,
        LOSING: sum(block.lost for block in blocks) > _MOST_LOST_SECONDS,
    }
    problems = tuple(problem for problem, seen in signs.items() if seen)
    return Loop(
        noise,
        level,
        clipped,
        echo.delay,
        echo.removed_db,
        mute.heard_anything,
        problems,
        _kind_of(mic, seated),
    )


def _kind_of(mic: Samples, seated: bool) -> str:
    if np.abs(mic).max() <= monitor.SILENCE_AMPLITUDE:
        return "too quiet to tell whether there is one or a pair"
    if are_copies(mic):
        return "one, so players are told apart by voice alone"
    return f"{mic.shape[1] if seated else 'a true pair'}, so where each player sits helps to tell them apart"
