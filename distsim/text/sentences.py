"""Splitting a segment into sentences, each with its source line."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from distsim.text.characters import normalize_characters
from distsim.text.documents import Segment
from distsim.text.occurrences import Sentence
from distsim.text.paragraphs import find_paragraphs, unify_punctuation
from distsim.text.tokenizer import MAX_CHUNK_LENGTH, split_chunks

# A quotation that starts a sentence is split like other text. One inside a sentence stays in it, up to
# 300 characters, because the words before it depend on the verb after it.
_SENTENCE = re.compile(
    r"""
    (?=\S) [「『]*+
    (?: [^。｡！？!?「『（(]++
      | 「[^「」]{0,300}+」 | 『[^『』]{0,300}+』 | [（(][^（()）]{0,300}+[)）] | [「『（(]
      | [。｡！？!?]++ (?= [」』]?+ (?:っ[てと]|を|と[、い言思聞答云叫]) | [」』][とがのにはも] )
      | [!?]++ (?=[!-~]) | (?<=[A-Za-z]) ! (?=[がにでのはも])
    )*+
    [。｡！？!?]*+ [」』）)]*+
    """,
    re.VERBOSE,
)
_LATIN_LINE_BREAK = re.compile("[A-Za-z]{2}")


def split_sentences(
    segment: Segment, line_per_sentence: bool = False, clean_paragraph: Callable[[str], str] | None = None
) -> Iterator[Sentence]:
    """Yield the sentences of `segment`, none longer than `MAX_CHUNK_LENGTH`.

    `line_per_sentence` disables the joining of lines. `clean_paragraph` rewrites each joined paragraph.
    """
    text = normalize_characters(segment.text)
    lines = list(map(str.strip, text.split("\n")))
    paragraphs: Iterable[range]
    if line_per_sentence or len(lines) == 1:
        paragraphs = (range(index, index + 1) for index, line in enumerate(lines) if line)
    else:
        paragraphs = [range(len(lines))] if segment.kind == "paragraph" else find_paragraphs(text)
    line_step = segment.kind != "cell"
    for indexes in paragraphs:
        paragraph, line_offsets = lines[indexes.start], list[int]()
        if len(indexes) > 1:
            paragraph, line_offsets = _join_lines(lines[indexes.start : indexes.stop])
        for part in clean_paragraph(paragraph).split("\n") if clean_paragraph else (paragraph,):
            for match in _SENTENCE.finditer(unify_punctuation(part)):
                start, end = match.span()
                line = segment.line + line_step * (indexes.start + bisect_right(line_offsets, start))
                if end - start <= MAX_CHUNK_LENGTH:
                    yield Sentence(line, part[start:end])
                    continue
                for chunk in split_chunks(part[start:end]):
                    yield Sentence(
                        segment.line + line_step * (indexes.start + bisect_right(line_offsets, start)), chunk
                    )
                    start += len(chunk)


def _join_lines(lines: list[str]) -> tuple[str, list[int]]:
    """Return the joined text, and the offset at which each line after the first starts."""
    parts = [
        line + " " * bool(_LATIN_LINE_BREAK.match(line[-1:] + next_line[:1]))
        for line, next_line in zip(lines, [*lines[1:], ""], strict=True)
    ]
    return "".join(parts), list(accumulate(map(len, parts[:-1])))
