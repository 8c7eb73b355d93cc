from unittest import mock

import numpy as np
import pytest

from voice_ref._core.errors import UserError
from voice_ref._core.speech import RATE, Listen, Match
from voice_ref._hearing import judge
from voice_ref._hearing.listener import Listener
from voice_ref._hearing.recognisers.replies import lettered
from voice_ref._hearing.recognition import Recognition, Word
from voice_ref._hearing.segmenter import LEAD_IN_SAMPLES

KETTLE = Listen(answers=("kettle",))
VOICES = {"Ann": "slt", "Bo": "rms"}
CHATTER = "we could all go down to the beach tomorrow and bring some sandwiches and swim until it gets dark"


@pytest.fixture
def listener(whisper, speak, room):
    listener = Listener(whisper)
    for name, voice in VOICES.items():
        listener.enrol(
            name, room((0.3, speak(voice, f"My name is {name}, and I like pancakes with maple syrup.")))
        )
    return listener


def hear(listener, listen, mic, played=None, block=320):
    """Also checks the promise that nothing is reported from before `heard_until`."""
    listener.listen(listen)
    played, heard = np.zeros_like(mic) if played is None else played, []
    for at in range(0, len(mic), block):
        promised = listener.heard_until
        new = listener.feed(mic[at : at + block, None], played[at : at + block])
        assert all(utterance.start >= promised - 1e-6 for utterance in new)
        assert promised <= listener.heard_until <= listener.now
        heard += new
    return heard


def claims(heard):
    return [utterance for utterance in heard if utterance.match is not Match.WRONG]


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("kettle", "kettle"),
        ("giraffes", "giraffe"),
        ("night", "knight"),
        ("twelve", "12"),
        ("ice cream", "ice cream"),
    ],
)
def test_a_right_answer_is_timed_and_named(listener, speak, room, said, answer):
    (heard,) = claims(hear(listener, Listen(answers=(answer,)), room((1, speak("rms", said)))))
    assert (heard.match, heard.speakers[0]) == (Match.RIGHT, "Bo")
    assert heard.start == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(("said", "answer"), [("teapot", "kettle"), ("pillow", "willow"), ("carpet", "car")])
def test_another_word_is_written_down_and_not_accepted(listener, speak, room, said, answer):
    (heard,) = hear(listener, Listen(answers=(answer,)), room((1, speak("rms", said))))
    assert heard.match is not Match.RIGHT
    assert (heard.text.replace(" ", ""), heard.clear) == (said, True)


def test_a_plainly_different_word_is_no_claim(listener, speak, room):
    pairs = {"strawberry": "share", "doll": "smoking", "cold": "streak", "window": "winter", "table": "tiger"}
    for voice in VOICES.values():
        for said, answer in pairs.items():
            assert not claims(hear(listener, Listen(answers=(answer,)), room((1, speak(voice, said))))), said


@pytest.mark.parametrize("voice", VOICES.values())
@pytest.mark.parametrize("pause", [0.05, 0.5, 0.9])
def test_two_words_in_turn_win_even_with_a_pause(listener, speak, room, voice, pause):
    apple = speak(voice, "apple")
    mic = room((1, apple), (1 + len(apple) / RATE + pause, speak(voice, "pie")))
    (heard,) = claims(hear(listener, Listen(answers=("apple pie",)), mic))
    assert heard.match is Match.RIGHT
    assert heard.start == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("voice", VOICES.values())
@pytest.mark.parametrize("answer", ["apple pie", "ice cream", "fire engine", "polar bear", "washing machine"])
def test_half_an_answer_is_no_claim(listener, speak, room, voice, answer):
    for half in answer.split():
        assert not claims(hear(listener, Listen(answers=(answer,)), room((1, speak(voice, half)), after=2)))


@pytest.mark.parametrize("voice", VOICES.values())
@pytest.mark.parametrize(("said", "answer"), [("twenty seven", "7"), ("two hundred", "100")])
def test_a_number_inside_a_longer_one_is_no_claim(listener, speak, room, voice, said, answer):
    assert not claims(hear(listener, Listen(answers=(answer,)), room((1, speak(voice, said)))))


def test_two_players_who_say_half_each_do_not_win(listener, speak, room):
    mic = room((1, speak("slt", "apple")), (1.8, speak("rms", "pie")))
    heard = hear(listener, Listen(answers=("apple pie",)), mic)
    assert not [claim for claim in heard if max(claim.chances.values(), default=0) > 0.5]


@pytest.mark.parametrize(("name", "voice"), VOICES.items())
def test_one_voice_thinking_aloud_is_not_a_race(listener, speak, room, name, voice):
    mic = room((1, speak(voice, "Oh, it's a, um, lemon")))
    (heard,) = claims(hear(listener, Listen(answers=("lemon",)), mic))
    assert heard.chances[name] > 0.9


@pytest.mark.parametrize("gap", [0.15, 0.3])
def test_a_cough_does_not_start_a_words_clock(listener, speak, room, gap):
    cough = np.random.default_rng(3).normal(0, 0.08, RATE // 3) * np.exp(-np.arange(RATE // 3) / 2000)
    mic = room((1, cough), (1.35, cough), (1.68 + gap, speak("rms", "kettle")))
    (heard,) = claims(hear(listener, KETTLE, mic))
    assert heard.start == pytest.approx(1.68 + gap, abs=0.1)


def hum(length, level):
    wave = sum(np.sin(2 * np.pi * 50 * k * np.arange(length) / RATE + k * k) / k for k in range(1, 40))
    return (level * wave / wave.std()).astype(np.float32)


FAULTS = {
    "loud hum": lambda mic: mic + hum(len(mic), 0.04),
    "offset": lambda mic: mic + 0.2,
    "clipping": lambda mic: np.clip(8 * mic, -1, 1),
    "noise gate": lambda mic: mic * (np.convolve(abs(mic) > 0.01, np.ones(400), "same") > 0),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_people_join_and_answer_through_a_poor_microphone(whisper, speak, room, fault):
    listener, spoil = Listener(whisper), FAULTS[fault]
    for name, voice in VOICES.items():
        mic = spoil(room((1, speak(voice, f"My name is {name}, and I like pancakes with maple syrup."))))
        pieces = hear(listener, Listen(), mic)
        listener.learn(name, pieces[0].start, pieces[-1].end)
    for name, voice in VOICES.items():
        (heard,) = claims(hear(listener, KETTLE, spoil(room((1, speak(voice, "kettle"))))))
        assert heard.chances[name] > 0.7


@pytest.mark.parametrize(("answer", "least", "most"), [("banana", 0, 0.12), ("car", 0.12, 0.3)])
def test_only_a_word_that_could_go_on_is_waited_for(listener, speak, room, answer, least, most):
    """On the sample clock, so the computer's speed has no part in it."""
    word = speak("rms", answer)
    mic, end, began = room((1, word)), RATE + len(word), listener.now
    assert not claims(hear(listener, Listen(answers=(answer,)), mic[: end + int(least * RATE) - RATE // 20]))
    rest = mic[round((listener.now - began) * RATE) : end + int(most * RATE)]
    assert claims(hear(listener, Listen(answers=(answer,)), rest))


def test_the_answer_is_timed_inside_a_sentence(listener, speak, room):
    opening = speak("slt", "Um, is it a")
    onset = 1.05 + len(opening) / RATE
    (heard,) = claims(hear(listener, KETTLE, room((1, opening), (onset, speak("slt", "kettle")))))
    assert heard.match is Match.RIGHT
    assert heard.start == pytest.approx(onset, abs=0.12)


@pytest.mark.parametrize(("name", "voice"), VOICES.items())
def test_a_sentence_is_not_cut_where_it_grows_louder(listener, speak, room, name, voice):
    """Its opening is not background talk, beside which its soft last word would pass for silence."""
    opening, stressed = 0.4 * speak(voice, "I really think it could be"), 1.5 * speak(voice, "some")
    mic = room((3, np.concatenate([opening, stressed, 0.3 * speak(voice, "kind of kettle")])))
    (heard,) = hear(listener, KETTLE, mic)
    assert heard.text.startswith("i really think it could be some kind")
    assert heard.chances[name] > 0.8


def test_a_word_that_did_not_win_is_heard_again_with_its_soft_ending(speak, room):
    class Measuring:
        longest = 0

        def read(self, samples, listen):
            self.longest = max(self.longest, len(samples))
            return Recognition()

        verify = read

    word, verifier = speak("rms", "teapot"), Measuring()
    hear(Listener(verifier), KETTLE, room((1, word)))
    assert verifier.longest > LEAD_IN_SAMPLES + len(word) + RATE // 6


def test_the_judge_is_shown_an_answer_that_only_the_transcript_holds(listener, speak, room):
    class DeafVerifier:
        def read(self, samples, listen):
            word = Word("kettle", len(samples) - RATE * 3 // 4, len(samples))
            return Recognition((word,), True, answer=word)

        verify = read

    deaf = Listener(DeafVerifier(), speakers=listener.speakers)
    with mock.patch.object(judge, "weigh", wraps=judge.weigh) as weighing:
        deaf.hurried = True
        hear(deaf, KETTLE, room((1, speak("rms", "I am fairly sure that it must be a kettle"))))
    assert weighing.called


def test_a_blurt_is_heard_over_background_talk(listener, speak, room):
    talk = [
        (0.3 + n / 5, 0.1 * speak(voice, CHATTER)[: 4 * RATE]) for n, voice in enumerate(("awb", "kal16"))
    ]
    heard = claims(hear(listener, KETTLE, room(*talk, (2.5, speak("rms", "kettle")))))
    assert [(u.match, round(u.start, 1)) for u in heard] == [(Match.RIGHT, 2.5)]


@pytest.mark.parametrize("hiss_seconds", [0.3, 0.45, 0.6])
def test_a_word_that_follows_a_faint_hiss_is_heard(listener, speak, room, hiss_seconds):
    hiss = np.random.default_rng(2).normal(0, 0.002, int((hiss_seconds + 0.5) * RATE))
    heard = claims(hear(listener, KETTLE, room((1.5 - hiss_seconds, hiss), (1.5, speak("rms", "kettle")))))
    assert [(u.match, round(u.start, 1)) for u in heard] == [(Match.RIGHT, 1.5)]


def test_the_first_answer_is_reported_while_a_later_voice_goes_on_and_that_is_heard_whole(
    listener, speak, room
):
    later = speak("slt", "Oh, I think that it must be a kettle")
    mic = room((1, speak("rms", "kettle")), (1.3, later))
    before_its_end = int(1.3 * RATE) + len(later) - RATE // 2
    (first,) = claims(hear(listener, KETTLE, mic[:before_its_end]))
    assert (first.speakers, first.match) == (("Bo",), Match.RIGHT)
    assert listener.heard_until > first.start + 0.05
    assert [u.speakers for u in claims(hear(listener, KETTLE, mic[before_its_end:]))] == [("Ann",)]


@pytest.mark.parametrize(
    ("said", "text"),
    [("It was Ann", "it was ann"), ("No, it was Anne", "no it was ann"), ("hang on", "hang on")],
)
def test_a_name_is_heard_when_it_is_asked_for_but_is_not_put_in_anybodys_mouth(
    listener, speak, room, said, text
):
    listen = Listen(phrases=("Ann", "Bo", "me"), names=("Ann", "Bo"))
    assert [heard.text for heard in hear(listener, listen, room((1, speak("rms", said))))] == [text]


def test_a_curse_is_never_written_down(whisper, speak, room):
    (heard,) = hear(
        Listener(whisper), Listen(), room((0.5, speak("rms", "That is a load of shit, grandma.")))
    )
    assert (heard.text, heard.clear) == ("that is a load of grandma", False)


def test_the_size_of_the_blocks_changes_nothing(whisper, speak, room):
    mic = room((0.5, speak("slt", "teapot")), (1.6, speak("rms", "kettle")))
    first, *others = (hear(Listener(whisper), KETTLE, mic, block=block) for block in (320, 77, 20000))
    assert claims(first)
    assert others == [first, first]


def test_its_own_voice_says_nothing_even_when_it_says_the_answer(listener, speak, room):
    played = room((0.3, speak("awb", "Nobody got it. The word was kettle.")))
    assert hear(listener, KETTLE, room((0.09, 0.7 * played))[: len(played)], played) == []


def test_endless_talk_does_not_stall_the_clock(listener, speak, room):
    talk = np.tile(speak("awb", CHATTER), 2)[: 7 * RATE]
    mic = room((0.5, talk), after=0)
    for at in range(0, len(mic), RATE // 4):
        assert not [u for u in hear(listener, KETTLE, mic[at : at + RATE // 4]) if u.match is Match.RIGHT]
        assert listener.now - listener.heard_until < 3.5


def test_a_command_is_one_utterance_despite_a_pause(listener, speak, room):
    wake = speak("slt", "Referee")
    (heard,) = hear(
        listener, KETTLE, room((1, wake), (1.8 + len(wake) / RATE, speak("slt", "skip this one")))
    )
    assert (heard.text, heard.clear) == ("referee skip this one", True)


@pytest.mark.parametrize(("said", "text"), [("Bo", "bo"), ("7", "seven"), ("banana", "banana")])
def test_expected_replies_are_favoured_but_not_forced(listener, speak, room, said, text):
    (heard,) = hear(
        listener, Listen(phrases=("Ann", "Bo", "yes", "no", "seven")), room((1, speak("rms", said)))
    )
    assert (heard.text, heard.clear) == (text, True)


def test_an_expected_reply_does_not_swallow_the_words_after_it(listener, speak, room):
    listen = Listen(phrases=("three", "four"))
    (heard,) = hear(listener, listen, room((1, speak("rms", "Not four, I meant three"))))
    assert heard.text == "not four i meant three"


@pytest.mark.parametrize(("said", "text"), [("Y", "y"), ("F, O, X", "f o x")])
def test_letters_are_written_singly(listener, speak, room, said, text):
    heard = hear(listener, Listen(letters=True), room((1, speak("rms", said))))
    assert " ".join(utterance.text for utterance in heard) == text


def test_doubled_letters_and_letters_names_are_written_out():
    words = [Word(text, 0, 1) for text in ("double", "you", "ee", "double", "el", "done")]
    assert [word.text for word in lettered(words)] == ["w", "e", "l", "l", "done"]


@pytest.mark.parametrize("listen", [KETTLE, Listen(phrases=("yes", "no")), Listen(letters=True)])
def test_noise_is_never_a_clear_word(listener, room, listen):
    fading = np.exp(-np.arange(RATE // 2) / 2000)
    thud = 0.3 * np.random.default_rng(1).normal(size=RATE // 2) * fading
    ring = 0.2 * np.sin(np.arange(RATE // 2) * 0.5) * fading
    heard = hear(listener, listen, room((0.5, thud), (2, ring)))
    assert heard
    assert not [utterance for utterance in heard if utterance.clear or utterance.match is Match.RIGHT]


def test_a_new_voice_is_written_down_and_can_then_join(whisper, speak, room):
    listener = Listener(whisper)
    (joining,) = hear(listener, Listen(), room((0.5, speak("slt", "My name is Alice, and I like pancakes."))))
    assert (joining.text, joining.speakers) == ("my name is alice and i like pancakes", ())
    assert listener.learn("Alis", joining.start, joining.end) == ()
    listener.rename("Alis", "Alice")
    assert listener.speakers.names == ("Alice",)
    listener.forget("Alice")
    assert listener.speakers.names == ()


def test_nothing_is_learnt_from_sound_that_is_no_longer_kept(whisper):
    with pytest.raises(UserError, match="Ann"):
        Listener(whisper).learn("Ann", 100, 102)


def test_broken_samples_do_not_deafen_it(listener, speak, room):
    mic = room((1.5, speak("rms", "kettle")))
    mic[100:200], mic[300] = np.nan, np.inf
    assert [utterance.match for utterance in claims(hear(listener, KETTLE, mic))] == [Match.RIGHT]


def test_a_hurried_listener_decodes_less_and_still_hears_the_answer(whisper, speak, room):
    class Counting:
        reads = 0

        def read(self, samples, listen):
            self.reads += 1
            return whisper.read(samples, listen)

        verify = read

    mic, reads = room((0.5, speak("rms", "Well, maybe, is it a kettle"))), []
    for hurried in (False, True):
        engine = Counting()
        listener = Listener(engine)
        listener.hurried = hurried
        assert [utterance.match for utterance in claims(hear(listener, KETTLE, mic))] == [Match.RIGHT]
        reads.append(engine.reads)
    assert reads[1] < reads[0]
