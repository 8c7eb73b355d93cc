import pytest

from voice_ref._hearing.recognisers.whisper.sizes import BASE
from voice_ref._hearing.recognisers.whisper.tokens import Vocabulary


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(BASE.folder())


def test_words_get_gpt2s_tokens(vocabulary):
    assert vocabulary.encode("the world") == (262, 995)


@pytest.mark.parametrize("text", ["xylophone", "Q-U-I-Z.", "Zoë", "ice cream"])
def test_tokens_give_the_text_back(vocabulary, text):
    assert vocabulary.decode(vocabulary.encode(text)) == f" {text}"
