"""Finds which columns of a table hold the answers, the clues and the alternatives."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import permutations
from statistics import median

from voice_ref._core.lists import Role
from voice_ref._decks.headwords import is_part_of_speech, split_alternatives
from voice_ref._decks.sections import SECTION_HEADING
from voice_ref._files.sheets.rows import Row

_HEADING_WORDS = {
    "alternatives": "alternative alternate alt accept accepted acceptable also other aka synonym variant",
    "clue": "clue definition def defn meaning mean description hint question prompt riddle explanation gloss"
    " desc definicion definizione bedeutung hinweis frage indice pista significado pregunta",
    "answer": "answer word term vocabulary vocab keyword headword solution target phrase spelling"
    " mot terme reponse wort begriff antwort palabra termino respuesta",
    "side": "front back side",
    "other": "no number id note remark comment tag example sentence level unit week topic category part"
    " speech pos type class lesson chapter difficulty page image picture date",
    "filler": "the a an my your our it its what of for in to or and s this text key correct right new list"
    " english simple short student kid child friendly optional card",
}
_ROLE_OF = {word: role for role, words in _HEADING_WORDS.items() for word in words.split()}
_LANGUAGES = {
    "arabic", "chinese", "dutch", "french", "german", "greek", "hindi", "irish", "italian", "japanese",
    "korean", "latin", "polish", "portuguese", "russian", "spanish", "swedish", "turkish", "welsh",
}  # fmt: skip
_ROWS_ABOVE_HEADER = 10
_SAMPLE_ROWS = 500
_LONGEST_ALTERNATIVE_WORDS = 4

LIST_MARK = re.compile(
    r"^(?:(?:\(?\d{1,4}[.)]|[-*+\u2013]) (?:\[[ x]\] )?|[\u2022\u00b7\u25aa-\u25e6\u2610\uf0b7] ?)(?=\S)"
)
HEADER_ADVICE = 'Put the headings "answer" and "clue" above the columns'


@dataclass(frozen=True)
class Layout:
    answer: int
    clue: int
    alternatives: tuple[int, ...] = ()
    header: Row | None = None
    guesses: list[str] = field(default_factory=list)
    # A column of sentences that use the answer.
    example: int = 0
    is_doubtful: bool = False


def find_layout(rows: list[Row], guess_alternatives: bool) -> Layout | None:
    """None when the table does not have two columns."""
    full = [row for row in rows[: _SAMPLE_ROWS * 4] if row.filled > 1][:_SAMPLE_ROWS]
    if not full:
        return None
    if languages := _by_language(full[0]):
        return languages
    header = _find_header(full)
    body = [row for row in full if not header or row.number > header.number]
    roles = [role_of(cell) for cell in header.cells] if header else []
    named: dict[str, int] = {role: roles.index(role) for role in ("answer", "clue") if role in roles}
    alternatives = tuple(column for column, role in enumerate(roles) if role == "alternatives")
    if roles[-1:] == ["alternatives"]:  # Nobody quoted "couch,settee".
        alternatives += tuple(range(len(roles), max(len(row.cells) for row in rows)))
    lengths = _column_lengths(body or full)
    if len(named) == 2:
        return _by_contents(Layout(named["answer"], named["clue"], alternatives, header), body, lengths)

    wanted = [column for column in lengths if column >= len(roles) or roles[column] != "other"]
    columns = [column for column in wanted if column not in alternatives]
    headings_help = len(columns) > 1
    if not headings_help:
        columns = list(lengths)
        alternatives = ()
    if len(columns) < 2 or (not headings_help and 2 * len(body) < min(len(rows), _SAMPLE_ROWS) - 1):
        return None
    example = 0
    guesses = []
    if len(columns) > 2 and "clue" not in named and (found := _find_examples(body, columns)):
        named["answer"], example = found
        columns.remove(example)
    answer, clue, is_doubtful = _choose_pair({column: lengths[column] for column in columns}, named)
    if not header:
        if len(body[0].cell(clue).split()) <= 2 and lengths[clue] >= 4:
            guesses.append(f"row {body[0].number} was read as a clue. If it holds headings, delete it")
        spare = max(answer, clue) + 1
        if guess_alternatives and spare != example and _holds_alternatives(body, spare):
            alternatives = (spare,)
            guesses.append(f"column {spare + 1} has no heading, and was read as other accepted answers")
    return Layout(answer, clue, alternatives, header, guesses, example, is_doubtful or not headings_help)


def _by_contents(headed: Layout, body: list[Row], lengths: dict[int, float]) -> Layout:
    """In some quizzes the "answer" is what is read out, and the "question" is what wins."""
    answer = lengths.get(headed.answer, 0)
    clue = lengths.get(headed.clue, 0)
    if answer < 5 or answer < 2 * clue:
        return headed
    is_quiz = headed.header and "question" in headed.header.cell(headed.clue).lower()
    questions = sum(row.cell(headed.clue).endswith("?") for row in body)
    if clue > (3 if is_quiz else 1) or 2 * questions > len(body):
        return replace(headed, is_doubtful=True)
    guess = (
        f"despite its heading, column {headed.clue + 1} was read as the answers."
        " To change that, swap the columns (--columns)"
    )
    return replace(headed, answer=headed.clue, clue=headed.answer, guesses=[guess])


def with_roles(rows: list[Row], header: Row | None, known: dict[int, Role]) -> tuple[Role, ...]:
    """A role for every column: the known ones, and the first that is headed like "Week"."""
    sections = [n for n, cell in enumerate(header.cells if header else ()) if SECTION_HEADING.fullmatch(cell)]
    roles: dict[int, Role] = {**dict.fromkeys(sections[:1], "section"), **known}
    width = max([max(roles) + 1, *(len(row.cells) for row in rows)])
    return tuple(roles.get(column, "ignored") for column in range(width))


@lru_cache(maxsize=1024)
def role_of(cell: str) -> str | None:
    """What a column with this heading holds, or None if it is no heading that we know."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:60])).casefold()
    plain = re.sub(r"[\u0300-\u036f]|(?<=\w) ?\(.*\)", "", plain)
    roles = {
        _ROLE_OF.get(word) or _ROLE_OF.get(word.removesuffix("s")) for word in re.findall(r"[^\W\d_]+", plain)
    }
    if None in roles:
        return None
    if {"answer", "other"} <= roles and not re.search(r"vocab|week|unit", plain):
        return "other"  # "Word class", but not "This week's words".
    if "clue" in roles and re.search(r"(?:#|\b(?:no|number|id|type|image|picture)\.?)$", plain):
        return "other"  # "Question number".
    return next((role for role in _HEADING_WORDS if role in roles and role != "filler"), None)


def _by_language(header: Row) -> Layout | None:
    """Under "German, English", the answers are the side that the referee can hear."""
    names = [cell.lower() for cell in header.cells]
    other = next((column for column, name in enumerate(names) if name in _LANGUAGES), None)
    if "english" not in names or other is None:
        return None
    guess = f"the English column was read as the answers. {HEADER_ADVICE} to choose"
    return Layout(names.index("english"), other, header=header, guesses=[guess])


def _find_header(full: list[Row]) -> Row | None:
    for row in full[:_ROWS_ABOVE_HEADER]:
        roles = [role_of(cell) for cell in row.cells]
        if {"answer", "clue"} <= set(roles) or roles.count("side") > 1:
            return row
        if row is not full[0] and max(len(cell.split()) for cell in row.cells) > 5:
            break  # The clues have begun.
    has_heading = any(role_of(cell) in ("answer", "clue", "side") for cell in full[0].cells)
    if has_heading and all(map(role_of, filter(None, full[0].cells))):
        return full[0]
    # Half a header, such as "Animal, Description", or a clue for the word "description"?
    first = full[0]
    lengths = _column_lengths(full[1:])
    if len(lengths) < 2:
        return None
    longest = max(lengths, key=lambda column: lengths[column])
    above_clues = first.cell(longest)
    if role_of(above_clues) in ("clue", "answer"):
        return first
    brief = len(above_clues.split()) <= 2 and lengths[longest] >= 4
    return first if brief and has_heading else None


def _column_lengths(rows: list[Row]) -> dict[int, float]:
    """The usual number of words in each column that could hold answers or clues."""
    width = max((len(row.cells) for row in rows), default=0)
    filled = {column: [cell for row in rows if (cell := row.cell(column))] for column in range(width)}
    columns = {column: cells for column, cells in filled.items() if 2 * len(cells) > len(rows)}
    for is_bookkeeping in (_counts_rows, _repeats):
        for column in [column for column, cells in columns.items() if is_bookkeeping(cells)]:
            if len(columns) > 2:
                del columns[column]
    return {column: median(len(cell.split()) for cell in cells) for column, cells in columns.items()}


def _counts_rows(cells: list[str]) -> bool:
    numbers = [int(cell.rstrip(".)")) for cell in cells if re.fullmatch(r"\d{1,9}[.)]?", cell)]
    return len(numbers) == len(cells) and numbers == sorted(numbers)


def _repeats(cells: list[str]) -> bool:
    """As a topic, a tag or a part of speech does."""
    values = {cell.lower().rstrip(".") for cell in cells}
    return 3 * len(values) <= 2 * len(cells) or all(map(is_part_of_speech, values))


def _find_examples(rows: list[Row], columns: list[int]) -> tuple[int, int] | None:
    """A column of words, and the column of sentences that use them."""
    rows = rows[:50]
    for word, sentence in permutations(columns[:6], 2):
        stems = [
            (row.cell(word).lower().removeprefix("to ").split(" ")[0], row.cell(sentence)) for row in rows
        ]
        used = sum(
            len(stem) > 1
            and text.count(" ") > 2
            and f" {stem[: max(3, len(stem) - 1)]}" in f" {text.lower()}"
            for stem, text in stems
        )
        if 2 * used > len(rows) and median(row.cell(word).count(" ") for row in rows) < 2:
            return word, sentence
    return None


def _choose_pair(lengths: dict[int, float], named: dict[str, int]) -> tuple[int, int, bool]:
    """The answers, the clues, and whether another pair would do as well."""
    answer = named.get("answer")
    clue = named.get("clue")
    if clue is None:
        others = [column for column in lengths if column != answer]
        # The first long column, since an example sentence often follows the definition.
        enough = min(4.0, max(lengths[column] for column in others))
        clue = next(column for column in others if lengths[column] >= enough)
    if answer is None:
        others = [column for column in lengths if column != clue]
        answer = next((column for column in others if lengths[column] < 4), others[0])
    if not named and lengths[clue] < 1.5 * lengths[answer]:
        return min(answer, clue), max(answer, clue), True
    return answer, clue, sum(column < max(answer, clue) for column in lengths) > 1


def _holds_alternatives(rows: list[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    words = [word for cell in cells for word in split_alternatives(cell)]
    return (
        bool(words)
        and not _repeats(cells)
        and not all(word.isdigit() for word in words)
        and all(len(word.split()) <= _LONGEST_ALTERNATIVE_WORDS for word in words)
    )
