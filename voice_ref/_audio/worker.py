"""The process that holds the sound card.

PortAudio can hang or abort when a device is pulled out, and lists devices only when it starts, so it runs
apart from the game. Here its callbacks also never wait for the recogniser.
"""

import os
import queue
import threading
import time
from collections.abc import Callable
from functools import partial

import soxr

from voice_ref._audio.alignment import Aligner
from voice_ref._audio.devices import choose
from voice_ref._audio.playback import Playback
from voice_ref._audio.process import join_parent
from voice_ref._audio.streams import Loudspeaker, list_devices, open_microphone
from voice_ref._audio.worker_messages import PLAYBACK_RATE, Cut, Open, Play
from voice_ref._core.errors import NoMicrophoneError, UserError
from voice_ref._core.samples import Samples

_STALLED_SECONDS = 2.0
_STARTING_SECONDS = 5.0
_MOST_UNSENT = 2000
_RINGING_SECONDS = 0.5


class _Worker:
    def __init__(self) -> None:
        self._orders: queue.SimpleQueue[Open | Play | Cut] = queue.SimpleQueue()
        self._arrivals: queue.SimpleQueue[tuple[int, float, Samples]] = queue.SimpleQueue()
        self._playback = Playback()

    def run(self) -> None:
        reply = join_parent(self._orders.put)
        try:
            self._serve(reply)
        except UserError as error:
            reply(error)
        except Exception as error:  # PortAudio's own kind cannot be named until it has been imported.
            reply(NoMicrophoneError(f"The sound system failed: {error}. Restart the computer."))

    def _serve(self, reply: Callable[[object], None]) -> None:
        wanted = self._orders.get()
        assert isinstance(wanted, Open)
        reply(devices := list_devices())
        chosen = choose(devices, wanted.microphones, wanted.channels, wanted.loudspeaker)
        microphones = [
            open_microphone(device, wanted.columns, partial(self._deliver, number))
            for number, device in enumerate(chosen.microphones)
        ]
        loudspeaker = Loudspeaker(
            chosen.loudspeakers[0], self._playback, partial(self._deliver, len(microphones))
        )
        rate = loudspeaker.rate
        rates = [*(round(microphone.samplerate) for microphone in microphones), rate]
        for microphone in microphones:
            microphone.start()

        def relay() -> None:
            try:
                if not wanted.microphones:
                    self._obey(self._orders.get(), rate)
                    time.sleep(self._playback.speech_left / rate + _RINGING_SECONDS)
                    return
                reply(chosen)
                threading.Thread(target=self._keep_obeying, args=(rate,), daemon=True).start()
                stalled = (*chosen.microphones, *chosen.loudspeakers)[
                    self._relay(rates, wanted.columns, reply)
                ]
                reply(NoMicrophoneError(f"The sound from {stalled.name!r} has stopped. Plug it in again."))
            finally:
                os._exit(0)

        relaying = threading.Thread(target=relay)
        relaying.start()
        try:
            # WASAPI starts a stream only on the thread that loaded PortAudio.
            loudspeaker.keep_playing()
        finally:
            # It notices that the sound has stopped, and says so.
            relaying.join()

    def _relay(self, rates: list[int], channels: int, reply: Callable[[object], None]) -> int:
        """Until a stream stalls. Gives its number."""
        aligner = Aligner(rates, channels)
        due = [time.perf_counter() + _STARTING_SECONDS for _ in rates]
        while True:
            try:
                number, now, samples = self._arrivals.get(timeout=_STALLED_SECONDS / 4)
            except queue.Empty:
                now = time.perf_counter()
            else:
                due[number] = max(due[number], now + _STALLED_SECONDS)
                for block in aligner.add(number, now, samples):
                    reply(block)
            if now > min(due):
                return due.index(min(due))

    def _deliver(self, number: int, now: float, samples: Samples) -> None:
        if self._arrivals.qsize() > _MOST_UNSENT:
            # The game has been stopped, as by Ctrl-Z. It opens the card again when it wakes.
            os._exit(0)
        self._arrivals.put((number, now, samples))

    def _keep_obeying(self, rate: int) -> None:
        while True:
            self._obey(self._orders.get(), rate)

    def _obey(self, order: Open | Play | Cut, rate: int) -> None:
        if isinstance(order, Play):
            play = self._playback.speak if order.kind == "speak" else self._playback.ring
            play(soxr.resample(order.samples, PLAYBACK_RATE, rate))
        else:
            self._playback.cut()


if __name__ == "__main__":
    try:
        _Worker().run()
    finally:
        # Closing a stream whose device has gone can hang for ever.
        os._exit(0)
