"""Whole games of the real command, typed on phones in Chromium and watched on a table screen."""

import re
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.command import Running
from tests.web.browser import TELEVISION, links

WORDS = {
    "kettle": "It whistles on the stove",
    "giraffe": "The tallest animal",
    "penguin": "A bird in a dinner jacket",
    "umbrella": "It keeps the rain off",
    "volcano": "A mountain that spits fire",
    "pumpkin": "Carved at Halloween",
}
# Things to build that are also the pages' or the referee's own words.
OWN_WORDS = {"phone", "heart", "microphone", "board", "die", "card", "banner", "cube", "path", "tie"}
# Taps "Next" under each ruling, once.
_HURRY = """setInterval(() => {
  const next = document.querySelector(".next:not([data-tapped])");
  next?.click();
  next?.setAttribute("data-tapped", "");
}, 50)"""


class Evening:
    def __init__(self, game, device):
        self.game, self._device = game, device
        self._table_link, self._phone_link = links(self._invitation())
        self.table = device(self._table_link, TELEVISION)
        self.table.page.evaluate(_HURRY)
        self.phones = {}
        self.devices = [self.table]

    def _invitation(self):
        self.game.expect("Table screen: ")
        return "\n".join(self.game.lines)

    def open_phone(self):
        self.devices.append(self._device(self._phone_link))
        return self.devices[-1]

    def seat(self, *names):
        """And start."""
        self.phones |= {name: self.open_phone().sit(name) for name in names}
        self.table.tap("Start", exact=True)

    def hear(self, pattern):
        return self.game.expect(pattern, timeout=30)

    def asked(self, pattern):
        """Wait until every page has the question that holds the pattern."""
        self.table.sees(self.hear(pattern)[0], "#page")
        for each in self.devices:
            each.is_told(prompt=self.table.page.evaluate("told.prompt"))

    def assert_secret(self, words, *, but=None):
        for each in self.devices:
            assert each.wire
            if each is not but:
                wire = "".join(each.wire)
                assert not [word for word in set(words) - OWN_WORDS if re.search(rf"\b{word}\b", wire, re.I)]

    def pick(self, name, told):
        """Picks an object that nobody else holds or has named, so that any sign of it is a leak."""
        phone = self.phones[name]
        phone.press(phone.page.locator(".back.urgent"))
        free = phone.page.locator(".object:enabled").all_inner_texts()
        others = " ".join([*told, *(" ".join(self.card(other)) for other in self.phones if other != name)])
        choice = next((thing for thing in free if thing not in others), None)
        phone.press(phone.page.get_by_role("button", name=choice or free[0], exact=True))
        assert phone.page.locator(".object").count() == 0
        if choice:
            self.assert_secret([choice], but=phone)
        return choice or free[0]

    def card(self, name):
        cards = [card for card in self.phones[name].sent("card") if card]
        return {thing for card in cards for thing in card["objects"]}

    def assert_cards_stayed_secret(self, told):
        for name, phone in self.phones.items():
            public = " ".join(
                [*told, *(" ".join(self.card(other)) for other in self.phones if other != name)]
            )
            unbuilt = [thing for thing in self.card(name) if thing not in public]
            assert len(unbuilt) >= 3
            self.assert_secret(unbuilt, but=phone)


@pytest.fixture
def evening(device):
    with ExitStack() as stack:

        def begin(*arguments):
            flags = ("--typed", "--phones", "--seed", 3, "--set", "port=0")
            return Evening(stack.enter_context(Running("play", *arguments, *flags)), device)

        yield begin


def deck_of(folder, clues):
    path = folder / "deck.tsv"
    path.write_text("# voice-ref deck 1\n" + "".join(f"{word}\t{clue}\n" for word, clue in clues.items()))
    return path


def test_block_party_for_three(evening):
    names = ["Ann", "Bo", "Cy"]
    night = evening("block-party", "--players", ",".join(names))
    night.seat(*names)
    phones, told, scores = night.phones, [], dict.fromkeys(names, 0)
    for phone in phones.values():
        phone.sees("Your secret card")
    for number in range(6):
        guesser, first, second = (names[(number + step) % 3] for step in range(3))
        phones[first].sees(f"Round {number + 1} of 6")
        built = {name: night.pick(name, told) for name in (first, second)}
        night.table.page.wait_for_selector("#clock")
        if number == 2:
            phones[first].page.reload()
            phones[first].tap("Peek at your object")
            phones[first].sees(f"Yours is: {built[first]}")
            phones[first].tap("Hide")
        for name in built:
            phones[name].tap("done", "#replies")

        night.asked(rf"{guesser}, (what has|look at) {first}")
        if built[first] not in " ".join([*told, *night.card(guesser), *night.card(second)]):
            night.assert_secret([built[first]], but=phones[first])
        told += built.values()
        if number == 0:
            phones[guesser].type("spaghetti")
            night.table.sees("spaghetti", "#heard")
            phones[second].tap("steal", "#replies")
            night.asked(f"{second} steals")
        namer = second if number == 0 else guesser
        phones[namer].type(built[first])
        night.asked(rf"{guesser}, (what has|look at) {second}")
        phones[guesser].tap("pass", "#replies")
        night.asked("steal")
        night.game.type("")
        night.hear(f"The bonus goes to {first}")
        scores[namer] += 1
        scores[first] += 2

    night.table.sees("Cy wins!", "#podium")
    phones["Cy"].sees("You win!")
    places = night.table.sent("podium")[-1]["places"]
    assert {each["name"]: each["score"] for each in places} == {n: f"{s} points" for n, s in scores.items()}
    night.assert_cards_stayed_secret(told)


def test_block_party_for_two_with_an_onlooker_and_a_lost_phone(evening):
    night = evening("block-party", "--players", "Ann,Bo")
    night.seat("Bo", "Ann")
    night.open_phone().sees("Who are you?")
    phones, told, level = night.phones, [], 1
    for turn in count():
        builder, guesser = ("Ann", "Bo") if turn % 2 == 0 else ("Bo", "Ann")
        phones[builder].page.wait_for_selector(".back.urgent")
        night.table.sees(str(level), ".step.current b")
        if turn == 2:
            phones[builder].page.reload()
        if turn == 9:
            lost, lost_card = phones[builder], night.card(builder)
            spare = phones[builder] = night.devices[-1]
            spare.tap(builder)
            spare.tap("Yes, move my seat here")
            lost.sees("no longer has a seat")
            spare.sees("Your secret card")
            assert len(night.card(builder) & lost_card) <= 1
            night.devices.remove(lost)
        thing = night.pick(builder, told)
        phones[builder].tap("done", "#replies")
        if level > 1:
            phones[builder].tap("3", "#replies", exact=True)
        night.asked(f"{guesser}, what is it")
        told.append(thing)
        if turn == 1:
            phones[guesser].tap("pass", "#replies")
            night.hear("2 hearts left")
            expect(night.table.page.locator("#ladder .heart.full")).to_have_count(2)
            continue
        phones[guesser].type(thing)
        if level == 10:
            break
        level += 1
    night.table.sees("Ann and Bo win!", "#podium")
    night.assert_cards_stayed_secret(told)


def test_junior(evening, tmp_path):
    deck = deck_of(tmp_path, WORDS)
    night = evening("junior", "--players", "Ann,Bo,Cy", "--deck", deck, "--set", "board_length=12")
    night.seat("Ann", "Bo", "Cy")
    ann, bo, cy = night.phones.values()
    expected = {"autocomplete": "off", "autocorrect": "off", "autocapitalize": "none", "spellcheck": "false"}
    assert {name: ann.page.get_attribute("#words", name) for name in expected} == expected
    for turn in range(3):
        clue = night.game.expect("Clue: (.*)")[1]
        word = next(word for word in WORDS if WORDS[word] == clue)
        slip = word[:3] + word[2:]
        for each in night.devices:
            each.sees(clue)
        ann.sees("Spell your answer")
        for letter in word + "x":
            ann.page.locator("#keys").get_by_text(letter, exact=True).dispatch_event("click")
        ann.tap("rub out")
        ann.tap("Send")
        if turn == 1:
            ann.page.reload()
            bo.page.reload()
        ann.sees("Waiting for Bo and Cy")
        bo.type(slip)
        for each in (ann, bo):
            each.sees("Waiting for Cy…")
        night.assert_secret([word, slip])
        cy.type("sausage")
        night.hear(f"It's {word}")
        for colour, prize in (("green", 4), ("orange", 3), ("purple", 0)) if turn < 2 else ():
            night.table.page.wait_for_selector(f"#pawn-{colour}[data-space='{prize * (turn + 1)}']")
    night.table.sees("Ann wins!", "#podium")
    assert night.table.page.locator(".plinth span").all_inner_texts() == ["12 spaces", "9 spaces", "0 spaces"]
    bo.sees("You knew 3 words.")
    ann.sees("You win!")
    cy.tap("Play again")
    night.table.page.wait_for_selector("#pawn-green[data-space='0']")


def test_blurt_with_a_human_reader_and_markup_everywhere(evening, tmp_path):
    names = ["<b id=x>Ann</b>", "<img src=x>Bo"]
    clues = {word: f"<img src=x onerror=alert(1)> {clue} <script>x</script>" for word, clue in WORDS.items()}
    arguments = ("--players", ",".join(names), "--deck", deck_of(tmp_path, clues), "--set", "reader=human")
    night = evening("blurt", *arguments, "--set", "answer_seconds=60")
    night.seat(*names)
    night.table.sees("this one aloud")
    name = night.table.sent("readers")[-1][0]
    reader, guesser = night.phones[name], night.phones[names[1 - names.index(name)]]
    reader.sees("Read this aloud")
    clue = reader.page.locator(".clue").first.inner_text()
    word = next(word for word in clues if clues[word] == clue)
    reader.sees(f"Keep to yourself: {word}")
    night.assert_secret([word, WORDS[word]], but=reader)

    guesser.type("<i id=x>teapot</i>")
    night.table.sees("<i id=x>teapot</i>", "#heard")
    guesser.type("<b>urn")
    guesser.sees("Not \u201c<b>urn", "#remark")
    night.table.sees(names[0], "#players")
    guesser.tap("Ask the referee")
    guesser.tap("Pause")
    night.table.sees("Paused", "#page > main")
    reader.tap("Carry on")
    guesser.type(word)
    night.table.page.wait_for_selector("[id^=pawn-]:not([data-space='0'])")
    for each in night.devices:
        assert each.page.locator("#x, img[src=x], body script").count() == 0


def test_an_evening_with_no_terminal_outlasts_a_restart(evening, tmp_path):
    night = evening()
    table, ann, bo = night.table, night.open_phone(), night.open_phone()
    # The browser is used again by later tests, whose ports give them storage of their own.
    bo.page.add_init_script("if (location.port && sessionStorage.plain) window.WebSocket = undefined")
    bo.page.evaluate("sessionStorage.plain = true")
    bo.page.reload()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Join")
    ann.sees("Ann", "#me")
    for name in ("Bob", "Cy"):
        table.page.fill("#newcomer", name)
        table.tap("Add")
        table.sees(name, "#company")
    table.tap("More")
    bo.sit("Bob")
    table.page.get_by_label("Bob's name").fill("Bo")
    table.page.keyboard.press("Enter")
    bo.page.get_by_role("heading", name="Bo", exact=True).wait_for()
    table.page.get_by_label("Cy's pawn or team").select_option("with Ann")
    table.sees("Cy, you're with Ann")
    table.tap("Blurt! Junior", "#games")
    table.page.get_by_label("Track").select_option("A track of 20 spaces")
    table.tap("Done")
    table.tap("Your own list")
    table.page.set_input_files("#list-file", deck_of(tmp_path, WORDS | {"Kettles": "They boil water"}))
    table.sees('"Kettles" repeats "kettle"', "#list-notes")
    table.tap("Use it")
    table.sees("With your list", "#readiness")
    table.page.wait_for_selector("#lists", state="hidden")
    table.tap("Your own list")
    table.send_list("empty.csv", "")
    table.sees("empty.csv holds no clues", "#refusal")
    ann.tap("Start")
    ann.sees("Spell your answer")
    word = next((word for word in WORDS if WORDS[word] in ann.page.inner_text(".clue")), "Kettles")
    bo.type(word)
    bo.sees("Waiting for Ann and Cy")
    ann.page.fill("#words", word[:2])

    night.game.kill()
    with Running("resume", "--typed"):
        bo.tap("Carry on")
        table.sees("Waiting for Ann and Cy")
        ann.sees("Spell your answer")
        assert ann.page.input_value("#words") == word[:2]
        ann.tap("I don't know")
        table.page.wait_for_selector("#pawn-orange[data-space='4']")
        assert table.page.locator(".tile").count() == 21

        table.tap("Set up")
        table.tap("Block Party", "#games")
        table.tap("Yes", "#asked")
        bo.sees("Your secret card")
        table.tap("Set up")
        table.tap("Blurt! Junior", "#saved")
        # Until then, "Carry on" would end the pause of the game that is being left.
        table.sees("When you're all ready", "#caption")
        table.tap("Carry on", "#replies")
        ann.sees("Spell your answer")
        table.page.wait_for_selector("#pawn-orange[data-space='4']")
        table.tap("Referee")
        table.tap("Stop the game")
        ann.tap("Yes", "#replies")
        table.tap("The saved game")
        table.tap("Carry on", "#replies")
        table.page.wait_for_selector("#pawn-orange[data-space='4']")
        ann.tap("Ask the referee")
        ann.tap("Stop the game")
        ann.tap("Yes", "#replies")
        table.tap("A quick game")
        table.sees("A quick game", ".way[aria-pressed=true]")
        table.tap("Referee")
        table.tap("Close voice-ref")
        for each in (table, ann):
            each.sees("voice-ref has closed")


def test_a_ruling_has_the_screens_to_itself_until_the_next_clue(evening, tmp_path):
    night = evening("--players", "Ann,Bo", "--deck", deck_of(tmp_path, WORDS))
    night.seat("Ann", "Bo")
    table, (ann, bo) = night.table, night.phones.values()
    table.page.reload()
    clue = night.hear("Clue: (.*)")[1]
    word = next(word for word in WORDS if WORDS[word] == clue)
    ann.sees("You may answer")
    ann.type(word)
    following = night.hear("Clue: (.*)")[1]
    for each in (table, ann, bo):
        each.sees(following)
    assert table.sent("scene")[-3:] == ["board", "spotlight", "board"]
    assert next(filter(None, table.sent("spotlight")))["word"] == word
    assert [phone.sent("instruction")[-2]["heading"] for phone in (ann, bo)] == ["You got it!", "Ann got it!"]


def test_a_teacher_corrects_an_earlier_word_and_the_tablets_show_none_of_it(evening, tmp_path):
    (tmp_path / "class.csv").write_text("Name,Team\nAnn,Foxes\nBo,Foxes\nCy,Owls\nDi,Owls\n")
    (tmp_path / "week.txt").write_text("island\nknight\n")
    night = evening("--class", tmp_path / "class.csv", "--deck", tmp_path / "week.txt")
    night.seat("Ann", "Bo")
    table, (ann, bo) = night.table, night.phones.values()
    words = []
    for _ in range(2):
        words.append(night.game.expect(r"read this out: (\w+)")[1].lower())
        for phone, attempt in ((ann, words[-1]), (bo, "zebra")):
            phone.sees("Spell your answer")
            phone.type(attempt)
            phone.sees("Waiting for")
        table.tap("Owls: misspelled")
    bo.sees(words[0], ".practise")
    assert not ann.page.locator(".practise").count() and not ann.page.locator("#replies button").count()
    assert ann.page.locator("#commands button").all_text_contents() == [
        "The score",
        "Say it again",
        "The rules",
    ]

    table.tap("Referee")
    table.tap("Correct an earlier one")
    replies = {
        "Which one": f"1. {words[0]}",
        "Whose mark": "Foxes",
        "pick a pupil": "Bo",
        "What should it": "Right",
    }
    for question, label in replies.items():
        table.sees(question, "#caption")
        table.press(table.page.locator("#replies").get_by_role("button", name=label, exact=True))
    night.hear("I've changed that mark")
    bo.page.locator(".practise li", has_text=words[0]).wait_for(state="detached")
    assert bo.page.locator(".practise li").all_inner_texts() == words[1:]
    assert "zebra" not in "".join(ann.wire)
