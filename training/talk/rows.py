"""The sentences of data/talk, and those that are made from word lists and from real conversation."""

import csv
import re
from functools import cache
from typing import NamedTuple

from voice_ref._app.staging import Cast
from voice_ref._decks.box import FACES, load_box
from voice_ref._decks.building import load_building_cards
from voice_ref._files.paths import DATA
from voice_ref._language.text import normalise

PLAYERS = Cast("Priya", "Omar", "Gran", "TJ", "Anna Lee")
# Where the listener cuts speech that goes on.
_MOST_WORDS = 16
_IN_PLAY = ("clue", "won", "missed", "paused", "guessed", "claimed", "corrected", "regretted")


class Row(NamedTuple):
    moment: str
    speaker: str
    says: str
    means: str


def read_rows(*paths):
    rows = []
    for path in paths or sorted((DATA / "talk").glob("*.tsv")):
        with path.open(encoding="utf-8") as file:
            rows += [Row(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    return rows


@cache
def clues():
    return [clue for face in FACES for card in load_box(face) for clue in card]


@cache
def things():
    return [clue.answer for card in load_building_cards() for clue in card]


def newcomers(rows):
    return sorted({row.means[5:] for row in rows if row.means.startswith("join ")} - {"?"})


def made(rows, rng):
    return [
        *_guesses(rng, 600),
        *_letters(rng, 200),
        *_owning_up(rng, 60),
        *_denials(rng, 120),
        *_called_away(rng, 200),
        *_introductions(rows, rng, 400),
        *_out_of_turn(rows, rng, 900),
        *_replies(rows, rng, 1500),
        *_rambling(rows, rng, 2000),
    ]


def without_wake_word(says):
    """Unchanged if it stands in the middle."""
    bare = re.sub(r"(?i)^(\w+,? )?ref(eree)?\b[,.!? ]*|,? \bref(eree)?(?=\W*$)", "", says)
    return bare[:1].upper() + bare[1:]


def _replies(rows, rng, count):
    """Asked whether it wants a thing, a table often says the thing again."""
    wanted = (
        "award tie nobody pause resume skip hint repeat score last-answer last-clue stop again undo leave"
    )
    fit = [
        row for row in rows if row.moment in ("any", "clue", "won") and row.means.split()[0] in wanted.split()
    ]
    openings = ("Yes, ", "Yes, ", "Yes, ", "Yes. ", "Yeah, ", "Yes please, ", "No, ")
    return [
        row._replace(moment="confirm", says=rng.choice(openings) + without_wake_word(row.says))
        for row in rng.sample([row for row in fit if len(row.says.split()) < 9], count)
    ]


def _rambling(rows, rng, count):
    """With a sentence about something else before or after it."""
    asides = [row.says for row in read_rows(DATA / "talk" / "chatter.tsv") if 2 < len(row.says.split()) < 10]
    asides = [says for says in asides if not any(name in says for name in PLAYERS) and says[-1] in ".!?"]
    fit = [row for row in rows if row.moment in _IN_PLAY and 3 < len(row.says.split()) < 14]
    return [
        row._replace(says=" ".join(rng.sample([row.says, rng.choice(asides)], 2)))
        for row in rng.sample(fit, count)
    ]


def _guesses(rng, count):
    """The box's answers at the wrong clue, and objects at a build."""
    shouted = [clue.answer.capitalize() + "!" for clue in rng.sample(clues(), count)]
    named = [
        rng.choice(("", "", "A ", "Is it a ", "It's a ")) + thing for thing in rng.choices(things(), k=count)
    ]
    named += rng.sample(shouted, count // 2)
    return [Row("clue", rng.choice(PLAYERS), says, "nothing") for says in shouted] + [
        Row("guessing", "TJ", says, "guess") for says in named
    ]


def _called_away(rng, count):
    """Neither half is a request to pause by itself, and together they are."""
    waits = (
        "Hang on",
        "Hold on",
        "Wait",
        "Wait a minute",
        "Just a sec",
        "One moment",
        "Hang on a second",
        "Hold it",
    )
    reasons = """someone's at the door; that's the doorbell; there's somebody outside; the phone's ringing;
        I've got to take this; the baby's awake; I need the loo; the oven's beeping; the dog wants to go out;
        I've spilt my drink; the food's here; something's burning; I need my glasses; the kettle's boiled;
        I'll be right back; I must check on dinner; Omar's not here; Gran has left the room""".split(";")  # noqa: SIM905
    return [
        Row("clue", rng.choice(PLAYERS), f"{rng.choice(waits)}, {rng.choice(reasons).strip()}.", "pause")
        for _ in range(count)
    ]


def _owning_up(rng, count):
    ways = ("Me, {}.", "That was me, {}.", "It was me, {}.", "Me! {}!", "I did, it's {}.", "{}, that's me.")
    names = rng.choices(PLAYERS, k=count)
    return [Row("who", name, rng.choice(ways).format(name), f"award {name}") for name in names]


def _denials(rng, count):
    """Asked who it was, to say who it was not is no answer."""
    ways = (
        "It wasn't {}.",
        "Not {}.",
        "It was not {}.",
        "Well, it wasn't {}.",
        "Definitely not {}.",
        "No, not {}.",
    )
    names = rng.choices((*PLAYERS, "me", "me", "me"), k=count)
    return [Row("who", rng.choice(PLAYERS), rng.choice(ways).format(name), "nothing") for name in names]


def _letters(rng, count):
    """A word that is spelled aloud in Junior."""
    words = (clue.answer for clue in rng.sample(clues(), count))
    return [
        Row("clue", rng.choice(PLAYERS), " ".join(word[: rng.randint(1, 9)]), "nothing") for word in words
    ]


def _introductions(rows, rng, count):
    """The referee asks for "your name and something you like", so most people will say just that."""
    openings = (
        "I'm {}",
        "My name is {}",
        "My name's {}",
        "{}",
        "I am {}",
        "This is {}",
        "It's {}",
        "{} here",
    )
    likes = ("I like {}", "I love {}", "I really like {}", "I like {} and {}", "my favourite thing is {}")
    likes += ("I like playing with my {}", "I'm fond of {}", "something I like is {}", "I enjoy a good {}")
    likes += (
        "I'm with Ben",
        "I'll play with Ben",
        "I want to be red",
        "I like playing with Ben",
        "I'm seven",
    )
    found = []
    for name in rng.choices(newcomers(rows), k=count):
        opening = rng.choice(("", "", "", "Hi, ", "Hello, ", "Um, ")) + rng.choice(openings).format(name)
        liking = rng.choice(likes).format(*(c.answer + rng.choice(("", "s")) for c in rng.sample(clues(), 2)))
        says = f"{opening}{rng.choice((', and ', ' and ', ', '))}{liking}."
        found.append(Row("joining", "", says, f"join {name}"))
        bare = f"{name}{rng.choice('.,!')} {rng.choice(clues()).answer.capitalize()}{rng.choice(('', 's'))}."
        found.append(Row("joining", "", bare, f"join {name}"))
    return found


def _out_of_turn(rows, rng, count):
    """A short reply means nothing when no question is open."""
    questions = ("joining", "name-check", "confirm", "takeover", "bidding", "roll", "over", "choosing")
    replies = re.compile(r"(yes|no|again|stop|start|everyone|join|rename|bid|pass|roll|challenge)\b(?!-)")
    of_the_game = re.compile(r"(?i)\b(ref\w*|game|again|add|pass|stop|tie|skip|pause|hint)\b|\{")
    found = [
        Row("clue", rng.choice(PLAYERS), row.says, "nothing")
        for row in rows
        if row.moment in questions and replies.match(row.means)
        if len(row.says.split()) <= 6 and not of_the_game.search(row.says)
    ]
    return rng.sample(found, count)


def overheard(corpora, rng, count):
    """Real talk at home and at work, none of it to a referee, cut into pieces as the listener cuts it."""
    pieces = {}
    for path in sorted(corpora.glob("CABNC/data/cabnc_chat-v0.1/*.cha")):
        for turn in path.read_text("utf-8", "replace").split("\n*")[1:]:
            words = re.sub(r"^\w+:|\u2022[^\u2022]*\u2022|[{}]", "", turn.partition("\n@")[0]).split()
            while words:
                ends = [n for n, word in enumerate(words[:_MOST_WORDS], 1) if word[-1] in ".?!"]
                cut = rng.choice(ends) if ends and rng.random() < 0.7 else rng.randint(3, _MOST_WORDS)
                says = " ".join(words[:cut])
                words = words[cut:]
                if normalise(says) and not re.search(r"(?i)\bref", says):
                    pieces.setdefault(says.lower(), says)
    if not pieces:
        raise SystemExit(f"There are no transcripts in {corpora / 'CABNC'}. See training/corpora.py.")
    chosen = rng.sample([*pieces.values()], count)
    return [Row("overheard", rng.choice(PLAYERS), says, "nothing") for says in chosen]
