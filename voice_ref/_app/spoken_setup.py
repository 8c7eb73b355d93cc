"""Opens the sound card, the voice and the listener for a spoken game."""

from collections.abc import Callable
from contextlib import ExitStack

from voice_ref._app.recorder import Recorder
from voice_ref._app.session import GameIO
from voice_ref._app.settings import Settings
from voice_ref._app.spoken_io import SpokenIO
from voice_ref._audio import monitor
from voice_ref._audio.soundcard import SoundCard
from voice_ref._audio.speech.output import SpeechOutput
from voice_ref._audio.speech.voices import open_voices
from voice_ref._core.errors import UserError
from voice_ref._files.networks import need_library
from voice_ref._files.paths import home_folder, models_folder
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.engines import load_engine
from voice_ref._hearing.recognisers.rivals import everyday_words
from voice_ref._hearing.sentence_encoder import load_encoder
from voice_ref._hearing.speakers import separator
from voice_ref._hearing.speakers.profiles import remembered_names
from voice_ref._language.understanding import network
from voice_ref._ui.screen import Inbox


def open_spoken_io(
    settings: Settings, inbox: Inbox, stack: ExitStack, notify: Callable[[str], None], record: bool
) -> tuple[GameIO, Callable[[str], bool], tuple[str, ...]]:
    """The input and output, which words can be recognised, and whose voices are remembered."""
    # Before any download.
    need_library("onnxruntime")
    card = SoundCard(settings.microphones, settings.microphone_channels, settings.loudspeaker)
    stack.callback(card.close)
    if not any(models_folder().glob("*/*")):
        # The first download would be wasted on a computer with no microphone.
        card.wait_until_open()
    speech_output = SpeechOutput(
        open_voices(settings.voice, notify), card.playback, card.rate, settings.speed, settings.volume
    )
    stack.callback(speech_output.close)
    engine = load_engine(settings.engine, notify, settings.vosk_folder, prepared=False)
    recorder = Recorder(home_folder() / "recordings") if record else None
    listener = Listener(engine, card.channels, encoder=load_encoder(notify))
    still_to_load = (engine.prepare, everyday_words, separator.prepare, network.trained)
    io = SpokenIO(card, listener, speech_output, inbox, notify, recorder, still_to_load)
    if monitor.is_headset(card.wait_until_open()):
        io.warn(monitor.HEADSET)
    # A recorded case needs each player's joining speech, which a remembered voice does not hold.
    remembered = () if record else _remembered(notify)
    card.start()
    return io, engine.knows, remembered


def _remembered(notify: Callable[[str], None]) -> tuple[str, ...]:
    try:
        return tuple(remembered_names())
    except UserError as error:
        notify(str(error))
        return ()
