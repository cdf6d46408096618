"""Sudachi, for text of any length. Importing this module requires the `text` extra."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import version
from itertools import chain
from typing import Literal

from sudachipy import Config, Dictionary, Morpheme, MorphemeList

# Sudachi rejects input of more than 49,149 bytes, or more than 65,535 after NFKC normalisation,
# which can expand one character (U+FDFA) to 33 bytes.
MAX_CHUNK_LENGTH = 65_535 // 33

type Field = Literal["surface", "pos", "normalized_form", "dictionary_form", "reading_form"]

# Chunk boundaries in order of preference: after a sentence, a clause, a space, a predicate or a phrase.
_BOUNDARIES = [
    re.compile(f"(?s).*{end}")
    for end in (
        "[。．！？!?\n]",
        "[、，,]",
        r"\s",
        "[たるすだ](?=[ァ-ヺ一-鿿])",
        "を",
        "[ぁ-ん](?=[ァ-ヺ一-鿿])",
    )
]

# Sudachi is a quarter faster without the plugins that join numbers and katakana and that skip readings.
_MINIMAL_CONFIG = Config(
    inputTextPlugin=[{"class": "com.worksap.nlp.sudachi.DefaultInputTextPlugin"}], pathRewritePlugin=[]
)


@cache
def load_dictionary(minimal_plugins: bool = False) -> Dictionary:
    """Return the core dictionary, which is memory-mapped once per process."""
    return Dictionary(dict="core", config=_MINIMAL_CONFIG if minimal_plugins else Config())


@cache
def _load_minimal_tokenizer() -> Callable[[str], MorphemeList]:
    fields = {"pos", "dictionary_form", "normalized_form", "reading_form"}
    tokenize: Callable[[str], MorphemeList] = (
        load_dictionary(minimal_plugins=True).tokenizer("B", fields).tokenize
    )
    return tokenize


def tokenize_chunk(text: str) -> MorphemeList:
    """Tokenise at most `MAX_CHUNK_LENGTH` characters in split mode B, with the minimal plugins."""
    return _load_minimal_tokenizer()(text)


def get_dictionary_form(morpheme: Morpheme) -> str:
    """Return the dictionary form. For 感じ, a form of both 感ずる and 感じる, it is the modern 感じる."""
    form: str = morpheme.dictionary_form()
    return form[:-2] + "じる" if form.endswith("ずる") and morpheme.surface().endswith("じ") else form


def get_dictionary_version() -> str:
    """Return the dictionary's name and version, such as `sudachidict-core 20250825`."""
    return f"sudachidict-core {version('sudachidict-core')}"


def split_chunks(text: str) -> Iterator[str]:
    """Split `text` into chunks of at most `MAX_CHUNK_LENGTH` characters whose concatenation is `text`."""
    start = 0
    while len(text) - start > MAX_CHUNK_LENGTH:
        limit = start + MAX_CHUNK_LENGTH
        matches = (boundary.match(text, start, limit) for boundary in _BOUNDARIES)
        end = next((match.end() for match in matches if match), limit)
        yield text[start:end]
        start = end
    yield text[start:]


class Tokenizer:
    """Splits text into Sudachi's morphemes. Loading only the required `fields` is faster."""

    def __init__(self, mode: Literal["A", "B", "C"] = "B", fields: set[Field] | None = None):
        self._tokenize = load_dictionary().tokenizer(mode, fields).tokenize

    def __call__(self, text: str) -> Iterator[Morpheme]:
        """Yield morphemes whose concatenated surfaces are `text`.

        `begin()` and `end()` are relative to a chunk, so sum the lengths to get offsets in `text`.
        """
        return chain.from_iterable(map(self._tokenize, split_chunks(text)))
