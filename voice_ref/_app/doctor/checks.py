"""The doctor's checks, in order. A problem with one leaves the others to run."""

import platform
from collections.abc import Callable
from contextlib import closing
from importlib import metadata
from pathlib import Path

import numpy as np

from voice_ref._app.doctor import spoken_test
from voice_ref._app.doctor.loop_test import NOT_HEARD, Loop, levels, measure
from voice_ref._app.doctor.models import present_engines
from voice_ref._app.doctor.recording import Take, play, record
from voice_ref._app.doctor.report import Report
from voice_ref._app.doctor.saving_engine import keep_engine
from voice_ref._app.settings import Settings, read_config
from voice_ref._audio import monitor
from voice_ref._audio.devices import Device, Devices
from voice_ref._audio.soundcard import SoundCard
from voice_ref._audio.speech.voices import Voices, open_voices
from voice_ref._core.errors import UserError
from voice_ref._core.samples import Samples
from voice_ref._files.paths import home_folder, models_folder
from voice_ref._hearing.speakers.profiles import remembered_names
from voice_ref._hearing.stages import Engine

_SENTENCE = (
    "This is your referee, testing the loudspeaker. Please stay quiet for six or seven seconds, "
    "while I listen to the sound of my own voice."
)
_INVITATION = "Now, from where you will sit, take turns to say the word that I say. Children too."
_QUIET_SECONDS = 1.5
_HISS_SECONDS = 5
_RINGING_SECONDS = 0.8
# How far the players' words must stand above the room.
_LEAST_ABOVE_NOISE_DB = 18.0


def examine(load_settings: Callable[[], Settings], *, spoken: bool) -> bool:
    """Whether all is well."""
    report = Report()
    version = metadata.version("voice-ref")
    print(f"voice-ref {version}, Python {platform.python_version()}, {platform.platform()}")
    settings = _check_files(load_settings, report)
    report.heading(f"Models, in {models_folder()}")
    engines = present_engines(settings, report, may_ask=spoken)
    report.heading("Devices")
    with closing(SoundCard(settings.microphones, settings.microphone_channels, settings.loudspeaker)) as card:
        opened = _check_devices(card, report)
        report.heading("Voice")
        with closing(open_voices(settings.voice, report.problem)) as voices:
            voices.render("Hello", card.rate)
            report.line(f"{voices.name}: ready" if voices.name else "none")
            if opened:
                try:
                    _Hearing(card, voices, settings, report).check(engines if spoken else [])
                except UserError as error:
                    report.problem(error)
    count = len(report.problems)
    report.heading(f"{_counted(count, 'problem')}, with the cure, above." if count else "No problems found.")
    return not count


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _check_files(load_settings: Callable[[], Settings], report: Report) -> Settings:
    report.heading(f"Settings, in {home_folder()}")
    try:
        report.line(f"remembered voices: {len(remembered_names())}")
    except UserError as error:
        report.problem(error)
    try:
        settings = load_settings()
    except UserError as error:
        report.problem(error)
        report.line("Testing with the default settings.")
        return Settings()
    report.line(f"engine: {settings.engine}, voice: {settings.voice}, volume: {settings.volume:g}")
    return settings


def _check_devices(card: SoundCard, report: Report) -> bool:
    chosen = Devices((), ())
    problem = None
    try:
        chosen = card.wait_until_open()
    except UserError as error:
        problem = error

    def describe(kind: str, devices: tuple[Device, ...], used: tuple[Device, ...]) -> None:
        for device in devices:
            if device in used or device.system == devices[0].system:
                facts = f"{device.rate} Hz, {_counted(device.channels, 'channel')}"
                mark = " <- in use" if device in used else ""
                report.line(f"{kind}: {device.name} ({facts}){mark}")

    describe("microphone", card.devices.microphones, chosen.microphones)
    describe("loudspeaker", card.devices.loudspeakers, chosen.loudspeakers)
    if problem:
        report.problem(problem)
    elif monitor.is_headset(chosen):
        report.problem(monitor.HEADSET)
    return not problem


class _Hearing:
    """The checks that play and listen."""

    def __init__(self, card: SoundCard, voices: Voices, settings: Settings, report: Report) -> None:
        self._card = card
        self._voices = voices
        self._settings = settings
        self._report = report

    def check(self, engines: list[Engine]) -> None:
        quiet, loop = self._loop()
        self._report.heading("Spoken test")
        if not engines:
            self._report.line("Left out: it needs a model, and a terminal or --spoken.")
            if not loop.heard_anything:
                self._report.line("Until it has run, a muted microphone cannot be ruled out.")
        elif replies := self._replies(loop):
            self._compare(engines, quiet.mic, replies)

    def _speech(self, text: str) -> Samples:
        return self._settings.volume * self._voices.render(text, self._card.rate, self._settings.speed)

    def _loop(self) -> tuple[Take, Loop]:
        report, card = self._report, self._card
        report.heading("Loudspeaker to microphone: please stay quiet")
        sound = self._speech(_SENTENCE)
        if not sound.any():
            hiss = np.random.default_rng(0).normal(0, 0.1 * self._settings.volume, _HISS_SECONDS * card.rate)
            sound = hiss.astype(np.float32)
        card.start()
        quiet = record(card, _QUIET_SECONDS)
        seated = max(len(self._settings.microphones), self._settings.microphone_channels) > 1
        loop = measure(quiet, play(card, sound, _RINGING_SECONDS), seated=seated)
        report.line(f"microphones: {loop.microphones}")
        report.line(f"noise: {loop.noise:.0f} dB (0 is the loudest that can be recorded)")
        report.line(f"level: {loop.level:.0f} dB")
        report.line(f"clipping: {loop.clipped:.1%}")
        report.line("delay: no echo heard" if loop.delay is None else f"delay: {1000 * loop.delay:.0f} ms")
        if loop.delay is None:
            report.line(NOT_HEARD)
        if loop.removed is not None:
            report.line(f"echo removed: {loop.removed:.0f} dB")
        for problem in loop.problems:
            report.problem(problem)
        return quiet, loop

    def _replies(self, loop: Loop) -> dict[str, Samples]:
        report, card = self._report, self._card
        prompts = {word: self._speech(f"Say: {word}.") for word in spoken_test.WORDS}
        invitation = self._speech(_INVITATION)
        report.line(_INVITATION)
        card.start()
        play(card, invitation, 0)
        replies = {}
        for word, prompt in prompts.items():
            report.line(f"Say: {word}")
            play(card, prompt, (loop.delay or 0) + 0.05)
            if (reply := spoken_test.record_reply(card, loop.noise)) is not None:
                replies[word] = reply
        level = float(np.median([max(levels(reply)) for reply in replies.values()] or [-np.inf]))
        if not replies and not loop.heard_anything:
            report.problem(monitor.MUTED)
        elif len(replies) <= len(prompts) / 2 or level - loop.noise < _LEAST_ABOVE_NOISE_DB:
            report.problem("The players are faint or silent. Sit closer, or turn the microphone up.")
        elif loop.level - level > monitor.DROWNING_DB:
            report.problem(monitor.DROWNED)
        return replies

    def _compare(self, engines: list[Engine], quiet: Samples, replies: dict[str, Samples]) -> None:
        report = self._report
        scores = []
        report.heading("How well this table is heard")
        for engine in engines:
            scores.append(score := spoken_test.score(engine, quiet, replies))
            report.line(
                f"{score.engine}: heard {score.heard} of {len(replies)}, unsure of {score.unsure}, "
                f"took {score.fooled} for a near miss; {score.seconds:.1f} s a word"
            )
        best = spoken_test.best(scores)
        if best.heard <= len(replies) / 2:
            report.problem(
                "No engine hears this table well. Sit closer, quieten the room, or try a USB microphone."
            )
            return
        if best.seconds > spoken_test.SLOW_SECONDS:
            report.problem(
                "This computer is slow to rule. Close other programs, or try --engine whisper-tiny."
            )
        report.line(f"The best here is {best.engine}.")
        _offer(best.engine, report)


def _offer(engine: str, report: Report) -> None:
    own = home_folder() / "config.toml"
    local = Path("config.toml").absolute()
    if own.exists() and read_config(own).get("engine") == engine:
        return
    if not report.agrees(f"Keep {engine} in {own}?"):
        return
    keep_engine(own, engine)
    report.line("Kept.")
    if local.exists() and read_config(local).get("engine", engine) != engine:
        report.line(f"In this folder, {local} still overrides it. Remove its engine line.")
