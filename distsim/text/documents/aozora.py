"""Aozora Bunko's text format: the header, legend and colophon of a work, and its inline markup."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

lazy from distsim.text.tokenizer import load_dictionary

# The header, the colophon and the notes of a work's XHTML edition.
HTML_METADATA_CLASSES = frozenset({"metadata", "notes", "bibliographical_information", "notation_notes"})

_MAX_HEADER_LINES = 15
_MAX_LEGEND_LINES = 100
_MAX_LEGEND_LINE_LENGTH = 2000
_MAX_NOTE_DEPTH = 3
_MAX_REPEAT_LENGTH = 5

_FENCE = re.compile(r"\s*-{5,}\s*")
_LEGEND_ENTRY = re.compile("記号について|表記について|^（例）|^(?:《》|［＃］|｜|／＼)：")
_COLOPHON_START = re.compile(
    r"\s*(?:(?:翻訳の|初出・)?[底定]本(?:[・の][^\s。、：:]{1,6})?\s?[：:]|底本「|［＃本文終わり］)"
)
_COLOPHON_END = re.compile("このファイルは.{0,40}(?:インターネットの?図書館|青空文庫)")

_RUBY = re.compile("《[^《》\n]*》")
_NOTE = re.compile("(※?)［＃([^［］\n]*)］")
_JIS_CODE = re.compile(r"(?:、|水準)([12])-(\d\d?)-(\d\d?)(?:、|$)")
_UNICODE_CODE = re.compile(r"U\+(?![Dd][89A-Fa-f]..\b|00[01].\b)([0-9A-Fa-f]{4,5})\b")
_REPEAT_MARK = re.compile('／([″゛"]?)＼|(?:〳|(〴))〵')
_REPEATABLE_SUFFIX = re.compile("[ぁ-ゖァ-ヺー々㐀-鿿]*$")
# What a mark repeats if the dictionary lacks the word: a katakana word, ぽつり, or the last two morae.
_DEFAULT_REPEAT = re.compile("[ァ-ヺー]{2,}$|[ぁ-ん]{2}り$|(?:.[ゃゅょ]?){1,2}$")


def blank_metadata_lines(lines: Iterable[str]) -> Iterator[str]:
    """Yield `lines` with the header, legend and colophon of each work blanked, so line numbers are kept.

    `lines` may hold several concatenated works.
    """
    remaining = iter(lines)
    for first_line in remaining:
        work = _take_work(chain([first_line], remaining))
        opening = list(_take_opening(work))
        body_start = _find_legend_end(opening) or _find_header_end(opening)
        yield from "\n" * body_start
        in_colophon = False
        for line in chain(opening[body_start:], work):
            in_colophon = in_colophon or bool(_COLOPHON_START.match(line) or _COLOPHON_END.match(line))
            yield "\n" if in_colophon else line


def _take_work(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        yield line
        if _COLOPHON_END.match(line):
            return


def _take_opening(lines: Iterator[str]) -> Iterator[str]:
    """Yield the lines that may be a header and a legend, up to the first that is too long for either."""
    for line in islice(lines, _MAX_HEADER_LINES + _MAX_LEGEND_LINES):
        yield line
        if len(line) > _MAX_LEGEND_LINE_LENGTH:
            return


def _find_legend_end(lines: list[str]) -> int:
    """Return the index after the fenced legend that follows the header, or 0 if there is none."""
    match [index for index, line in enumerate(lines) if _FENCE.fullmatch(line)]:
        case [start, end, *_] if start <= _MAX_HEADER_LINES and any(
            map(_LEGEND_ENTRY.search, lines[start:end])
        ):
            return end + 1
    return 0


def _find_header_end(lines: list[str]) -> int:
    """Return the index after the title and author lines, or 0 if `lines` start with prose."""
    header: list[str] = []
    for index, line in enumerate(lines[: _MAX_HEADER_LINES + 1]):
        if line.strip() and not _FENCE.fullmatch(line):
            header.append(line.rstrip())
        elif header:
            # A title may end in 。. The author's name does not, and no header line is indented.
            is_prose = header[-1].endswith(("。", "．", "」", "！", "？")) or any(
                text.startswith("　") and text.endswith("。") for text in header
            )
            return 0 if is_prose else index
    return 0


def strip_markup(text: str) -> str:
    """Remove ruby and notes from `text`, decode gaiji notes, and expand repeat marks."""
    text = _RUBY.sub("", text).replace("｜", "")  # first, because a gaiji note may decode to 《 or ｜
    for _ in range(_MAX_NOTE_DEPTH):
        text = _NOTE.sub(_decode_note, text) if "［＃" in text else text
    return _REPEAT_MARK.sub(_expand_repeat_mark, text)


def _decode_note(note: re.Match[str]) -> str:
    """Return the character of a gaiji note, 〓 if it has no character code, and "" for any other note."""
    if not note[1]:
        return ""
    if code := _UNICODE_CODE.search(note[2]):
        return chr(int(code[1], 16))
    if (code := _JIS_CODE.search(note[2])) and max(int(code[2]), int(code[3])) <= 94:
        plane = b"\x8f" if code[1] == "2" else b""
        return (plane + bytes([0xA0 + int(code[2]), 0xA0 + int(code[3])])).decode("euc_jis_2004", "ignore")
    return "〓"


def _expand_repeat_mark(mark: re.Match[str]) -> str:
    preceding_text = mark.string[max(0, mark.start() - _MAX_REPEAT_LENGTH) : mark.start()]
    suffix = _REPEATABLE_SUFFIX.findall(preceding_text)[0]
    return _find_repetition(suffix, is_voiced=bool(mark[1] or mark[2])) if suffix else ""


@lru_cache(maxsize=10_000)
def _find_repetition(text: str, is_voiced: bool) -> str:
    """Return what a repeat mark after `text` stands for: the longest suffix that doubles to a known word."""
    for start in range(len(text)):
        suffix = text[start:]
        repetition = "々" if len(suffix) == 1 else _voice_first_kana(suffix) if is_voiced else suffix
        if len(load_dictionary().lookup(suffix + repetition)):
            return repetition
    suffix = _DEFAULT_REPEAT.findall(text)[0]
    return _voice_first_kana(suffix) if is_voiced else suffix


def _voice_first_kana(text: str) -> str:
    return unicodedata.normalize("NFC", text[0] + "\u3099")[0] + text[1:]
