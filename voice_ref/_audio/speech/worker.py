"""The process that renders speech. Voice engines hang, crash and print, so they run apart from the game.

It is sent an engine and one of its voices, and then lines. For each it writes a file, and replies with
what went wrong, if anything.
"""

import queue
from typing import Any

from voice_ref._audio.process import join_parent


def main() -> None:
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    reply = join_parent(requests.put)
    engine, voice = requests.get()
    try:
        # On the main thread, which the voices of Windows and macOS insist on.
        if engine == "piper":
            from voice_ref._audio.speech import piper_voice

            render = piper_voice.load(voice)
        else:
            from voice_ref._audio.speech import system_voice

            render = system_voice.renderer(voice)
        while True:
            render(*requests.get())
            reply("")
    except Exception as error:  # Each driver raises its own kinds, and the game only needs the words.
        reply(str(error) or type(error).__name__)


if __name__ == "__main__":
    main()
