"""Finding the spans that are one noun however Sudachi would split them: Latin names and `--terms`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from distsim.text.characters import KANJI, KATAKANA
from distsim.text.tokenizer import tokenize_chunk

type Span = tuple[int, int]

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏΑ-ϻЀ-ԯḀ-ỿ"
_COUNTER = "[つ個台本枚人名回件社冊点円年月日時分秒万億千百歳度位種倍%％]"
_DIGITS = rf"[0-9]++ (?:\.[0-9]++)*+ (?!{_COUNTER})"
_LATIN_WORD = rf"""
    [{_LETTER}] (?: [{_LETTER}] | {_DIGITS} | [-._&'’/] (?=[{_LETTER}]) | [-_.] {_DIGITS} )*+
    (?: \+\+?+ | \# | ! (?=[をがにでのはも]) )?+
"""
LATIN_LETTER = re.compile(f"[{_LETTER}]")
_LATIN_NAME = re.compile(
    rf"""
    (?: (?<![0-9]) [0-9] (?: -(?=[A-Z]) | (?=[A-Z](?![{_LETTER}])) ) | (?<![!-~]) \. (?=[A-Z]{{2}}) )?+
    {_LATIN_WORD}
    (?: \ (?: (?:&\ )?+ {_LATIN_WORD} | {_DIGITS} (?![{KANJI}{KATAKANA}]) [{_LETTER}]*+ ) )*+
    """,
    re.VERBOSE,
)
_SAME_SCRIPT = re.compile(f"[{KANJI}]{{2}}|[{KATAKANA}]{{2}}")
_ALPHANUMERIC_PAIR = re.compile(f"[{_LETTER}0-9]{{2}}")


def find_latin_names(text: str) -> Iterator[Span]:
    """Yield the spans of names such as Node.js, C++, PS5 and Visual Studio Code.

    A single ASCII letter is omitted, because the dictionary has the words that contain one: Tシャツ, X線.
    """
    return (
        match.span() for match in _LATIN_NAME.finditer(text) if len(match[0]) > 1 or not match[0].isascii()
    )


class TermMatcher:
    """Finds the longest of the user's terms at each position, in time independent of their number."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._terms = frozenset(terms)
        self._lengths: dict[str, list[int]] = defaultdict(list)
        for initial, length in sorted({(term[0], len(term)) for term in self._terms}, reverse=True):
            self._lengths[initial].append(length)
        self._initial = re.compile(f"[{re.escape(''.join(self._lengths))}]")

    def find_spans(self, text: str) -> list[Span]:
        """Return the spans of the terms in `text`, except those that are part of another word."""
        candidates = [
            (start, start + length)
            for start in map(re.Match.start, self._initial.finditer(text))
            for length in self._lengths[text[start]]
            if start + length <= len(text) and text[start : start + length] in self._terms
        ]
        if not candidates:
            return []
        words = [
            (morpheme.begin(), morpheme.end()) for morpheme in tokenize_chunk(text) if not morpheme.is_oov()
        ]
        enclosing_word = {offset: word for word in words for offset in range(word[0] + 1, word[1])}

        def splits_word(offset: int, span: Span) -> bool:
            if offset and _ALPHANUMERIC_PAIR.match(text, offset - 1):
                return True
            word = enclosing_word.get(offset)
            if not word:
                return False
            return (word[0] <= span[0] and span[1] <= word[1]) or bool(_SAME_SCRIPT.match(text, offset - 1))

        return [span for span in candidates if not any(splits_word(offset, span) for offset in span)]
