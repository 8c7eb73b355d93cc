"""Whisper as a verifier: what the referee expects is scored against the sound, beside its nearest rivals."""

import math
import re
from dataclasses import replace

import numpy as np

from voice_ref._core.speech import RATE, WAKE_WORD, Listen
from voice_ref._hearing.recogniser import SURE, Reading, Samples, Word
from voice_ref._hearing.replies import letter, spelled, with_phrases
from voice_ref._hearing.rivals import neighbours, spellings, zipf
from voice_ref._hearing.whisper.network import Network, Tree
from voice_ref._hearing.whisper.sizes import Size
from voice_ref._hearing.whisper.tokens import EARLIER_TEXT, END, NO_SPEECH, START, Tokens, Vocabulary
from voice_ref._hearing.whisper.transcript import Transcript
from voice_ref._judging.spoken import find_answer, normalise, says_answer, spoken_words

_TOKENS_A_SECOND = 7
# The rest are log probabilities.
_HOPELESS = -15.0
_PRESENT, _BEHIND_RIVAL = -6.2, -2.2
_WAKE = -6.5
# How much less likely than Whisper's own choice an expected reply may be, and still replace it.
_FAVOUR, _LEAST_REPLY = 3.0, -7.0
_CLEAR_WORD, _CLEAR_SPEECH = -3.5, -0.7

# Earlier text shows Whisper the style to expect: lone words, or letters.
_LONE_WORDS, _SPARE_WORD = ("Kettle", "Giraffe", "Window", "Jump"), "Basket"
_SPELLING = "Q, X, double Z, J, V."
_CAPTION = re.compile(r"[(\[*\u266a][^)\]*\u266a]*[)\]*\u266a]?")
_NOT_WORDS = re.compile(
    r"((a?h+[aeou]+)+h*|[aeou]+h+|u+g?h*m*|h?m+(hm+)?|a+|s+h+|p+f+t*|ahem|whew|phew|woo+)"
)
# What Whisper writes for noise, from the subtitles that it learnt on.
_HALLUCINATIONS = re.compile(r"you|(bye ?)+|thank(s| you)( very much| for watching)?|the end|so|okay")


def evidence(answer: float, rival: float, zipf: float, pieces: int, words: int) -> float:
    """From the log probabilities of the answer and its best near miss. It must pass on both counts."""
    # Whisper is slow to write a rare word or one of several tokens, and a long sentence offers many tries.
    present = answer - 0.5 * (zipf - 5) + 2 * min(pieces - 1, 2) - 1.5 * math.log(words)
    return SURE + min(present - _PRESENT, 0.48 * (answer - rival - _BEHIND_RIVAL))


class Whisper:
    def __init__(self, name: str, size: Size) -> None:
        self.name = name
        folder = size.folder()
        self._network = Network(folder)
        self._vocabulary = Vocabulary(folder / "vocab.json")
        self._anything = np.arange(END + 1)
        self._letters = np.append(self._vocabulary.matching(rb" ?[A-Z]|[,.-]| [Dd]ouble"), END)

    def knows(self, answer: str) -> bool:
        return bool(re.fullmatch("[a-z0-9 ]+", normalise(answer)))

    def read(self, samples: Samples, listen: Listen) -> Reading:
        tree = Tree(self._network, self._network.encode(samples))
        most = 3 + _TOKENS_A_SECOND * len(samples) // RATE

        def transcribe(prompt: Tokens) -> Transcript:
            transcript = Transcript(tree, self._vocabulary, prompt, len(samples))
            transcript.write((), most, self._anything)
            return transcript

        if not listen.answers:
            return self._written_down(transcribe(START), listen, most)
        # Whisper is quick to repeat a word that it was shown.
        shown = [_SPARE_WORD if says_answer(word, listen.answers) else word for word in _LONE_WORDS]
        primed = transcribe(self._after(". ".join(shown) + "."))
        repeated = says_answer(self._vocabulary.decode(primed.tokens), shown)
        reading = self._written_down(transcribe(START) if repeated else primed, listen, most)
        return self._weigh(primed, reading, listen.answers)

    def _after(self, earlier_text: str) -> Tokens:
        return (EARLIER_TEXT, *self._vocabulary.encode(earlier_text), *START)

    def _written_down(self, transcript: Transcript, listen: Listen, most: int) -> Reading:
        woken = self._wake(transcript, most)
        if listen.letters and not woken and (letters := self._spell(transcript, listen, most)):
            return letters
        favoured = bool(listen.phrases) and self._favour(transcript, listen.phrases, most)
        caption = not normalise(_CAPTION.sub("", self._vocabulary.decode(transcript.tokens)))
        words = () if caption else with_phrases(transcript.words(), listen.phrases)
        return Reading(words, bool(words) and (woken or self._clear(transcript, words, favoured)))

    def _wake(self, transcript: Transcript, most: int) -> bool:
        """Whether the wake word was said, putting it right if it was written as "refer he"."""
        if WAKE_WORD in normalise(self._vocabulary.decode(transcript.tokens)).split():
            return True
        (fit,) = transcript.fits([[WAKE_WORD]], transcript.beginnings(), _WAKE)
        if fit.chance > _WAKE:
            transcript.write(fit.before + fit.tokens, most, self._anything)
        return fit.chance > _WAKE

    def _favour(self, transcript: Transcript, phrases: tuple[str, ...], most: int) -> bool:
        """Whether an expected reply was said, putting it in place of a word that fits little better."""
        if says_answer(self._vocabulary.decode(transcript.tokens), phrases):
            return True
        ways = [[normalise(phrase), " ".join(spoken_words(phrase))] for phrase in phrases]
        # In a longer sentence Whisper has context enough, and some word would always fit somewhere.
        beginnings = transcript.beginnings()
        fits = transcript.fits(ways, beginnings if len(beginnings) <= 3 else [], _LEAST_REPLY)
        *_, second, best = sorted([*fits, *transcript.fits([[]], [], 0)], key=lambda fit: fit.chance)
        own = transcript.tree.chance(
            transcript.prompt + best.before, transcript.tokens[len(best.before) :][:1]
        )
        if best.chance < max(_LEAST_REPLY, own - _FAVOUR, second.chance + 1):
            return False
        transcript.write(best.before + best.tokens, most, self._anything)
        return True

    def _spell(self, free: Transcript, listen: Listen, most: int) -> Reading | None:
        """The sound as letters, unless it is better explained as words."""
        letters = Transcript(free.tree, self._vocabulary, self._after(_SPELLING), free.length)
        letters.write((), 2 * most, self._letters)
        named = spelled(free.words())
        chances = letters.chances()
        if not chances or says_answer(" ".join(w.text for w in named), listen.phrases):
            return None
        if np.mean(chances) < _CLEAR_WORD and not all(letter(word.text) for word in named):
            return None
        words = spelled(
            replace(word, text=part)
            for word in letters.words()
            for part in ([word.text] if word.text == "double" else word.text)
        )
        return Reading(words, self._is_speech(free) and float(np.mean(chances)) > _CLEAR_WORD)

    def _is_speech(self, transcript: Transcript) -> bool:
        return float(transcript.tree.after(transcript.prompt[:-1])[NO_SPEECH]) < _CLEAR_SPEECH

    def _clear(self, transcript: Transcript, words: tuple[Word, ...], expected: bool) -> bool:
        if not self._is_speech(transcript):
            return False
        if expected:
            return True
        text = " ".join(word.text for word in words if not _NOT_WORDS.fullmatch(word.text))
        chance = sum(transcript.chances()) / len(words)
        return bool(text) and chance > (-1.0 if _HALLUCINATIONS.fullmatch(text) else _CLEAR_WORD)

    def _weigh(self, transcript: Transcript, reading: Reading, answers: tuple[str, ...]) -> Reading:
        ways = [*spellings(answers), *map(normalise, answers)]
        # Whisper may have a spelling of its own: "12", "T-shirt", a rare homophone.
        written = self._vocabulary.decode(transcript.tokens).split()
        if place := find_answer([" ".join(spoken_words(word)).replace(" ", "") for word in written], answers):
            ways.append(" ".join(written[place[0] : place[1]]).rstrip(".,!?"))
        (fit,) = transcript.fits([ways], transcript.beginnings(), _HOPELESS)
        if fit.chance < _HOPELESS:
            return reading
        near = [[word] for word in neighbours(answers)]
        rivals = transcript.fits(near, [fit.before], max(fit.chance - 1, -8))
        rival = max((other.chance for other in rivals), default=-math.inf)
        answer = transcript.place(fit, " ".join(spoken_words(answers[0])))
        said = normalise(self._vocabulary.decode(fit.tokens))
        # The commoner form sets the allowance, or a rare plural would be an easier way in.
        both = (said, *spellings(answers)[:1])
        pieces = min(len(self._vocabulary.encode(form)) for form in both)
        tries = max(1, len(reading.words) - said.count(" "))
        weight = evidence(fit.chance, rival, max(map(zipf, both)), pieces, tries)
        return replace(reading, evidence=weight, answer=answer)
