"""Rewrites the table of commands in docs/talking.md from their records."""

import re
from pathlib import Path

from voice_ref._games.catalogue import GAMES
from voice_ref._referee.commands.catalogue import commands_of

HEAD = "| Say | What happens |\n|---|---|\n"


def command_table() -> str:
    rows = (
        f"| {'; '.join(each.examples)}{each.key and f' (`/{each.key}`)'} | {each.does} |\n"
        for each in commands_of(GAMES)
        if each.examples
    )
    return HEAD + "".join(rows)


if __name__ == "__main__":
    page = Path(__file__).parents[1] / "docs" / "talking.md"
    text = re.sub(re.escape(HEAD) + r"(\|.*\n)*", lambda _: command_table(), page.read_text(encoding="utf-8"))
    page.write_text(text, encoding="utf-8")
