"""Finds speech: decides when a segment is decoded, and when its utterances are final."""

from dataclasses import replace

from voice_ref._core.ring_buffer import RingBuffer
from voice_ref._core.speech import RATE, WAKE_WORD, Listen, Match, Utterance
from voice_ref._hearing.recognisers.rivals import ends_in_half_an_answer, may_go_on
from voice_ref._hearing.speakers.naming import SURE_CHANCE
from voice_ref._hearing.stages import ENDED_SAMPLES, Decode, Hypothesis, Segment
from voice_ref._hearing.voice_activity import STEP, VoiceActivity

LEAD_IN_SAMPLES = RATE // 4
TAIL_SAMPLES = RATE // 5
# The soft end of an answer, like that of "tenth", can pass for quiet for this long.
_TAIL_IN_PLAY_SAMPLES = RATE * 3 // 10
# A step is 10 ms.
_SHORTEST_WORD_STEPS = 6
_FIRST_PAUSE_STEPS = 4
_PAUSE_STEPS = 12
_LULL_STEPS = 30
_DECODE_EVERY_STEPS = 150
# A pause may be the "p" of "carpet". Decoding starts at once, but "car" stands only after this long.
_WORD_ENDED_STEPS = 19
# When speech that broke a silence is looked into, for a voice that has ended while others go on.
_LOOKS = range(58, 140, 10)
_ENDING_IN_PLAY_STEPS = 40
_ENDING_STEPS = 60
_ENDING_IF_UNFINISHED_STEPS = 130
_LONGEST_IN_PLAY_STEPS = 300
_LONGEST_STEPS = 450
_LONGEST_SPELLING_STEPS = 1200
# When speech is cut short its last words are heard again, with a margin, since one may be unfinished.
_HEARD_AGAIN_SAMPLES = RATE * 11 // 10
_MARGIN_SAMPLES = RATE // 8
# A voice that is timed again may seem to have begun this much sooner.
_SLACK_SAMPLES = RATE // 16
# Unfinished speech may be decoded at this many seconds of voices a second, however the table talks.
_DECODING_RATE = 2
_MOST_SAVED_SAMPLES = 15 * RATE
# Speech that lasts from and to this many steps may be one word, and is decoded at its first pause.
_LONE_WORD = range(18, 110)


class Segmenter:
    def __init__(self) -> None:
        self._listen = Listen()
        self._activity = VoiceActivity()
        self._now = self._reported = 0
        # Where the speech that has not been reported began, and how many of its steps were loud.
        self._start: int | None = None
        self._loud_steps = 0
        self._latest: Hypothesis | None = None
        self._allowance: float = _MOST_SAVED_SAMPLES
        # How many voices have been read since the silence. None once speech has been cut.
        self._ended: int | None = 0
        # Voices that began before this were reported while the later ones went on.
        self._settled = 0

    def listen(self, listen: Listen) -> None:
        self._listen = listen
        self._latest = None

    def heard_until(self, now: int) -> int:
        start = now if self._start is None else self._start
        return max(self._reported, self._settled, start - LEAD_IN_SAMPLES)

    def step(self, audio: RingBuffer, decode: Decode, hurried: bool) -> list[Utterance]:
        settled = self._settled / RATE
        # A command that was spoken over the first answer still counts.
        return [
            replace(heard, start=max(heard.start, settled))
            for heard in self._step(audio, decode, hurried)
            if heard.start >= settled or (WAKE_WORD in heard.text and heard.match is Match.WRONG)
        ]

    def _step(self, audio: RingBuffer, decode: Decode, hurried: bool) -> list[Utterance]:
        now = self._now = audio.end
        activity = self._activity
        if now < 2 * STEP:
            return []
        activity.push(audio.between(now - 2 * STEP, now))
        self._allowance = min(self._allowance + _DECODING_RATE * STEP, _MOST_SAVED_SAMPLES)
        if not activity.quiet:
            self._loud_steps += 1
            if self._start is None:
                self._start = now - STEP
                self._ended = 0
        if self._start is None:
            return []
        if self._listen.answers and not self._commanded() and (steps := activity.blurted()):
            return self._split_off_blurt(self._start, now - steps * STEP, decode)
        if self._loud_steps < _SHORTEST_WORD_STEPS:
            return self._report([], self._reported) if activity.quiet > _PAUSE_STEPS else []
        if activity.quiet >= (_ENDING_IN_PLAY_STEPS if self._listen.answers else _ENDING_STEPS):
            latest = self._decoded(self._start, decode)
            if self._unfinished() and activity.quiet < _ENDING_IF_UNFINISHED_STEPS:
                return []
            return self._report(latest.utterances, latest.end)
        if now - self._start >= self._longest() * STEP:
            latest = self._decoded(self._start, decode)
            # The hypothesis may have found a reason to listen for longer.
            if now - self._start >= self._longest() * STEP:
                return self._cut(latest, self._start)
        return self._decode_early(self._start, decode) if self._listen.answers and not hurried else []

    def _commanded(self) -> bool:
        return self._latest is not None and WAKE_WORD in self._latest.recognition.text

    def _unfinished(self) -> bool:
        """After "referee" or half an answer, the rest may follow a pause."""
        text = self._latest.recognition.text if self._latest else ""
        return text.endswith(WAKE_WORD) or ends_in_half_an_answer(text, self._listen.answers)

    def _longest(self) -> int:
        """A command, or what may be the answer, is not cut in two if that can be helped."""
        if self._listen.letters:
            # A letter at the cut would be heard twice.
            return _LONGEST_SPELLING_STEPS
        traced = self._latest and self._latest.recognition.match is not Match.WRONG
        promising = traced or self._commanded() or self._unfinished()
        return _LONGEST_IN_PLAY_STEPS if self._listen.answers and not promising else _LONGEST_STEPS

    def _split_off_blurt(self, start: int, blurt: int, decode: Decode) -> list[Utterance]:
        """A blurt is decoded apart from the talk that it breaks into, which would drown it."""
        earlier = []
        if blurt - start > LEAD_IN_SAMPLES:
            self._latest = decode(self._segment(start, blurt))
            if self._commanded():
                return []
            earlier = self._report(self._latest.utterances, max(self._reported, blurt - LEAD_IN_SAMPLES))
            self._start = blurt
            self._loud_steps = _SHORTEST_WORD_STEPS
            self._ended = 0
        self._activity.ignore_talk()
        return earlier

    def _decode_early(self, start: int, decode: Decode) -> list[Utterance]:
        """A right answer is reported at the first pause. Anything else waits for the speaker to finish."""
        activity = self._activity
        length = self._now - start
        if not self._decoding_is_due(start):
            if not activity.quiet and length // STEP in _LOOKS:
                return self._settle_first(start, decode)
        elif self._allowance >= length:
            latest = self._decoded(start, decode)
            self._allowance -= latest.work
            if self._ended is not None and length // STEP < _DECODE_EVERY_STEPS:
                return self._settle(latest) or self._report_an_answer()
            said = any(u.match is Match.RIGHT and self._finished(u, latest) for u in latest.utterances)
            if said and activity.quiet < _FIRST_PAUSE_STEPS:
                return self._cut(latest, start)
        return self._report_an_answer()

    def _decoding_is_due(self, start: int) -> bool:
        quiet = self._activity.quiet
        latest = self._latest
        if latest and not self._said_since(latest.end):
            # A soft last sound passes for quiet, so a doubtful word is heard again with more of it.
            return quiet == _PAUSE_STEPS and not any(u.match is Match.RIGHT for u in latest.utterances)
        blurted = quiet == _FIRST_PAUSE_STEPS and (self._now - start) // STEP in _LONE_WORD
        lulled = self._activity.lull == _LULL_STEPS and quiet < _PAUSE_STEPS
        overdue = self._now - (latest.end if latest else start) >= _DECODE_EVERY_STEPS * STEP
        return blurted or quiet == _PAUSE_STEPS or lulled or overdue

    def _report_an_answer(self) -> list[Utterance]:
        """If the latest hypothesis holds one, and all that has been said."""
        latest = self._latest
        quiet = self._activity.quiet
        if not latest or self._said_since(latest.end) or quiet < _FIRST_PAUSE_STEPS:
            return []
        heard = latest.utterances
        if not any(each.match is Match.RIGHT for each in heard):
            return []
        if quiet >= _WORD_ENDED_STEPS:
            return self._report(heard, latest.end)
        if len(heard) > 1 or may_go_on(self._listen.answers) or self._commanded():
            return []
        # The segment stays open, or a last "s" would be heard as another word.
        self._settled = max(self._settled, round(heard[0].end * RATE))
        return heard

    def _settle_first(self, start: int, decode: Decode) -> list[Utterance]:
        if self._ended is None or self._settled > start:
            return []
        early = decode(self._segment(start, self._now)._replace(ended=self._ended))
        self._ended = early.ended
        return self._settle(early)

    def _settle(self, latest: Hypothesis) -> list[Utterance]:
        """Report a sure answer and what came before it. Later voices are heard to their end, and whole."""
        going = [u.start * RATE for u in latest.utterances if u.end * RATE > latest.end - ENDED_SAMPLES]
        until = round(min(going, default=0)) - _SLACK_SAMPLES
        over = [heard for heard in latest.utterances if heard.start * RATE < until]
        claims = [heard for heard in over if heard.match is not Match.WRONG]
        sure = claims and max(claims[0].chances.values(), default=0) > SURE_CHANCE
        starts = (heard.start * RATE for heard in latest.utterances)
        if not sure or any(until <= start < until + _SLACK_SAMPLES - 1 for start in starts):
            return []
        self._settled = max(self._settled, until)
        return over

    def _said_since(self, sample: int) -> bool:
        return self._now - self._activity.quiet * STEP > sample

    def _decoded(self, start: int, decode: Decode) -> Hypothesis:
        """Decoded again if more of the sound, or of its tail, has come."""
        tail = _TAIL_IN_PLAY_SAMPLES if self._listen.answers else TAIL_SAMPLES
        last = min(self._now, self._now - self._activity.quiet * STEP + tail)
        if self._latest is None or self._latest.end < last:
            self._latest = decode(self._segment(start, last, shortest=STEP))
        return self._latest

    def _segment(self, onset: int, end: int, shortest: int = 0) -> Segment:
        start = max(onset - LEAD_IN_SAMPLES, self._reported)
        return Segment(start, onset, max(end, start + shortest), self._activity.floor)

    def _finished(self, heard: Utterance, latest: Hypothesis) -> bool:
        return (
            self._activity.quiet >= _WORD_ENDED_STEPS
            or heard.end * RATE <= latest.end - _WORD_ENDED_STEPS * STEP
        )

    def _cut(self, latest: Hypothesis, start: int) -> list[Utterance]:
        """Report speech that is still going on, up to a gap between its words."""
        if self._activity.quiet >= _WORD_ENDED_STEPS and WAKE_WORD not in latest.recognition.text:
            return self._report(latest.utterances, latest.end)
        claims = [u for u in latest.utterances if u.match is not Match.WRONG and self._finished(u, latest)]
        words = latest.recognition.words
        starts = (latest.start + word.start for word in words)
        last = [start for start in starts if start >= latest.end - _HEARD_AGAIN_SAMPLES]
        cut = min(last, default=latest.end - 2 * LEAD_IN_SAMPLES)
        # A command is carried over whole, unless it is all there is.
        wakings = [latest.start + word.start for word in words if word.text == WAKE_WORD]
        if wakings and not claims and wakings[-1] > start + RATE // 2:
            cut = wakings[-1]
        cut = max([cut, start + STEP, *(round(claim.end * RATE) for claim in claims)])
        text = " ".join(word.text for word in words if latest.start + word.start < cut)
        others = [
            replace(heard, text=text, end=min(heard.end, cut / RATE), match=Match.WRONG)
            for heard in latest.utterances[:1]
            if heard.start * RATE < cut
        ]
        self._report([], max(self._reported, cut - (0 if claims else _MARGIN_SAMPLES)))
        self._start = cut
        self._loud_steps = _SHORTEST_WORD_STEPS if self._said_since(cut + _MARGIN_SAMPLES) else 0
        self._ended = None
        return claims or others

    def _report(self, utterances: list[Utterance], until: int) -> list[Utterance]:
        self._reported = until
        self._start = None
        self._loud_steps = 0
        self._latest = None
        self._activity.hear_talk()
        return utterances
