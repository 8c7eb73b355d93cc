"""The operating system's own voices, through pyttsx3. Run as a process, it replies with the English ones."""

import contextlib
import queue
import re
import time
from collections.abc import Callable, Sequence
from typing import Any

from voice_ref._audio.process import join_parent
from voice_ref._audio.speech.choice import Voice
from voice_ref._core.intent import VoiceKind

_WORDS_A_MINUTE = 165
_SETTLING_SECONDS = 0.1
# The first English voices that macOS lists are jokes.
_PLAIN_VOICES = re.compile("Samantha|Daniel|Karen|Moira|Alex|Zira|David|Hazel|Great Britain")
# The jokes all have such an id, as do the plain voices of an old macOS.
_OLD_MAC_VOICE = "com.apple.speech.synthesis.voice."
_ACCENTS: dict[str, VoiceKind] = {"en-gb": "british", "en-us": "american"}
# eSpeak lists only men, and any of them becomes a woman with this after his name.
_ESPEAK_WOMAN = "+f3"


def renderer(name: str) -> Callable[[str, float, str], None]:
    """With no name, the system's usual voice."""
    import pyttsx3

    engine = pyttsx3.init()
    # The Windows driver cannot list a voice that has several languages.
    with contextlib.suppress(ValueError):
        if english := name or english_voice(engine.getProperty("voices"), engine.getProperty("voice")):
            engine.setProperty("voice", english)
    endings: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()
    engine.connect("error", lambda exception, **_: endings.put(exception))
    engine.connect("finished-utterance", lambda **_: endings.put(None))
    speed_before = 0.0

    def render(text: str, speed: float, path: str) -> None:
        nonlocal speed_before
        if speed != speed_before:
            speed_before = speed
            engine.proxy.setBusy(False)
            engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
            # eSpeak makes the change on a thread of its own, and drops it if a line starts first.
            time.sleep(_SETTLING_SECONDS)
        # Only a new engine holds its orders until its loop runs. After that, the macOS driver would cut
        # each line off as it began, and the Windows one could wait for ever.
        engine.proxy.setBusy(True)
        engine.save_to_file(text, path)
        engine.runAndWait()
        # eSpeak is still writing when the loop ends, and Windows never says that it has finished.
        if (engine.driver_name == "espeak" or not endings.empty()) and (error := endings.get()):
            raise error

    return render


def english_voice(voices: Sequence[Any], current: str | None) -> str | None:
    """The voice to change to, if the system's own speaks another language."""
    english = [voice for voice in voices if _english_code(voice)]
    if not english or current in (None, *(voice.id for voice in english)):
        return None
    return str(min(english, key=lambda voice: not _PLAIN_VOICES.search(voice.name)).id)


def english_voices(voices: Sequence[Any], current: str | None, driver: str) -> list[Voice]:
    """The usual one first, and then the plainest."""
    usual = english_voice(voices, current) or current
    found = [
        Voice(voice.id, _kinds(voice))
        for voice in sorted(
            voices, key=lambda voice: (voice.id != usual, not _PLAIN_VOICES.search(voice.name))
        )
        if _english_code(voice) and (voice.id == usual or not _is_a_joke(voice))
    ]
    if driver == "espeak":
        found += [
            Voice(name + _ESPEAK_WOMAN, kinds.difference(["male"]).union(["female"])) for name, kinds in found
        ]
    return found


def _english_code(voice: Any) -> str | None:
    codes = (str(code).lower().replace("_", "-") for code in voice.languages or ())
    return next((code for code in codes if re.match(r"en\b", code)), None)


def _is_a_joke(voice: Any) -> bool:
    return voice.id.startswith(_OLD_MAC_VOICE) and not _PLAIN_VOICES.search(voice.name)


def _kinds(voice: Any) -> frozenset[VoiceKind]:
    code = _english_code(voice) or ""
    kinds = {kind for start, kind in _ACCENTS.items() if code.startswith(start)}
    # macOS says "VoiceGenderFemale".
    gender = str(voice.gender).lower()
    if gender.endswith("female"):
        kinds.add("female")
    elif gender.endswith("male"):
        kinds.add("male")
    return frozenset(kinds)


def main() -> None:
    import pyttsx3

    reply = join_parent(lambda message: None)
    engine = pyttsx3.init()
    voices = english_voices(engine.getProperty("voices"), engine.getProperty("voice"), engine.driver_name)
    # A Mac's strings are of a class that only this process has loaded.
    reply([Voice(str(name), kinds) for name, kinds in voices])


if __name__ == "__main__":
    main()
