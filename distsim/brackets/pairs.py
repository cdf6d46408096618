"""Matching the bracket pairs of a line."""

import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from distsim.core.errors import DistsimError

# The text of a pair includes that of its nested pairs, so the output size is proportional to the depth.
MAX_DEPTH = 32

# (opening, closing) brackets of each kind, named by its first opening bracket. Widths may mix, as in （注).
_KINDS = [
    ("(（", ")）"),
    ("「｢", "」｣"),
    ("『", "』"),
    ("【", "】"),
    ("[［", "]］"),
    ("〔", "〕"),
    ("〈\u2329", "〉\u232a"),
    ("《", "》"),
    ("<＜", ">＞"),
    ("{｛", "}｝"),
    ("≪", "≫"),
    ("«", "»"),
]
_KIND_BY_OPENING = {char: opening[0] for opening, _ in _KINDS for char in opening}
_KIND_BY_CLOSING = {char: opening[0] for opening, closing in _KINDS for char in closing}

_BRACKET = re.compile(f"[{re.escape(''.join([*_KIND_BY_OPENING, *_KIND_BY_CLOSING]))}]")
# Matches at a bracket in an emoticon, a sentence-initial 1), an arrow or a comparison.
_NON_BRACKET_USE = re.compile(
    r"(?<=[:;：；][-－])[()（）]"
    r"|(?<=[\s。][:;：；])[()（）]"
    r"|(?:(?<=。\d)|(?<=。\s\d))[)）]"
    r"|(?<=[-=－＝])[>＞]|[<＜][-=－＝]|[>＞][=＝]"
    r"|(?<=\s)[<>＜＞]\s"
    r"|(?<=[0-9A-Za-z０-９Ａ-Ｚａ-ｚ])[<>＜＞]\d++(?![^\W_ぁ-ん])"
    r"|(?<=\b[A-Za-z])[<>＜＞][A-Za-z](?![A-Za-z>＞])"
)
_LIST_NUMBER = re.compile(r"(?<![\d(（])(\d{1,2})[)）]")


class Pair(NamedTuple):
    """A bracket expression: `line[start:end]`, brackets included."""

    start: int
    end: int
    kind: str
    parent: int | None
    """The index of the innermost enclosing pair."""


def find_pairs(line: str) -> list[Pair]:
    """Return the pairs of `line` in the order of their opening brackets. Unmatched brackets are ignored."""
    spans, unmatched_offsets = _match_brackets(line, ignored_offsets=())
    if unmatched_offsets and (list_offsets := _find_list_markers(line, unmatched_offsets)):
        spans, _ = _match_brackets(line, ignored_offsets=list_offsets)

    pairs: list[Pair] = []
    ancestors: list[int] = []
    for start, end in sorted(spans):
        while ancestors and pairs[ancestors[-1]].end <= start:
            ancestors.pop()
        if len(ancestors) == MAX_DEPTH:
            raise DistsimError(
                f"Brackets are nested more than {MAX_DEPTH} levels deep at character {start + 1}. "
                "Shorten or remove the line."
            )
        pairs.append(Pair(start, end, _KIND_BY_OPENING[line[start]], ancestors[-1] if ancestors else None))
        ancestors.append(len(pairs) - 1)
    return pairs


def _match_brackets(line: str, ignored_offsets: Container[int]) -> tuple[list[tuple[int, int]], set[int]]:
    """Return the spans of the pairs, and the offsets of the unmatched closing brackets."""
    spans = []
    unmatched_offsets = set()
    stack: list[tuple[str, int]] = []
    open_counts = Counter[str]()
    for bracket in _BRACKET.finditer(line):
        char, offset = bracket[0], bracket.start()
        if offset in ignored_offsets or _NON_BRACKET_USE.match(line, offset):
            continue
        if kind := _KIND_BY_OPENING.get(char):
            stack.append((kind, offset))
            open_counts[kind] += 1
            continue
        kind = _KIND_BY_CLOSING[char]
        # A > inside a pair of another kind is treated as "greater than".
        if not open_counts[kind] or (kind == "<" and stack[-1][0] != kind):
            unmatched_offsets.add(offset)
            continue
        popped_kind = None
        while popped_kind != kind:
            popped_kind, start = stack.pop()
            open_counts[popped_kind] -= 1
        spans.append((start, offset + 1))
    return spans, unmatched_offsets


def _find_list_markers(line: str, unmatched_offsets: set[int]) -> set[int]:
    """Return the offsets of the brackets of a list 1) 2) 3) whose last bracket is unmatched.

    Inside parentheses, the first list marker would otherwise be matched as the closing parenthesis.
    """
    offsets = set()
    expected_number = None
    for marker in reversed(list(_LIST_NUMBER.finditer(line))):
        number, offset = int(marker[1]), marker.end() - 1
        if offset in unmatched_offsets or number == expected_number:
            offsets.add(offset)
            expected_number = number - 1
    return offsets
