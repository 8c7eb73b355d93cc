"""Unpacks the XML of a zipped workbook or document, within limits."""

import re
import zipfile
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path

from voice_ref._files.sheets.rows import MAX_UNPACKED_BYTES, too_large

# Each tag costs memory and time however small it is. 100,000 rows of three cells need under half of this.
_MAX_TAGS = 4_000_000
# Room for a height on every row that a sheet can have.
_MAX_UNTRIMMED_BYTES = 250_000_000
_CHUNK_BYTES = 1_000_000
# Formatting a whole sheet writes a million of them, and they do not count towards the limits.
_EMPTY_CELL = re.compile(rb'<c r="\w+"[^<>]*+(?<=/)>')
_EMPTY_ROW = re.compile(rb'<row (?=[^<>]*?\br=")[^<>]*+(?:(?<=/)>|>\s*+</row>)')


def checked_copy(archive: zipfile.ZipFile, path: Path, rewrite: Callable[[bytes], bytes]) -> BytesIO:
    """The libraries set no limits, so they get only XML that has passed ours. Pictures are left empty."""
    names = {name for name in archive.namelist() if name.endswith((".xml", ".rels"))}
    copy = BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as checked:
        for name, xml in unpack(archive, sorted(names), path):
            checked.writestr(name, rewrite(xml))
        for name in set(archive.namelist()) - names:
            checked.writestr(name, b"")
    return copy


def unpack(archive: zipfile.ZipFile, names: list[str], path: Path) -> Iterator[tuple[str, bytes]]:
    parts = [archive.getinfo(name) for name in names]
    if sum(part.file_size for part in parts) > _MAX_UNTRIMMED_BYTES:
        raise too_large(path)
    size = tags = 0
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only deflate unpacks in bounded steps")
        chunks = []
        with archive.open(part) as packed:
            while chunk := packed.read(_CHUNK_BYTES):
                chunks.append(_EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", chunk)))
                size += len(chunks[-1])
                tags += chunks[-1].count(b"<")
                if size > MAX_UNPACKED_BYTES or tags > _MAX_TAGS:
                    raise too_large(path)
        xml = b"".join(chunks)
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise ValueError("entities can expand without limit, and no spreadsheet writes them")
        yield part.filename, xml
