"""The text layer of a PDF, without ruby, running headers and page numbers."""

import math
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import IO, NamedTuple

from pypdfium2 import PdfDocument, PdfiumError, PdfTextPage, raw

from distsim.core.errors import DistsimError
from distsim.text.documents.limits import MAX_PDF_PAGES
from distsim.text.documents.model import Segment

_MAX_RUBY_SCALE = 0.7  # the font size of ruby, relative to that of its base text
_MIN_COLUMN_GAP = 1.2  # relative to the font size
_FONT_SIZE_TOLERANCE = 0.1  # a larger relative change separates a heading or a footnote from body text

_COLUMN_BREAK = "\n\n"

_LINE = re.compile(r"[^\r\n]*\S")
_KANA = re.compile(r"[ぁ-ゖァ-ヺー\s]+")
_DIGITS = re.compile(r"\d+")
_SENTENCE_END = re.compile("[。．！？!?][」』）)]*$")


class _Line(NamedTuple):
    text: str
    font_size: float
    left: float
    baseline: float  # Both coordinates are those of the first character.
    is_vertical: bool


def read_pdf(file: IO[bytes], source: str) -> Iterator[Segment]:
    """Yield the text of each page, numbered by page. A paragraph stays on the page where it starts."""
    try:
        with closing(PdfDocument(file)) as document:
            if len(document) > MAX_PDF_PAGES:
                raise DistsimError(f"{source} exceeds the limit of {MAX_PDF_PAGES:,} pages. Split it.")
            pages = []
            for page in document:
                with closing(page):
                    pages.append(
                        _remove_ruby(_order_vertical_lines(list(_extract_lines(page.get_textpage()))))
                    )
    except PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise DistsimError(
                f"{source} is a password-protected PDF. Save a copy without the password."
            ) from None
        raise DistsimError(f"{source} is not a PDF, or is damaged: {error}") from None
    if not any(pages):
        raise DistsimError(f"{source} is a PDF without a text layer. Run OCR on it first.")
    return _segment_pages(_remove_running_lines(pages))


def _extract_lines(page: PdfTextPage) -> Iterator[_Line]:
    # One element per PDFium character index, which get_text_range does not guarantee.
    text = "".join(
        chr(min(raw.FPDFText_GetUnicode(page, index), 0x10FFFF)) for index in range(page.count_chars())
    )
    for line in _LINE.finditer(text):
        indexes = [index for index in range(*line.span()) if not text[index].isspace()]
        samples = (indexes[0], indexes[len(indexes) // 2], indexes[-1])
        font_size = statistics.median(_get_font_size(page, index) for index in samples)
        content = "".join(
            _convert_space(page, text, index, font_size)
            if text[index] == " " and index > indexes[0]
            else text[index]
            for index in range(*line.span())
        )
        content = content.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        (left, baseline, _, _), (last_left, last_baseline, _, _) = (
            page.get_charbox(index, loose=True) for index in (indexes[0], indexes[-1])
        )
        yield _Line(
            content,
            font_size,
            left,
            baseline,
            abs(last_left - left) < font_size / 2 < baseline - last_baseline,
        )


def _convert_space(page: PdfTextPage, text: str, index: int, font_size: float) -> str:
    """Interpret a space that PDFium inferred from a gap: a table column, a word space, or letter spacing."""
    if not raw.FPDFText_IsGenerated(page, index):
        return " "
    (_, bottom, right, _), (next_left, _, _, next_top) = (
        page.get_charbox(index + step, loose=True) for step in (-1, 1)
    )
    if max(next_left - right, bottom - next_top) > _MIN_COLUMN_GAP * font_size:
        return _COLUMN_BREAK
    return " " if text[index - 1 : index + 2].isascii() else ""


def _get_font_size(page: PdfTextPage, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page, index, matrix)
    return float(abs(raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d))


def _order_vertical_lines(lines: list[_Line]) -> list[_Line]:
    """On a page of vertical text, reorder right to left the lines that PDFium sorted left to right."""
    if 2 * sum(line.is_vertical for line in lines) <= len(lines):
        return lines
    groups: list[list[_Line]] = []  # consecutive lines that start at the same height
    for line in lines:
        if not groups or abs(groups[-1][-1].baseline - line.baseline) > line.font_size:
            groups.append([])
        groups[-1].append(line)
    return [line for group in groups for line in sorted(group, key=lambda line: -line.left)]


def _remove_ruby(lines: list[_Line]) -> list[_Line]:
    """Drop small kana lines, and rejoin the parts of a line that one interrupted."""
    kept: list[_Line] = []
    follows_ruby = False
    for index, line in enumerate(lines):
        base_font_size = max(other.font_size for other in [*kept[-1:], *lines[index : index + 8]])
        if line.font_size < _MAX_RUBY_SCALE * base_font_size and _KANA.fullmatch(line.text):
            follows_ruby = True
            continue
        if follows_ruby and kept and abs(kept[-1].baseline - line.baseline) < line.font_size / 2:
            line = line._replace(text=kept.pop().text + line.text)
        kept.append(line)
        follows_ruby = False
    return kept


def _remove_running_lines(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Drop the top and bottom lines that recur, apart from their digits, more often than in the body."""
    margins = [_find_margin_lines(page) for page in pages]
    body_counts = Counter(
        line.text for page, margin in zip(pages, margins, strict=True) for line in page if line not in margin
    )
    distinct_margins = dict(zip(map(tuple, pages), margins, strict=True)).values()  # A page may be repeated.
    margin_counts = Counter(pattern for margin in distinct_margins for pattern in set(margin.values()))
    return [
        [
            line
            for line in page
            if line not in margin or margin_counts[margin[line]] < 2 + body_counts[line.text]
        ]
        for page, margin in zip(pages, margins, strict=True)
    ]


def _find_margin_lines(page: list[_Line]) -> dict[_Line, str]:
    """Map each top or bottom line of `page` that ends no sentence to its text with the digits masked."""
    baselines = [line.baseline for line in page] or [0]
    bottom, top = min(baselines), max(baselines)
    return {
        line: _DIGITS.sub("0", line.text)
        for line in page
        if min(line.baseline - bottom, top - line.baseline) < line.font_size / 2 < top - bottom
        and "。" not in line.text
        and not line.is_vertical
    }


def _segment_pages(pages: list[list[_Line]]) -> Iterator[Segment]:
    """Start a segment at each change of font size, table row, and first new paragraph of a page."""
    pending: list[_Line] = []
    start_page = 0
    for page_number, page in enumerate(pages, 1):
        is_prose = any(stop in line.text for line in page for stop in "。．")
        for line in page:
            if pending and (
                not math.isclose(line.font_size, pending[-1].font_size, rel_tol=_FONT_SIZE_TOLERANCE)
                or _COLUMN_BREAK in line.text
                or (page_number != start_page and (not is_prose or _SENTENCE_END.search(pending[-1].text)))
            ):
                yield Segment(start_page, "\n".join(line.text for line in pending), "cell")
                pending = []
            start_page = start_page if pending else page_number
            pending.append(line)
    yield Segment(start_page, "\n".join(line.text for line in pending), "cell")
