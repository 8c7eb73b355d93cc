"""Cards whose lines have labels: `Q:` and `A:`, `Word:` and `Meaning:`, or a quiz's lettered options."""

import re
from collections import Counter
from collections.abc import Iterator

from voice_ref._decks.columns import LIST_MARK, role_of
from voice_ref._decks.layouts.table import SAMPLE_CHARACTERS, Line, Table, quoted, split_lines
from voice_ref._decks.sections import is_section
from voice_ref._files.sheets.rows import MAX_COLUMNS, Row, Sheet, add_row

_LABELLED = re.compile(
    r"([^\W\d]+(?: [^\W\d]+){0,2}) ?\d{0,4}(?: ?[:=]++|(?<=[QA\d])[.)](?= )|(?<=[QA\d]) -(?= )) ?[,;]?(.*)"
)
_OPTION = re.compile(r"(\*?)\(?([A-Ha-h])[.):] (.+)")
_ANSWER_ON_THE_LINE = re.compile(r"(?<![Cc]orrect)[ ,;|]++(?=(?:A|Ans|Answer):)")
_ANSWER_LABEL = re.compile(
    r"^\W*(?:a|ans|(?:correct )?answer|word|term|front) ?\d*\b|\b(?:A|Ans|Answer):", re.I | re.M
)
_SHORT_LABELS = {"q": "question", "a": "answer", "ans": "answer", "correct": "answer"}

Card = dict[str, Line]


def read_labelled(text: str) -> Table | None:
    if text.count("\n^ ") > text.count("\n") / 20:  # "#Q question", "^ answer", "A option".
        text = re.sub(r"(?m)^#?([A-HQ]) ", r"\1) ", text).replace("\n^ ", "\nAnswer: ")
    sample = text[:SAMPLE_CHARACTERS]
    if not (_ANSWER_LABEL.search(sample) or re.search(r"^\*[A-Ha-h][.)] ", sample, re.MULTILINE)):
        return None
    sampled, _ = split_lines(sample)
    cards, strays = _cards(sampled)
    whole = [card for card in cards if _is_whole(card)]
    if not whole or 2 * len(whole) < len(cards) or len(strays) > 2 * len(whole) + 2:
        return None
    if len(whole) == 1 and (strays or len(whole[0]) > 2):
        return None  # A deck in which "word" and "meaning" are among the answers.
    lines, comments = split_lines(text)
    cards, strays = _cards(lines)
    labels = list(dict.fromkeys(label for card in cards for label in card))[:MAX_COLUMNS]
    rows = [Row(0, tuple(labels))]
    for card in cards:
        number = min(line.number for line in card.values())
        add_row(rows, number, [card[label].text.strip(",; ") if label in card else "" for label in labels])
    titles = tuple(Row(n, (text,)) for n, text in strays if n < rows[1].number or is_section(text))
    warnings = {
        line.number: f"left out, because {quoted(line.text)} has no label"
        for line in strays
        if line.number >= rows[1].number and not is_section(line.text)
    }
    return Table(Sheet(rows, comments=comments + titles), warnings, guess_alternatives=False)


def _is_whole(card: Card) -> bool:
    roles = Counter(role_of(label) for label, line in card.items() if line.text)
    return bool(roles["answer"] and roles["clue"]) or roles["side"] > 1


def _cards(lines: list[Line]) -> tuple[list[Card], list[Line]]:
    """The cards, and the lines that belong to none."""
    cards: list[Card] = []
    strays = []
    last_label = ""
    last_number = 0
    for label, line in _fields(lines):
        if label:
            # Each card begins as the first one did.
            if not cards or label in cards[-1] or label == next(iter(cards[0])):
                cards.append({})
            cards[-1][label] = line
            last_label = label
        elif cards and _continues(cards[-1][last_label], last_label, line.number == last_number + 1):
            above = cards[-1][last_label]
            cards[-1][last_label] = Line(above.number, f"{above.text} {line.text}".strip())
        else:
            strays.append(line)
            continue
        last_number = line.number
    return cards, strays


def _continues(above: Line, label: str, is_next_line: bool) -> bool:
    return not above.text or (is_next_line and role_of(label) != "answer" and len(above.text) < 2_000)


def _fields(lines: list[Line]) -> Iterator[tuple[str, Line]]:
    parts = [
        Line(number, part)
        for number, text in lines
        for part in _ANSWER_ON_THE_LINE.split(LIST_MARK.sub("", text), maxsplit=1)
    ]
    fields = [_field(part.text) for part in parts]
    for at, (label, text) in enumerate(fields):
        option = _OPTION.fullmatch(parts[at].text)
        below = _letter(parts, at + 1)
        if option and (option[2] not in "Aa" or below == "b") and (below or _letter(parts, at - 1)):
            yield f"option {option[2].lower()}", Line(parts[at].number, option[3])
            if option[1]:
                yield "answer", Line(parts[at].number, option[2])
            continue
        label_below = fields[at + 1][0] if at + 1 < len(fields) else ""
        if not label and (below == "a" or label_below == "answer") and not _in_a_question(fields, at):
            label = "question"
        yield label, Line(parts[at].number, text)


def _in_a_question(fields: list[tuple[str, str]], at: int) -> bool:
    """Whether this line carries on one that was labelled as a question, or is a title."""
    above = next((label for label, _ in reversed(fields[max(0, at - 5) : at]) if label), "")
    below = next((label for label, _ in fields[at + 2 : at + 3]), "")
    return role_of(above) == "clue" or (role_of(below) == "clue" and not above)


def _letter(lines: list[Line], at: int) -> str:
    option = _OPTION.fullmatch(lines[at].text) if 0 <= at < len(lines) else None
    return option[2].lower() if option else ""


def _field(text: str) -> tuple[str, str]:
    if found := _LABELLED.fullmatch(text):
        label = _SHORT_LABELS.get(found[1].lower(), found[1].lower())
        value = found[2].strip()
        if role_of(label):
            return label, value[1:-1] if re.fullmatch(r"\"[^\"]*\"|'[^']*'", value) else value
    return "", text
