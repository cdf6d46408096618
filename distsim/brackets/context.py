"""The normalised context of a bracket expression: the input of every classifier."""

import re
import unicodedata
from typing import NamedTuple

from distsim.brackets.pairs import Pair

_WINDOW_LENGTH = 40  # characters on each side

_FULL_STOP = re.compile(r"\.(?<![!-~]\.)(?!\.)")
_COMMA = re.compile(r",(?<![!-~],)")


class Context(NamedTuple):
    """An expression and the text around it. `before` and `after` are empty at the ends of the line."""

    kind: str
    before: str
    inside: str
    after: str
    parent_kind: str
    """The kind of the enclosing pair, or "" at the top level."""
    before_run: str
    """The text before the run of adjacent pairs, such as 「…」「…」(…), that contains this pair."""
    after_run: str
    is_list_number: bool
    """Whether the expression belongs to a sequence (1) (2) … that starts at 1."""


def normalize_text(text: str) -> str:
    """Apply NFKC, remove white space, and convert the ，． style of punctuation to 、。."""
    text = "".join(unicodedata.normalize("NFKC", text).split())
    return _COMMA.sub("、", _FULL_STOP.sub("。", text))


def extract_contexts(line: str, pairs: list[Pair]) -> list[Context]:
    """Return the context of each of the `pairs` of `line`."""
    text, spans = _normalize_line(line, pairs)

    # A pair continues the run of the pair that ends at its start offset.
    run_start_by_end: dict[int, int] = {}
    run_end_by_start: dict[int, int] = {}
    for start, end in spans:
        run_start_by_end[end] = run_start_by_end.get(start, start)
    for start, end in reversed(spans):
        run_end_by_start[start] = run_end_by_start.get(end, end)

    list_indexes = _find_list_numbers([text[start:end] for start, end in spans])
    return [
        Context(
            pair.kind,
            text[max(0, start - _WINDOW_LENGTH) : start],
            text[start + 1 : end - 1],
            text[end : end + _WINDOW_LENGTH],
            "" if pair.parent is None else pairs[pair.parent].kind,
            text[max(0, run_start_by_end[end] - _WINDOW_LENGTH) : run_start_by_end[end]],
            text[run_end_by_start[start] : run_end_by_start[start] + _WINDOW_LENGTH],
            index in list_indexes,
        )
        for index, (pair, (start, end)) in enumerate(zip(pairs, spans, strict=True))
    ]


def _find_list_numbers(expressions: list[str]) -> set[int]:
    """Return the indexes of the `expressions` that form a sequence (1), (2), … of two or more numbers."""
    indexes: set[int] = set()
    previous_index, expected_number = 0, 1
    for index, expression in enumerate(expressions):
        if len(expression) <= 4 and expression[1:-1].isdecimal():
            number = int(expression[1:-1])
            if number == expected_number > 1:
                indexes |= {previous_index, index}
            if number in (1, expected_number):
                previous_index, expected_number = index, number + 1
    return indexes


def _normalize_line(line: str, pairs: list[Pair]) -> tuple[str, list[tuple[int, int]]]:
    """Return the normalised `line`, and the spans of `pairs` in it."""
    parts = []
    new_offsets = {}
    consumed = length = 0
    for offset in sorted(offset for pair in pairs for offset in (pair.start, pair.end - 1)):
        parts.append(normalize_text(line[consumed:offset]) + unicodedata.normalize("NFKC", line[offset]))
        length += len(parts[-1])
        new_offsets[offset] = length - 1
        consumed = offset + 1
    parts.append(normalize_text(line[consumed:]))
    return "".join(parts), [(new_offsets[pair.start], new_offsets[pair.end - 1] + 1) for pair in pairs]
