"""Writes down speech that is not a blurt: commands, replies, names and letters."""

import re
from dataclasses import replace

import numpy as np

from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE, WAKE_WORD, Listen
from voice_ref._hearing.recognisers.replies import differs_by_a_name, spelled, with_phrases
from voice_ref._hearing.recognisers.whisper.network import Network, Tree
from voice_ref._hearing.recognisers.whisper.tokens import END, NO_SPEECH, START, Tokens, Vocabulary
from voice_ref._hearing.recognisers.whisper.transcript import Transcript
from voice_ref._hearing.recognition import Recognition, Word
from voice_ref._language.answers import says_answer
from voice_ref._language.letters import LETTER_NAMED, LETTERS
from voice_ref._language.spelling import expected
from voice_ref._language.text import normalise, spoken_words

# Log probabilities.
_WAKE, _LATER_WAKE, _SHORT_WAKE = -7.5, -4.0, -3.0
# How much less likely than Whisper's own choice an expected reply may be, and still replace it.
_FAVOUR, _LEAST_REPLY = 2.5, -6.5
_CLEAR_WORD, _CLEAR_SPEECH = -3.5, -0.7

_SLIP_WEIGHT, _LIKELY_LETTER = 1.0, 2.0

# Earlier text shows Whisper what to expect.
_SPELLING = "Let me spell it. Q-U-I-Z. J, A, double Z."
_COMMAND_WORDS = (
    "Referee, undo, skip, repeat, pause, carry on, slower, faster, louder, score, tie, turn, showdown."
)
# A sound no longer than this, with its margins, is one letter.
_ONE_LETTER = RATE * 21 // 20
_CAPTION = re.compile(r"[(\[*\u266a][^)\]*\u266a]*[)\]*\u266a]?")
_NOT_WORDS = re.compile(
    r"((a?h+[aeou]+)+h*|[aeou]+h+|u+g?h*m*|h?m+(hm+)?|a+|s+h+|p+f+t*|ahem|whew|phew|woo+)"
)
# What Whisper writes for noise, from the subtitles that it learnt on.
_HALLUCINATIONS = re.compile(r"you|(bye ?)+|thank(s| you)( very much| for watching)?|the end|so|okay")


def is_noise(words: tuple[Word, ...]) -> bool:
    return all(_NOT_WORDS.fullmatch(word.text) for word in words)


class Dictation:
    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        self._network, self._vocabulary = network, vocabulary
        self._letters = np.append(vocabulary.matching(r" ?[A-Z]|[,.-]| [Dd]ouble"), END)
        self._endings = np.append(vocabulary.matching(r"[.!?]"), END)

    def read(self, samples: Samples, listen: Listen) -> Recognition:
        tree = Tree(self._network, self._network.encode(samples))
        free = self._write_down(Transcript(tree, self._vocabulary, START, len(samples)), listen)
        if not listen.names or says_answer(free.text, listen.phrases):
            return free
        # Whisper seldom writes a name that it has not been shown.
        prompt = self._vocabulary.prompt(", ".join(listen.names) + ".")
        named = self._write_down(Transcript(tree, self._vocabulary, prompt, len(samples)), listen)
        return named if named.clear and differs_by_a_name(named.text, free.text, listen.names) else free

    def _write_down(self, transcript: Transcript, listen: Listen) -> Recognition:
        transcript.write()
        if woken := self._wake(transcript):
            transcript = self._command(transcript, woken, listen.players)
        elif listen.letters and (letters := self._spell(transcript, listen)):
            return letters
        favoured = bool(listen.phrases) and self._favour(transcript, listen.phrases)
        words = () if self._is_caption(transcript) else with_phrases(transcript.words(), listen)
        clear = bool(words) and (bool(woken) or self._clear(transcript, words, favoured))
        written = self._vocabulary.decode(transcript.tokens).strip()
        return Recognition(words, clear, written=written)

    def _wake(self, transcript: Transcript) -> Tokens:
        """The transcript up to and with the wake word, even if that was written as "refer he"."""
        beginnings = transcript.beginnings()
        full, short = transcript.fits([[WAKE_WORD], ["ref"]], beginnings, _WAKE)
        if full.chance > (_WAKE if full.before in beginnings[:2] else _LATER_WAKE):
            return full.before + full.tokens
        # By itself, "ref" is too like "left" or "chef".
        if short.chance > _SHORT_WAKE and len(beginnings) > 1:
            return short.before + self._vocabulary.encode(WAKE_WORD if short.before else WAKE_WORD.title())
        return ()

    def _command(self, first: Transcript, woken: Tokens, players: tuple[str, ...]) -> Transcript:
        """Written again, now that Whisper knows what to expect and how the names are spelled."""
        prompt = self._vocabulary.prompt(f"{_COMMAND_WORDS} {', '.join(players)}{'.' * bool(players)}")
        again = Transcript(first.tree, self._vocabulary, prompt, first.length)
        if len(self._vocabulary.decode(woken).split()) > 2:
            again.write()
            if WAKE_WORD in self._vocabulary.decode(again.tokens).lower():
                return again
            woken = self._wake(again) or woken
        again.write(woken)
        return again

    def _favour(self, transcript: Transcript, phrases: tuple[str, ...]) -> bool:
        """Whether an expected reply was said, putting it in place of a word that fits little better."""
        if says_answer(self._vocabulary.decode(transcript.tokens), phrases):
            return True
        ways = [[normalise(phrase), " ".join(spoken_words(phrase))] for phrase in phrases]
        # In a longer sentence Whisper has context enough, and some word would always fit somewhere.
        beginnings = transcript.beginnings()
        fits = transcript.fits(ways, beginnings if len(beginnings) <= 3 else [], _LEAST_REPLY)
        *_, second, best = sorted([*fits, *transcript.fits([[]], [], 0)], key=lambda fit: fit.chance)
        chosen = transcript.tokens[len(best.before) :][:1]
        own = transcript.tree.chance(transcript.prompt + best.before, chosen)
        if best.chance < max(_LEAST_REPLY, own - _FAVOUR, second.chance + 1):
            return False
        transcript.write(best.before + best.tokens)
        return True

    def _spell(self, free: Transcript, listen: Listen) -> Recognition | None:
        """The sound as letters, unless it is better explained as words."""
        letters = Transcript(free.tree, self._vocabulary, self._vocabulary.prompt(_SPELLING), free.length)
        heard = free.words()
        if says_answer(" ".join(word.text for word in heard), listen.phrases):
            return None
        if free.length <= _ONE_LETTER and len(heard) < 2:
            return self._one_letter(free, letters, listen.spelling)
        letters.write((), self._letters)
        named, chances = spelled(heard), letters.chances()
        if not chances:
            return None
        if np.mean(chances) < _CLEAR_WORD and not all(word.text in LETTER_NAMED for word in named):
            return None
        parts = [(word, [word.text] if word.text == "double" else word.text) for word in letters.words()]
        words = spelled(replace(word, text=text) for word, texts in parts for text in texts)
        if listen.spelling and words and all(len(word.text) == 1 for word in words):
            best = self._likeliest_spelling(letters, "".join(word.text for word in words), listen.spelling)
            edges = np.linspace(words[0].start, words[-1].end, len(best) + 1).astype(int).tolist()
            words = tuple(map(Word, best, edges, edges[1:]))
        return Recognition(words, self._is_speech(free) and float(np.mean(chances)) > _CLEAR_WORD)

    def _likeliest_spelling(self, first: Transcript, heard: str, word: str) -> str:
        """Whole spellings are scored against the sound, written as Whisper wrote its first try."""
        part, written = expected.part_spelled(word, heard), self._vocabulary.decode(first.tokens)
        gap = "-" if "-" in written or len(heard) < 2 else ", " if "," in written else " "
        ways = {way: self._vocabulary.encode(gap.join(way.upper())) for way in expected.between(heard, part)}
        first.tree.grow(first.prompt + tokens for tokens in ways.values())

        def score(way: str) -> float:
            ending = np.logaddexp.reduce(first.tree.after(first.prompt + ways[way])[self._endings])
            sound = first.tree.chance(first.prompt, ways[way]) + float(ending)
            return sound - _SLIP_WEIGHT * expected.unlikeliness(part, way)

        return max(sorted(ways), key=score)

    def _one_letter(self, free: Transcript, primed: Transcript, word: str) -> Recognition | None:
        names = list(LETTERS.values())
        fits = [transcript.fits(names, [()], _LEAST_REPLY) for transcript in (free, primed)]
        chances = np.logaddexp.reduce([[fit.chance for fit in row] for row in fits])
        if chances.max() < max(_LEAST_REPLY, sum(free.chances()) - _FAVOUR - 1):
            return None
        clear = self._is_speech(free) and not self._is_caption(free) and chances.max() > _CLEAR_WORD
        chances += [
            _LIKELY_LETTER * (name[0] in expected.likely_letters(word)) * bool(word) for name in names
        ]
        return Recognition((Word(names[chances.argmax()][0], 0, free.length),), bool(clear))

    def _is_caption(self, transcript: Transcript) -> bool:
        """Whisper describes a noise in brackets."""
        return not normalise(_CAPTION.sub("", self._vocabulary.decode(transcript.tokens)))

    def _is_speech(self, transcript: Transcript) -> bool:
        return float(transcript.tree.after(transcript.prompt[:-1])[NO_SPEECH]) < _CLEAR_SPEECH

    def _clear(self, transcript: Transcript, words: tuple[Word, ...], favoured: bool) -> bool:
        if not self._is_speech(transcript):
            return False
        if favoured:
            return True
        text = " ".join(word.text for word in words if not _NOT_WORDS.fullmatch(word.text))
        chance = sum(transcript.chances()) / len(words)
        return bool(text) and chance > (-1.0 if _HALLUCINATIONS.fullmatch(text) else _CLEAR_WORD)
