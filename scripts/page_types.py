"""Writes the pages' TypeScript types from the Python ones. With --check, fails if they are out of date."""

import json
import sys
from pathlib import Path

from msgspec import inspect

from voice_ref._ui.lists import ListPage, ListQuery
from voice_ref._ui.web.requests import Request
from voice_ref._ui.web.state import Private, State

TARGET = Path(__file__).parents[1] / "voice_ref/_ui/web/assets/state.d.ts"
HEADING = "// Written by scripts/page_types.py from state.py and requests.py. Do not edit.\n"


def typescript(kind: inspect.Type, records: dict[str, str]) -> str:
    """Each record that is met on the way is declared in `records`."""
    match kind:
        case inspect.StrType():
            return "string"
        case inspect.BoolType():
            return "boolean"
        case inspect.IntType() | inspect.FloatType():
            return "number"
        case inspect.NoneType():
            return "null"
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.UnionType():
            return " | ".join(typescript(each, records) for each in kind.types)
        case inspect.VarTupleType():
            return f"Array<{typescript(kind.item_type, records)}>"
        case inspect.TupleType():
            return f"[{', '.join(typescript(each, records) for each in kind.item_types)}]"
        case inspect.DictType():
            return f"Record<string, {typescript(kind.value_type, records)}>"
        case inspect.StructType() | inspect.DataclassType():
            return declared(kind, records)
    raise TypeError(f"{kind} has no TypeScript type here")


def declared(kind: inspect.StructType | inspect.DataclassType, records: dict[str, str]) -> str:
    """A request has a tag, and may leave out a field that has a default. A state is always whole."""
    tag = kind.tag if isinstance(kind, inspect.StructType) else None
    name = f"{kind.cls.__name__}Request" if tag else kind.cls.__name__
    lines = [f"    do: {json.dumps(tag)};"] if tag else []
    for field in kind.fields:
        mark = "?" if tag and not field.required else ""
        lines.append(f"    {field.encode_name}{mark}: {typescript(field.type, records)};")
    records[name] = "\n".join([f"  interface {name} {{", *lines, "  }"])
    return name


def declarations() -> str:
    records: dict[str, str] = {}
    states = [typescript(inspect.type_info(each), records) for each in State.__args__]
    private = typescript(inspect.type_info(Private), records)
    requests = [typescript(inspect.type_info(each), records) for each in Request.__args__]
    for each in (ListQuery, ListPage):
        typescript(inspect.type_info(each), records)
    unions = [
        f"  type State = ({' | '.join(states)}) & {private};",
        f"  type Request = {' | '.join(requests)};",
    ]
    return "\n".join([HEADING, "declare namespace Game {", *records.values(), *unions, "}", ""])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(declarations())
    elif TARGET.read_text() != declarations():
        sys.exit(f"{TARGET.name} is out of date. Run: python scripts/page_types.py")
