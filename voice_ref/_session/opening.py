"""Opens the sound card, the voice and the ears for a spoken game."""

from collections.abc import Callable
from contextlib import ExitStack

from voice_ref._audio.soundcard import SoundCard
from voice_ref._config import Settings
from voice_ref._hearing.ears import Ears
from voice_ref._hearing.engines import load_engine
from voice_ref._hearing.profiles import remembered_names
from voice_ref._session.rooms import Inbox, Room
from voice_ref._session.spoken_room import SpokenRoom
from voice_ref._speaking.mouth import Mouth
from voice_ref._speaking.voices import open_voices


def open_spoken_room(
    settings: Settings, inbox: Inbox, stack: ExitStack, notify: Callable[[str], None], record: bool
) -> tuple[Room, Callable[[str], bool], tuple[str, ...]]:
    """The room, what its ears can recognise, and whose voices they remember."""
    card = SoundCard(settings.microphones, settings.microphone_channels, settings.loudspeaker)
    stack.callback(card.close)
    mouth = Mouth(
        open_voices(settings.voice, notify), card.playback, card.rate, settings.speed, settings.volume
    )
    stack.callback(mouth.close)
    engine = load_engine(settings.engine, notify, settings.vosk_folder)
    remembered = tuple(remembered_names())
    card.start()
    return SpokenRoom(card, Ears(engine, card.channels), mouth, inbox), engine.knows, remembered
