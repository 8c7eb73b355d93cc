"""The server's guards and seats, through real sockets on loopback."""

import http.client
import json
import queue
import socket
import time
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.web.browser import links
from tests.web.conftest import ELSEWHERE
from tests.web.frames import CLASS, CLOSE_CALL, CLUE, OBJECTS, frame, holding, party, replies
from voice_ref._core.intent import Intent
from voice_ref._core.messages import ForTheClass, Picked, Say, Served, Tapped, Typed
from voice_ref._core.view import GameView, Hand
from voice_ref._ui.screen import Gradebook, School, Shelf, Team
from voice_ref._ui.web import controls, network, table_state
from voice_ref._ui.web.list_routes import LARGEST_LIST, LARGEST_QUERY, MOST_OPEN_LISTS
from voice_ref._ui.web.server import serve
from voice_ref._ui.web.transport import MOST_PAGES

LOBBY = frame(GameView("Blurt!"), dealt=None)


class Client:
    def __init__(self, line):
        self.line, self.wire, self.state = line, [], {}

    def send(self, do, **fields):
        self.line.send(json.dumps({"do": do, **fields}))

    def until(self, key, wanted=...):
        """Read on until the field has the wanted value, or any true one."""
        deadline = time.monotonic() + 10
        while not (self.state.get(key) if wanted is ... else self.state.get(key) == wanted):
            self.wire.append(self.line.recv(deadline - time.monotonic()))
            self.state |= json.loads(self.wire[-1])
            self.send("seen")
        return self.state.get(key)

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                self.line.recv(10)
        return closed.value.rcvd and closed.value.rcvd.code


@pytest.fixture
def dial():
    with ExitStack() as stack:

        def open_line(address, *, host=None, origin=..., **hello):
            where = urlsplit(address)
            host = host or where.netloc
            wire = stack.enter_context(socket.create_connection((where.hostname, where.port)))
            origin = f"http://{host}" if origin is ... else origin
            line = connect(f"ws://{host}/live", sock=wire, origin=origin, max_queue=None, close_timeout=0.2)
            client = Client(stack.enter_context(line))
            if hello:
                client.send("hello", **hello)
            return client

        yield open_line


@pytest.fixture
def seat(served, dial):
    served.show(frame())

    def sit(name, token=None):
        phone = dial(served.remote, role="phone", secret=served.secret, token=token or name * 16)
        phone.send("sit", player=name)
        phone.until("me", name)
        return phone

    return sit


def get(address, path="/", host=None):
    where = urlsplit(address)
    connection = http.client.HTTPConnection(where.hostname, where.port, timeout=10)
    connection.request("GET", path, headers={"Host": host or where.netloc})
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def post(address, path, body, **headers):
    where = urlsplit(address)
    connection = http.client.HTTPConnection(where.hostname, where.port, timeout=10)
    body = body if isinstance(body, bytes) else json.dumps(body)
    connection.request("POST", path, body, {"Origin": f"http://{where.netloc}", **headers})
    response = connection.getresponse()
    found = response.status, response.read().decode()
    connection.close()
    return found


def knocks(*numbers, as_teacher=False):
    return [{"number": number, "asTeacher": as_teacher} for number in numbers]


def moves(inbox):
    """What has reached the referee, apart from who has a phone."""
    found = []
    while not inbox.empty():
        found.append(inbox.get())
    return found


def test_without_phones_it_stays_on_loopback_and_seats_nobody(monkeypatch, dial):
    monkeypatch.setattr(network, "local_addresses", lambda: pytest.fail("the network was not asked for"))
    with serve(queue.Queue(), phones=False, port=0) as screen:
        table, phone = links(screen.invitation.as_text())
        assert (urlsplit(table).hostname, phone) == ("127.0.0.1", None)
        assert dial(table, role="phone").close_code() == 4003
        screen.show(frame())
        page = dial(table, role="table")
        page.until("title", "Blurt!")
        assert page.state["code"] is None


def test_a_taken_port_gets_another_and_is_given_back():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        wanted = taken.getsockname()[1]
        with serve(queue.Queue(), phones=False, port=wanted) as screen:
            table, _ = links(screen.invitation.as_text())
            assert urlsplit(table).port != wanted
            assert get(table).status == 200
    with serve(queue.Queue(), phones=False, port=urlsplit(table).port) as screen:
        assert links(screen.invitation.as_text())[0] == table


def test_a_computer_on_no_network_says_so(monkeypatch):
    monkeypatch.setattr(network, "local_addresses", list)
    with serve(queue.Queue(), phones=True, port=0) as screen:
        assert "on no network" in screen.invitation.as_text()


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.4", "wlan0": "192.168.1.9"},
            ["192.168.1.9", "10.0.0.4"],
        ),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Wi-Fi": "172.20.10.2"}, ["172.20.10.2"]),
        ({"eth0": "8.0.0.1", "en0": "10.1.1.1", "utun3": "10.8.0.2"}, ["10.1.1.1"]),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3"}, []),
    ],
)
def test_phones_are_sent_to_the_rooms_network(monkeypatch, adapters, expected):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network.local_addresses() == expected


def test_pages_are_served_only_under_the_servers_own_names(served):
    port = urlsplit(served.table).port
    assert "default-src 'self'" in get(served.remote, "/phone").headers["Content-Security-Policy"]
    assert get(served.table, host=f"localhost:{port}").status == 200
    own = socket.gethostname().partition(".")[0]
    assert get(served.remote, host=f"{own.upper()}.local:{port}").status == 200
    for host in (
        f"other-{own}.local:{port}",
        f"rebound.test:{port}",
        f"127.0.0.1.rebound.test:{port}",
        "127.0.0.1:1",
    ):
        assert get(served.table, host=host).status == 403
    for path in ("/../app.py", "/%2e%2e/app.py", "/app.py", "/live"):
        assert get(served.table, path).status == 404


@pytest.mark.parametrize(
    "headers",
    [{"origin": "http://other.test"}, {"origin": None}, {"origin": "null"}, {"host": "rebound.test"}],
)
def test_another_sites_page_gets_no_line(served, dial, headers):
    with pytest.raises(InvalidStatus, match="403"):
        dial(served.table, **headers)


@pytest.mark.parametrize("secret", ["", "guess", "é" * 16])
def test_joining_needs_the_secret(served, dial, secret):
    for address in (served.table, served.remote):
        assert dial(address, role="phone", secret=secret).close_code() == 4003


def test_a_television_sees_nothing_until_it_is_let_in(served, dial, seat):
    ann = seat("Ann")
    # Claiming to be this machine in a header earns nothing.
    television = dial(served.remote, host=urlsplit(served.table).netloc, role="table")
    number = television.until("number")
    television.send("admit", number=number, welcome=True)
    television.send("sit", player="Bo")
    other = dial(served.remote, role="table")
    ann.until("knocking", knocks(number, other.until("number")))
    ann.send("admit", number=other.state["number"], welcome=False)
    other.until("scene", "turnedAway")
    assert set(television.state) == set(other.state) == {"scene", "number", "remark", "secret"}
    assert not television.state["secret"] and not other.state["secret"]
    assert ann.state["seated"] == ["Ann"]

    ann.send("admit", number=number, welcome=True)
    television.until("track")
    dial(served.remote, role="table", secret=television.state["secret"]).until("track")


def test_a_token_brings_back_its_own_seat_and_no_other(served, dial, seat):
    ann, bo = seat("Ann"), seat("Bo")
    ann.line.close()
    assert dial(served.remote, role="phone", secret=served.secret, token="Ann" * 16).until("me") == "Ann"
    assert dial(served.remote, role="phone", token="Ann" * 16).close_code() == 4003
    # A saved game holds this, and it opens nothing.
    forger = dial(served.remote, role="phone", secret=served.secret, token=served.inbox.seats["Ann"])
    forger.send("type", text="kettle", prompt=7)
    forger.send("order", command="undo", prompt=7)
    forger.send("sit", player="Nobody")
    forger.until("remark")
    assert forger.state["me"] is None
    assert served.inbox.seats["Ann"] not in "".join(bo.wire + forger.wire)
    assert served.inbox.empty()


def test_taking_a_seat_is_announced_and_its_old_phone_loses_the_card(served, seat):
    ann, bo = seat("Ann"), seat("Bo")
    served.show(frame(party(), hands=holding(picked="duck")))
    assert ann.until("card")["picked"] == "duck"
    seat("Ann", token="another phone's token")
    ann.until("seatLost")
    assert ann.state["card"] is None
    assert bo.until("notice") == "Ann has changed phones."
    assert not [thing for thing in OBJECTS if f'"{thing}"' in "".join(bo.wire)]


def test_a_seat_is_given_up_on_its_phone_or_freed_at_the_table(served, dial, seat):
    ann, bo = seat("Ann"), seat("Bo")
    ann.send("leave")
    dial(served.table, role="table").send("leave", player="Bo")
    bo.until("seated", [])
    assert served.inbox.seats == {}


def test_only_a_reader_gets_more_of_the_clue_than_has_been_read(served, dial, seat):
    ann, bo, table = seat("Ann"), seat("Bo"), dial(served.table, role="table")
    served.screen.caption(Say(CLUE, is_clue=True))
    served.show(
        frame(
            clue=CLUE, clue_so_far="It sits", readers=("Ann",), hands={"Ann": Hand(to_read=(CLUE, "kettle"))}
        )
    )
    assert ann.until("toRead") == [CLUE, "kettle"]
    for other in (bo, table):
        other.until("clue", "It sits")
        assert "kitchen" not in "".join(other.wire)


def test_taps_carry_the_seat_and_the_prompt(served, seat):
    ann = seat("Ann")
    served.show(frame(party(), hands=holding(replies=replies("steal"))))
    ann.until("replies")
    ann.send("type", text="Bo: kettle", prompt=7)
    ann.send("tap", text="steal", prompt=7)
    ann.send("pick", choice="duck", prompt=7)
    ann.send("tap", text="not on offer", prompt=7)
    ann.send("replay")
    ann.send("tap", text="steal", prompt=6)
    ann.until("remark", [2, "Too late: the game has moved on."])
    assert moves(served.inbox) == [
        Typed("Bo: kettle", "Ann", 7),
        Tapped("steal", "Ann", 7),
        Picked("Ann", "duck", 7),
    ]


def test_two_people_who_reach_for_the_same_button_press_it_once(served, seat, monkeypatch):
    monkeypatch.setattr(controls, "_SAME_ORDER_SECONDS", 60)
    monkeypatch.setattr(controls, "_SAME_REPLY_SECONDS", 60)
    ann, bo = seat("Ann"), seat("Bo")
    hands = dict.fromkeys(("Ann", "Bo"), Hand(replies=replies("Yes")))
    for prompt, phone in ((8, ann), (9, bo)):
        served.show(frame(prompt=prompt, hands=hands))
        phone.until("prompt", prompt)
        phone.send("order", command="undo", prompt=prompt)
        phone.send("tap", text="Yes", prompt=prompt)
        phone.send("tap", text="No", prompt=prompt)
        phone.until("remark", [1 if phone is ann else 3, "Not just now."])
    assert moves(served.inbox) == [
        Intent("undo", ("Ann",), 8, tapped=True, sent_by="Ann"),
        Tapped("Yes", "Ann", 8),
    ]


def test_the_same_reply_to_a_new_orders_question_is_no_repeat(served, seat, monkeypatch):
    monkeypatch.setattr(controls, "_SAME_REPLY_SECONDS", 60)
    ann, bo = seat("Ann"), seat("Bo")
    hands = dict.fromkeys(("Ann", "Bo"), Hand(replies=replies("Yes")))
    for prompt, phone, command in ((8, ann, "undo"), (9, bo, "stop")):
        served.show(frame(prompt=prompt, hands=hands))
        phone.until("prompt", prompt)
        phone.send("order", command=command, prompt=prompt)
        phone.send("tap", text="Yes", prompt=prompt)
        phone.send("tap", text="No", prompt=prompt)
        phone.until("remark")
    assert Tapped("Yes", "Bo", 9) in moves(served.inbox)


def test_a_tap_on_the_menu_is_an_intent_and_an_unknown_one_is_refused(served, seat):
    ann = seat("Ann")
    ann.send("order", command="undo", prompt=7)
    ann.send("order", command="win", prompt=7)
    ann.until("remark")
    assert moves(served.inbox) == [Intent("undo", ("Ann",), 7, tapped=True, sent_by="Ann")]
    assert ["undo", "Undo"] in ann.state["menu"]


def test_an_order_about_no_one_question_is_never_too_late(served, seat):
    ann = seat("Ann")
    ann.send("order", command="correct", prompt=6)
    ann.send("order", command="undo", prompt=6)
    ann.until("remark")
    assert [move.command for move in moves(served.inbox)] == ["correct"]


def test_controls_and_lists_need_the_secret_from_across_the_network(served, dial):
    served.show(LOBBY)
    stranger = dial(served.remote, role="table")
    stranger.send("order", command="stop", prompt=7)
    stranger.send("join", name="Eve")
    stranger.until("number")
    assert post(served.remote, "/list?name=a.txt", b"cat")[0] == 403
    assert post(served.table, "/list?name=a.txt", b"cat", Origin="http://other.test")[0] == 403
    assert post(served.table, "/list?name=a.txt", bytes(LARGEST_LIST + 1))[0] == 413
    code = {"X-Secret": served.secret}
    key = post(served.remote, "/list?name=a.txt", b"dog", **code)[1]
    assert post(served.remote, f"/list/{key}/page", {})[0] == 403
    assert post(served.remote, f"/list/{key}/use", {}, **code)[0] == 204
    (sent,) = moves(served.inbox)
    assert sent.file.endswith("a.tsv") and not sent.from_the_host


def test_a_list_in_doubt_or_with_bad_choices_is_not_used(served):
    served.show(LOBBY)
    key = post(served.table, "/list?name=a.csv", b"cat,feline\ndog,canine\nhorse,equine\n")[1]
    for query, status, cause in (
        ({}, 422, "Are the answers in column 1"),
        ({"choices": {"roles": ["answer", "answer"]}}, 422, "Choose one column"),
        ({"choices": {"dropped": [3]}}, 422, "a.csv has no such row"),
        ({"choices": {"kind": "poem"}}, 400, "could not be read"),
        (bytes(LARGEST_QUERY + 1), 413, "too many changes"),
    ):
        found = post(served.table, f"/list/{key}/use", query)
        assert found[0] == status and cause in found[1]
    assert served.inbox.empty()


def test_only_the_latest_lists_are_held_and_none_is_shown_during_a_game(served):
    served.show(LOBBY)
    keys = [post(served.table, "/list?name=a.txt", b"dog")[1] for _ in range(MOST_OPEN_LISTS + 1)]
    assert [post(served.table, f"/list/{key}/page", {})[0] for key in keys[:2]] == [410, 200]
    served.show(frame())
    assert post(served.table, f"/list/{keys[1]}/page", {})[0] == 409


def test_plain_requests_have_the_same_guards(served):
    served.show(frame())
    hello = {"do": "hello", "role": "phone", "secret": served.secret, "token": "t" * 16}
    assert post(served.remote, "/line", hello | {"secret": "guess"})[0] == 403
    assert post(served.remote, "/line", hello, Origin="http://other.test")[0] == 403
    assert post(served.remote, "/line", b"x" * 3000)[0] == 400
    assert post(served.remote, "/line/guess", {"do": "seen"})[0] == 410
    line = f"/line/{post(served.remote, '/line', hello)[1]}"
    assert json.loads(post(served.remote, line, {"do": "seen"})[1])["title"] == "Blurt!"


def test_the_table_screen_can_let_phones_in(monkeypatch, dial):
    monkeypatch.setattr(network, "local_addresses", lambda: [ELSEWHERE])
    inbox = queue.Queue()
    with serve(inbox, phones=False, port=0, secret="kept") as screen:
        screen.show(frame())
        table = dial(screen.invitation.table_link, role="table")
        table.send("invite")
        table.until("code")
        assert inbox.get(timeout=5) == Served(screen.invitation.port, "kept", phones=True)
        dial(f"http://{ELSEWHERE}:{screen.invitation.port}/", role="phone", secret="kept").until("title")


def test_a_photo_finish_comes_down_by_itself(served, dial, monkeypatch):
    monkeypatch.setattr(table_state, "_PHOTO_FINISH_SECONDS", 0.3)
    table = dial(served.table, role="table")
    table.until("scene", "starting")
    served.show(frame(photo_finish=CLOSE_CALL))
    assert [each["start"] for each in table.until("finish")] == [0, 83]
    table.until("finish", [])


def test_the_table_can_ask_for_one_replay_but_not_for_a_seat(served, dial):
    served.show(frame(photo_finish=CLOSE_CALL))
    table = dial(served.table, role="table")
    table.send("sit", player="Ann")
    for _ in range(15):
        table.send("replay")
    table.until("remark")
    assert moves(served.inbox) == [Intent("replay", prompt=7)]
    assert table.state["seated"] == []


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("x" * 3000, 1009),
        (b"\0", 1008),
        ("[" * 2000, 1008),
        ('{"do": "type", "text": "kettle"}', 1008),
        ('{"do": "type", "text": "kettle", "prompt": null}', 1008),
        ('{"do": "type", "text": "kettle", "prompt": 7, "player": "Bo"}', 1008),
        ('{"do": "type", "text": "\\ud800", "prompt": 7}', 1008),
        (json.dumps({"do": "type", "text": "x" * 301, "prompt": 7}), 1008),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_message_ends_that_line_alone(served, seat, message, code):
    ann, bo = seat("Ann"), seat("Bo")
    ann.line.send(message)
    assert ann.close_code() == code
    assert moves(served.inbox) == []
    served.show(frame(prompt=8))
    bo.until("prompt", 8)


def test_guesses_are_rationed_and_a_flood_is_cut_off(served, seat):
    ann, began = seat("Ann"), time.monotonic()
    with pytest.raises(ConnectionClosed):
        for n in range(500):
            ann.send("type", text=f"guess {n}", prompt=7)
        ann.until("never")
    assert 12 <= len(moves(served.inbox)) <= 12 + 4 * (time.monotonic() - began)


def test_pages_are_limited_in_number(served, dial):
    for _ in range(MOST_PAGES):
        dial(served.table, role="table")
    with pytest.raises(InvalidStatus):
        dial(served.table)


def test_a_stalled_page_holds_nobody_up_and_skips_to_the_latest(served, dial):
    stalled, lively = dial(served.table, role="table"), dial(served.table, role="table")
    for second in range(20, 0, -1):
        served.show(frame(seconds_left=second, seconds_allowed=20))
        lively.until("clock", {"left": second, "allowed": 20})
    assert set(json.loads([message for message in lively.wire if message != "{}"][-1])) == {"clock"}
    stalled.until("clock", {"left": 1, "allowed": 20})
    assert len(stalled.wire) == 5


def test_the_pages_are_told_that_it_has_closed(dial):
    with serve(queue.Queue(), phones=False, port=0) as screen:
        table = dial(links(screen.invitation.as_text())[0], role="table")
        table.until("scene", "starting")
    while table.state["scene"] == "starting":
        table.state |= json.loads(table.line.recv(10))
    assert table.state["scene"] == "closed"


def test_in_a_class_a_tablet_has_none_of_the_teachers_controls_and_cannot_make_itself_her_screen(
    served, dial, seat
):
    ann = seat("Ann")
    early = dial(served.remote, role="table", secret=served.secret, token="early" * 8)
    early.until("track")
    served.show(frame(sides=CLASS))
    ann.until("supervised")
    assert set(dict(ann.state["menu"])) == {"score", "repeat", "rules"}
    number = early.until("number")
    requests = [
        ("order", {"command": each, "prompt": 7}) for each in ("undo", "skip", "hint", "stop", "pause")
    ]
    requests += [
        ("order", {"command": "leave", "prompt": 7, "player": "Pupil g1"}),
        ("leave", {"player": "Bo"}),
    ]
    for count, (do, details) in enumerate(requests, 1):
        ann.send(do, **details)
        ann.until("remark", [count, "Only the teacher's screen can do that."])
    ann.send("admit", number=number, welcome=True)
    early.send("order", command="undo", prompt=7)
    rival = dial(served.remote, role="phone", secret=served.secret, token="rival" * 8)
    rival.send("sit", player="Ann")
    assert "has a tablet already" in rival.until("remark")[1]
    assert served.inbox.empty() and not ann.state["knocking"] and not early.state["track"]

    laptop = dial(served.table, role="table")
    laptop.until("knocking", knocks(number))
    laptop.send("admit", number=number, welcome=True)
    early.until("track")
    dial(served.remote, role="table", secret=served.secret, token="early" * 8).until("track")


def test_a_tablet_cannot_add_a_pupil_to_a_class(served, dial):
    served.show(frame(sides=CLASS))
    tablet = dial(served.remote, role="phone", secret=served.secret, token="t" * 16)
    tablet.send("join", name="Mickey")
    tablet.until("remark")
    assert controls.ASK_TO_BE_ADDED in "".join(tablet.wire)
    assert (moves(served.inbox), served.inbox.seats) == ([], {})


def test_only_the_teachers_screen_gets_the_word_and_only_the_laptop_lets_one_in(served, dial, seat):
    ann = seat("Ann")
    school = School((Team("Foxes", ("Zebedee",)),), gradebook=Gradebook(words=("island",)))
    shelf = Shelf(school=school)
    served.show(frame(dictation="Island. Island.", shelf=shelf))
    whiteboard = dial(served.table, role="table")
    guest = dial(served.remote, role="table", secret=served.secret)
    teacher = dial(served.remote, role="teacher", secret=served.secret, token="teacher" * 4)
    number = teacher.until("number")
    whiteboard.until("knocking", knocks(number, as_teacher=True))
    for other in (ann, guest):
        other.send("admit", number=number, welcome=True)
        other.send("classroom", action="results")
        other.until("remark")
        assert not other.state["knocking"] and "Zebedee" not in "".join(other.wire)
    assert served.inbox.empty() and "dictation" not in teacher.state

    whiteboard.send("admit", number=number, welcome=True)
    assert teacher.until("dictation") == "Island. Island."
    teacher.send("classroom", action="results")
    assert served.inbox.get(timeout=5) == ForTheClass("results")
    whiteboard.until("knocking", [])
    assert "island" not in "".join(ann.wire + guest.wire + whiteboard.wire).lower()


def test_a_phone_that_cannot_join_is_told_why(served, dial):
    served.show(frame(no_room="Block Party takes 2 to 6 players."))
    phone = dial(served.remote, role="phone", secret=served.secret, token="t" * 16)
    phone.send("join", name="Gus")
    assert phone.until("remark")[1] == phone.state["noRoom"] == "Block Party takes 2 to 6 players."
    assert (moves(served.inbox), served.inbox.seats) == ([], {})


def test_only_the_first_phone_has_a_start_button(served, seat):
    ann, bo = seat("Ann"), seat("Bo")
    served.show(frame(dealt=None))
    for phone in (ann, bo):
        phone.until("scene", "lobby")
    assert (ann.state["action"], bo.state["action"]) == (["begin", "Start"], None)
