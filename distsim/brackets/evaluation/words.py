"""Tokenisation for the paper's baselines."""

from functools import cache
from typing import Literal, NamedTuple

from distsim.text.tokenizer import Tokenizer

type Form = Literal["O", "S"]
"""The paper's names for base (original) forms and surface forms."""
FORMS: tuple[Form, Form] = ("O", "S")


class Word(NamedTuple):
    base: str
    surface: str
    tag: str

    def get_form(self, form: Form) -> str:
        return self.base if form == "O" else self.surface


def tokenize_text(text: str) -> list[Word]:
    """Return the words of `text`, or one empty word if it has none."""
    return [
        Word(morpheme.dictionary_form(), morpheme.surface(), "/".join(morpheme.part_of_speech()[:2]))
        for morpheme in _load_tokenizer()(text)
    ] or [Word("", "", "")]


@cache
def _load_tokenizer() -> Tokenizer:
    return Tokenizer("B", {"surface", "pos", "dictionary_form"})
