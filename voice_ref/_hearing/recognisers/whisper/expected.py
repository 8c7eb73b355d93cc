"""Scores the replies that a question expects against the sound, beside what Whisper wrote."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from voice_ref._core.speech import Listen
from voice_ref._hearing.recognisers.whisper.tokens import Tokens, Vocabulary
from voice_ref._hearing.recognisers.whisper.transcript import Transcript
from voice_ref._language.answers import says_answer
from voice_ref._language.text import normalise, spoken_words

# Head starts, in log odds: for a name that the question gave, and for any other expected reply.
_NAME_LOG_ODDS = 5.0
_REPLY_LOG_ODDS = 3.0
# A reply whose first token is less likely than this is not tried.
_LEAST_LOG_CHANCE = -9.0
# In a longer sentence Whisper has context enough, and some word would always fit somewhere.
_MOST_WORDS = 6
_MOST_WORDS_OF_A_REPLY = 3


def expected_reply(heard: Transcript, vocabulary: Vocabulary, endings: np.ndarray, listen: Listen) -> Tokens:
    """The best transcript, if that holds an expected reply. `endings` are the tokens that end a sentence."""

    def head_start(tokens: Tokens) -> float:
        text = vocabulary.decode(tokens)
        if not says_answer(text, listen.phrases):
            return 0
        return _NAME_LOG_ODDS if says_answer(text, listen.names) else _REPLY_LOG_ODDS

    def score(tokens: Tokens) -> float:
        ending = np.logaddexp.reduce(heard.tree.after(heard.prompt + tokens)[endings])
        return heard.tree.chance(heard.prompt, tokens) + float(ending) + head_start(tokens)

    if not listen.phrases:
        return ()
    own = _without_marks(heard.tokens, vocabulary)
    rivals = [own, *_with_a_reply(heard, own, vocabulary, listen)]
    heard.tree.grow(heard.prompt + tokens for tokens in rivals)
    best = max(rivals, key=score)
    return best + heard.tokens[len(own) :] if head_start(best) else ()


def _with_a_reply(heard: Transcript, own: Tokens, vocabulary: Vocabulary, listen: Listen) -> Iterator[Tokens]:
    """In place of one word. The others stay, since a shorter transcript would win just by being shorter."""
    starts = [len(before) for before in heard.beginnings() if len(before) < len(own)]
    if len(starts) > _MOST_WORDS:
        return
    for start, end in pairwise([*starts, len(own)]):
        before = own[:start]
        after = own[len(_without_marks(own[:end], vocabulary)) :]
        chances = heard.tree.after(heard.prompt + before)
        # A sentence that goes on is seldom a reply, but a name may stand anywhere in it.
        phrases = listen.names if after and len(starts) > _MOST_WORDS_OF_A_REPLY else listen.phrases
        spellings = [way for each in phrases for way in (normalise(each), " ".join(spoken_words(each)))]
        for reply in vocabulary.cased(spellings):
            if chances[reply[0]] > _LEAST_LOG_CHANCE:
                yield before + reply + after


def _without_marks(tokens: Tokens, vocabulary: Vocabulary) -> Tokens:
    while tokens and not vocabulary.is_wordy(tokens[-1]):
        tokens = tokens[:-1]
    return tokens
