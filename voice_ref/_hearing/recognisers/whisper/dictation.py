"""Writes down speech that is not a blurt: commands, replies, names and letters."""

import re
from dataclasses import replace

import numpy as np

from voice_ref._core.samples import Samples
from voice_ref._core.speech import RATE, WAKE_WORD, Listen
from voice_ref._hearing.recognisers.replies import lettered, with_phrases
from voice_ref._hearing.recognisers.whisper.beam import likeliest
from voice_ref._hearing.recognisers.whisper.expected import expected_reply
from voice_ref._hearing.recognisers.whisper.network import Network, Tree
from voice_ref._hearing.recognisers.whisper.tokens import END, NO_SPEECH, START, Tokens, Vocabulary
from voice_ref._hearing.recognisers.whisper.transcript import Transcript
from voice_ref._hearing.recognition import Recognition, Word
from voice_ref._language.answers import says_answer
from voice_ref._language.letters import LETTER_NAMED, LETTERS
from voice_ref._language.spelling import expected, names
from voice_ref._language.text import capitalised, normalise

_LEAST_WAKE_LOG_CHANCE = -7.5
# How much less likely than Whisper's own choice a letter's name may be, and still replace it.
_LETTER_HEAD_START_LOG_ODDS = 3.5
_LEAST_LETTER_LOG_CHANCE = -6.5
_CLEAR_WORD_LOG_CHANCE = -3.5
_CLEAR_HALLUCINATION_LOG_CHANCE = -1.0
_MOST_NO_SPEECH_LOG_CHANCE = -0.7

_LIKELY_LETTER_LOG_ODDS = 2.0

# Earlier text shows Whisper what to expect.
_SPELLING_PROMPT = "Let me spell it. Q-U-I-Z. J, A, double Z."
_TALK_PROMPT = "Referee, undo. Repeat the clue, ref"
_MOST_REPLIES_SHOWN = 8
# Fewer letters are a part of a name, from somebody who stops to think.
_SHORTEST_NAME_LETTERS = 3
# A sound no longer than this, with its margins, is one letter.
_ONE_LETTER_SAMPLES = RATE * 21 // 20
_CAPTION = re.compile(r"[(\[*\u266a][^)\]*\u266a]*[)\]*\u266a]?")
_NOT_WORDS = re.compile(
    r"((a?h+[aeou]+)+h*|[aeou]+h+|u+g?h*m*|h?m+(hm+)?|a+|s+h+|p+f+t*|ahem|whew|phew|woo+)"
)
# What Whisper writes for noise, from the subtitles that it learnt on.
_HALLUCINATIONS = re.compile(r"you|(bye ?)+|thank(s| you)( very much| for watching)?|the end|so|okay")


def is_noise(words: tuple[Word, ...]) -> bool:
    return all(_NOT_WORDS.fullmatch(word.text) for word in words)


def _priors(heard: str, listen: Listen) -> dict[str, float]:
    """What may have been spelled, each with its log chance before the sound is weighed."""
    if listen.spelling:
        part = expected.part_spelled(listen.spelling, heard)
        return {way: -expected.unlikeliness(part, way) for way in expected.between(heard, part)}
    if listen.misheard_name is not None and len(heard) >= _SHORTEST_NAME_LETTERS:
        misheard = normalise(listen.misheard_name).replace(" ", "")
        return {way: names.log_prior(way, misheard) for way in names.candidates(heard, misheard)}
    return {heard: 0}


class Dictation:
    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        self._network = network
        self._vocabulary = vocabulary
        self._letters = np.append(vocabulary.matching(r" ?[A-Z]|[,.-]| [Dd]ouble"), END)
        self._endings = np.append(vocabulary.matching(r"[.!?]"), END)

    def read(self, samples: Samples, listen: Listen) -> Recognition:
        tree = Tree(self._network, self._network.encode(samples))
        if listen.letters:
            free = Transcript(tree, self._vocabulary, START, len(samples))
            free.write()
            if not self._may_be_woken(free) and (letters := self._spell(free, listen)):
                return letters
        transcript = Transcript(tree, self._vocabulary, self._prompt(listen), len(samples))
        transcript.tokens = likeliest(tree, self._vocabulary, transcript.prompt, len(samples))
        if self._is_caption(transcript):
            return Recognition()
        reply = expected_reply(transcript, self._vocabulary, self._endings, listen)
        transcript.tokens = reply or transcript.tokens
        words = with_phrases(transcript.words(), listen)
        clear = bool(words) and self._clear(transcript, words, favoured=bool(reply))
        return Recognition(words, clear, written=self._vocabulary.decode(transcript.tokens).strip())

    def _prompt(self, listen: Listen) -> Tokens:
        """Whisper seldom writes a name, or "ref", unless it has been shown it."""
        players = ", ".join(listen.players or listen.names)
        replies = [capitalised(each) for each in listen.phrases if each not in listen.players]
        sentences = (players, _TALK_PROMPT, *replies[:_MOST_REPLIES_SHOWN])
        return self._vocabulary.prompt(" ".join(f"{each}." for each in sentences if each))

    def _may_be_woken(self, free: Transcript) -> bool:
        """Even if the wake word was written as "refer he"."""
        fits = free.fits([[WAKE_WORD]], free.beginnings()[:2], _LEAST_WAKE_LOG_CHANCE)
        return fits[0].chance > _LEAST_WAKE_LOG_CHANCE

    def _spell(self, free: Transcript, listen: Listen) -> Recognition | None:
        """The sound as letters, unless it is better explained as words."""
        letters = Transcript(
            free.tree, self._vocabulary, self._vocabulary.prompt(_SPELLING_PROMPT), free.length
        )
        heard = free.words()
        if says_answer(" ".join(word.text for word in heard), listen.phrases):
            return None
        if free.length <= _ONE_LETTER_SAMPLES and len(heard) < 2:
            return self._one_letter(free, letters, listen.spelling)
        letters.write((), self._letters)
        named, chances = lettered(heard), letters.chances()
        if not chances:
            return None
        if np.mean(chances) < _CLEAR_WORD_LOG_CHANCE and not all(word.text in LETTER_NAMED for word in named):
            return None
        parts = [(word, [word.text] if word.text == "double" else word.text) for word in letters.words()]
        words = lettered([replace(word, text=text) for word, texts in parts for text in texts])
        if words and all(len(word.text) == 1 for word in words):
            heard_letters = "".join(word.text for word in words)
            best = self._likeliest_spelling(letters, heard_letters, _priors(heard_letters, listen))
            edges = np.linspace(words[0].start, words[-1].end, len(best) + 1).astype(int).tolist()
            words = tuple(map(Word, best, edges, edges[1:]))
        return Recognition(words, self._is_speech(free) and float(np.mean(chances)) > _CLEAR_WORD_LOG_CHANCE)

    def _likeliest_spelling(self, first: Transcript, heard: str, priors: dict[str, float]) -> str:
        """Whole spellings are scored against the sound, written as Whisper wrote its first try."""
        written = self._vocabulary.decode(first.tokens)
        if "-" in written or len(heard) < 2:
            gap = "-"
        elif "," in written:
            gap = ", "
        else:
            gap = " "
        ways = {way: self._vocabulary.encode(gap.join(way.upper())) for way in priors}
        first.tree.grow(first.prompt + tokens for tokens in ways.values())

        def score(way: str) -> float:
            ending = np.logaddexp.reduce(first.tree.after(first.prompt + ways[way])[self._endings])
            sound = first.tree.chance(first.prompt, ways[way]) + float(ending)
            return sound + priors[way]

        return max(sorted(ways), key=score)

    def _one_letter(self, free: Transcript, primed: Transcript, word: str) -> Recognition | None:
        letters = list(LETTERS.values())
        fits = [transcript.fits(letters, [()], _LEAST_LETTER_LOG_CHANCE) for transcript in (free, primed)]
        chances = np.logaddexp.reduce([[fit.chance for fit in row] for row in fits])
        if chances.max() < max(_LEAST_LETTER_LOG_CHANCE, sum(free.chances()) - _LETTER_HEAD_START_LOG_ODDS):
            return None
        clear = (
            self._is_speech(free) and not self._is_caption(free) and chances.max() > _CLEAR_WORD_LOG_CHANCE
        )
        if word:
            likely = expected.likely_letters(word)
            chances += [_LIKELY_LETTER_LOG_ODDS if name[0] in likely else 0.0 for name in letters]
        return Recognition((Word(letters[chances.argmax()][0], 0, free.length),), bool(clear))

    def _is_caption(self, transcript: Transcript) -> bool:
        """Whisper describes a noise in brackets."""
        return not normalise(_CAPTION.sub("", self._vocabulary.decode(transcript.tokens)))

    def _is_speech(self, transcript: Transcript) -> bool:
        return float(transcript.tree.after(START[:-1])[NO_SPEECH]) < _MOST_NO_SPEECH_LOG_CHANCE

    def _clear(self, transcript: Transcript, words: tuple[Word, ...], *, favoured: bool) -> bool:
        if not self._is_speech(transcript):
            return False
        if favoured:
            return True
        text = " ".join(word.text for word in words if not _NOT_WORDS.fullmatch(word.text))
        chance = sum(transcript.chances()) / len(words)
        least = _CLEAR_HALLUCINATION_LOG_CHANCE if _HALLUCINATIONS.fullmatch(text) else _CLEAR_WORD_LOG_CHANCE
        return bool(text) and chance > least
