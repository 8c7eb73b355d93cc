"""The process that renders speech. Voice engines hang, crash and print, so they run apart from the game.

It reads one JSON request a line, writes the sound to the file named, and answers with one JSON line.
"""

import json
import os
import sys

from voice_ref._speaking import piper_voice, system_voice


def main() -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        render = piper_voice.renderer(sys.argv[2]) if sys.argv[1] == "piper" else system_voice.renderer()
        for line in sys.stdin:
            request = json.loads(line)
            render(request["text"], request["speed"], request["path"])
            print(json.dumps({}), file=replies)
    except Exception as error:  # Each driver raises its own kinds, and the game only needs the words.
        print(json.dumps({"error": str(error) or type(error).__name__}), file=replies)


if __name__ == "__main__":
    main()
