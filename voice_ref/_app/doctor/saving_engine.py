"""Writes the chosen engine into a config.toml, and keeps its comments, layout and encoding."""

from pathlib import Path

import tomlkit

from voice_ref._app.settings import as_toml, is_heading, read_config
from voice_ref._core.errors import UserError
from voice_ref._files.private import write_private
from voice_ref._files.text import encoding_of


def keep_engine(path: Path, engine: str) -> None:
    try:
        before = b""
        if path.exists():
            # It names the line of any mistake, and then the file is left alone.
            read_config(path)
            before = path.read_bytes()
        encoding = encoding_of(before)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_private(path, _with_engine(before.decode(encoding), engine).encode(encoding))
    except OSError as error:
        raise UserError(
            f'Cannot change {path}: {error.strerror}. Put this line in it yourself: engine = "{engine}"'
        ) from None


def _with_engine(text: str, engine: str) -> str:
    ending = "\r\n" if "\r\n" in text else "\n"
    document = tomlkit.parse(as_toml(text.replace("\r\n", "\n").replace("\r", "\n")))
    tables = [document, *(value for key, value in document.items() if is_heading(key, value))]
    places = [(table, key) for table in tables for key in table if key.lower() == "engine"]
    for table, key in places or [(document, "engine")]:
        table[key] = engine
    return document.as_string().replace("\n", ending)
