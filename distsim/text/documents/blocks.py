"""Splitting text into blocks that can be analysed independently."""

import re
from collections.abc import Iterable, Iterator, Sequence

from distsim.text.documents.model import Block, Segment

BLOCK_SIZE = 100_000  # characters: about 0.1 s of tokenising
_MAX_SEGMENT_SIZE = 2_000_000  # characters; text without any boundary is split at this size

# Each pattern matches up to the last boundary of its type, in order of preference.
CONLLU_BOUNDARIES = [re.compile(r"(?s).*\n[ \t]*\n")]
TEXT_BOUNDARIES = [
    *CONLLU_BOUNDARIES,
    *(re.compile(f"(?s).*{end}") for end in ("[。．]\n", "[。．！？]", "\n")),
]


def split_text(
    chunks: Iterable[str], start: Segment, boundaries: Sequence[re.Pattern[str]] = TEXT_BOUNDARIES
) -> Iterator[Segment]:
    """Join `chunks` to `start`, and split the text at `boundaries` into segments of about BLOCK_SIZE."""
    line, text, kind = start
    for chunk in chunks:
        text += chunk
        if len(text) < BLOCK_SIZE:
            continue
        matches = (boundary.match(text, len(text) - BLOCK_SIZE // 2) for boundary in boundaries)
        forced_end = len(text) if len(text) > _MAX_SEGMENT_SIZE else 0
        if end := next((match.end() for match in matches if match), forced_end):
            yield Segment(line, text[:end], kind)
            line += 0 if kind == "cell" else text.count("\n", 0, end)
            text = text[end:]
    if text:
        yield Segment(line, text, kind)


def group_segments(source: str, segments: Iterable[Segment]) -> Iterator[Block]:
    """Collect `segments` into blocks. Blank segments are dropped, and long ones are split."""
    pending: list[Segment] = []
    character_count = 0
    for segment in segments:
        for part in _split_segment(segment):
            pending.append(part)
            character_count += len(part.text)
            if character_count >= BLOCK_SIZE // 2:
                yield Block(source, pending)
                pending, character_count = [], 0
    if pending:
        yield Block(source, pending)


def _split_segment(segment: Segment) -> Iterable[Segment]:
    text = segment.text
    if len(text) <= _MAX_SEGMENT_SIZE + BLOCK_SIZE:
        return [segment] if text and not text.isspace() else []
    chunks = (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
    return split_text(chunks, segment._replace(text=""))
