"""Joining hard-wrapped lines into paragraphs, while headings stay separate."""

import re
from collections.abc import Iterator

from distsim.text.characters import JAPANESE

_LIST_MARKER = re.compile(r"#+ |[-*+] |[■□●○◆◇▼▽★☆※【]|第[\d一二三四五六七八九十百]+[章節部話回編条](?:\s|$)")
_HEADING = re.compile(r"#+ |【.*】$|第[\d一二三四五六七八九十百]+[章節部話回編](?:\s|$)")
_PROHIBITED_LINE_START = re.compile("[、。，．）」』をんっゃゅょーァィゥェォッャュョ]")
# The last character of a line and the start of the next, which no sentence starts with: a particle after a
# noun, or an inflectional ending.
_CONTINUATION = re.compile(
    "[ァ-ヺ一-鿿A-Za-z](?<!笑)[がにのではも][ァ-ヺ一-鿿]"
    "|[ぁ-ん一-鿿](?:[れりしきいてで]?ま(?:す[。が、]|せん|した)|[らさ]?れ(?:る|た[。、]|て[い、])|[るすた]。)"
)
_SUBJECT = re.compile("[^、。]*[^ぁ-ん、。][がは]")
_ARGUMENT = re.compile("[^ぁ-ん][がは]|を")
# A line that starts inside a sentence, or continues after the end of one.
_SENTENCE_FRAGMENT = re.compile("^[ぁ-ん、。].*[^。]$|^[ぁ-ん]$|。[^」]")
_FINAL_ARGUMENT = re.compile("を$|[^ぁ-ん](?:[がにでとへの]|から|より)$")
_HIRAGANA = re.compile("[ぁ-ん]")
_PARTICLE_SUFFIXES = ("が", "を", "に", "で", "と", "から", "の", "へ", "より", "は", "も")
# Western punctuation after Japanese text, as in academic writing.
_WESTERN_PUNCTUATION = re.compile(rf"[．.，,](?<=[{JAPANESE}」』）)\]\n].)(?:(?<=[，,])|(?![.．A-Za-z]))")

_WINDOW_SIZE = 8  # lines on each side from which the page width is estimated
_MIN_PAGE_WIDTH, _MAX_PAGE_WIDTH = 5, 200  # in characters
_MAX_HEADING_LENGTH = 30
_MIN_RAGGED_LINES = 30
_MIN_JUSTIFIED_WIDTH = 15


def unify_punctuation(text: str) -> str:
    """Replace Western periods and commas in Japanese text with 。 and 、, preserving every offset."""
    return _WESTERN_PUNCTUATION.sub(lambda match: "。" if match[0] in "．." else "、", text)


def find_paragraphs(text: str) -> Iterator[range]:
    """Yield the line indexes of each paragraph of `text`."""
    lines = [line.rstrip() for line in unify_punctuation(text).split("\n")]
    is_ragged = _is_ragged(lines)
    start = quote_depth = 0
    for index, line in enumerate(lines):
        if not line:
            start = index + 1
            continue
        quote_depth += line.count("「") - line.count("」")
        is_complete = index + 1 == len(lines) or (line[-1] in "。！？" and quote_depth <= 0)
        if is_complete or not _is_wrapped(lines, index, is_ragged):
            yield range(start, index + 1)
            start, quote_depth = index + 1, 0


def _is_ragged(lines: list[str]) -> bool:
    """Return whether many lines lack final punctuation and have no common width, as in chat."""
    unterminated = [line for line in lines if not line.isascii() and line[-1] not in "。！？」』"]
    if len(unterminated) < _MIN_RAGGED_LINES:
        return False
    for measure in (len, _measure_columns):
        widths = sorted(map(measure, unterminated))
        margin = widths[len(widths) * 4 // 5]
        if sum(abs(width - margin) <= max(1, margin // 20) for width in widths) > len(widths) // 3:
            return False
    return True


def _is_wrapped(lines: list[str], index: int, is_ragged: bool) -> bool:
    """Return whether the line break after `lines[index]` is inside a paragraph."""
    line, next_line = lines[index], lines[index + 1]
    if not next_line or _HEADING.match(line):
        return False
    if line.endswith("、、"):  # an ellipsis
        return False
    if line.endswith(("、", "，", ",", "「")) or _PROHIBITED_LINE_START.match(next_line.lstrip()):
        return True
    if (
        _measure_indent(next_line) > _measure_indent(line)
        or _LIST_MARKER.match(next_line)
        or line[-1] + next_line[0] == "」「"
    ):
        return False
    if _CONTINUATION.match(line[-1] + next_line[:6]):
        return True
    if not is_ragged:
        return _is_incomplete_clause(line, next_line) or _reaches_margin(lines, index)
    if _FINAL_ARGUMENT.search(line[-3:]) and _is_incomplete_clause(line, next_line):
        return True
    return _is_in_justified_run(lines, index)


def _is_in_justified_run(lines: list[str], index: int) -> bool:
    """Return whether `lines[index]` is one of three consecutive long lines of equal width."""
    if not _MIN_JUSTIFIED_WIDTH <= len(lines[index]) <= _MAX_PAGE_WIDTH:
        return False
    window = lines[max(0, index - 2) : index + 3]
    return any(
        "111" in "".join(str(int(abs(measure(line) - measure(lines[index])) <= tolerance)) for line in window)
        for measure, tolerance in ((len, 0), (_measure_columns, 1))
    )


def _is_incomplete_clause(line: str, next_line: str) -> bool:
    """Return whether `line` ends in a particle, and `next_line` is neither much longer nor a sentence."""
    if not line.endswith(_PARTICLE_SUFFIXES) or len(next_line) > max(2 * len(line), 20):
        return False
    return not _SUBJECT.match(next_line) and bool(_ARGUMENT.search(line) or not _ARGUMENT.search(next_line))


def _reaches_margin(lines: list[str], index: int) -> bool:
    """Return whether `lines[index]` has the width of its neighbours, in characters or in columns."""
    line, next_line = lines[index], lines[index + 1]
    if not _MIN_PAGE_WIDTH <= len(line) <= _MAX_PAGE_WIDTH:
        return False
    window = lines[max(0, index - _WINDOW_SIZE) : index] + lines[index + 1 : index + 1 + _WINDOW_SIZE]
    window = [other for other in window if not other.isascii()]  # code has no margin
    for measure in (len, _measure_columns):
        width = measure(line)
        tolerance = max(2, width // 10)  # line-breaking rules move one or two characters
        if measure(next_line) > width + tolerance:
            continue
        widths = list(map(measure, window))
        wider_count = sum(other > width + tolerance for other in widths)
        similar = [
            other for other, size in zip(window, widths, strict=True) if abs(size - width) <= tolerance
        ]
        # Headlines in a list have similar widths too, but none of them is a sentence fragment.
        if len(similar) > 2 * wider_count and any(
            map(_SENTENCE_FRAGMENT.search, [line, next_line[0], *similar])
        ):
            return True
        has_equal = any(measure(other) == width and other[-1] != "。" for other in similar)
        if not wider_count and (_is_prose(line, next_line) or (has_equal and "。" in "".join(window))):
            return True
    return False


def _is_prose(line: str, next_line: str) -> bool:
    """Return whether the widest line of its window is more likely a sentence fragment than a heading."""
    return (
        len(line) >= _MAX_HEADING_LENGTH
        or "。" in line
        or bool(_HIRAGANA.match(next_line))
        or (line.endswith(_PARTICLE_SUFFIXES) and len(line) >= _MAX_HEADING_LENGTH // 2)
        or (next_line[-1] == "。" and bool(_ARGUMENT.search(line)) and not _ARGUMENT.search(next_line))
    )


def _measure_indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _measure_columns(line: str) -> int:
    """Count one column for ASCII and two for Japanese, which has three bytes per character in UTF-8."""
    return (len(line) + len(line.encode())) // 2
