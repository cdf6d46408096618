"""The visible text of HTML, with its source line numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from contextlib import suppress
from html.parser import HTMLParser
from typing import override

from distsim.core.errors import DistsimError
from distsim.io.encodings import UTF8, get_codec
from distsim.text.documents.model import Segment

_BLOCK_TAGS = frozenset({
    "address", "article", "aside", "blockquote", "body", "button", "caption", "center", "dd", "details",
    "dialog", "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2",
    "h3", "h4", "h5", "h6", "header", "hgroup", "hr", "label", "legend", "li", "main", "menu", "nav", "ol",
    "optgroup", "option", "p", "pre", "search", "section", "select", "summary", "table", "tbody", "td",
    "textarea", "tfoot", "th", "thead", "tr", "ul",
})  # fmt: skip
_VOID_TAGS = frozenset({
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track",
    "wbr",
})  # fmt: skip
HIDDEN_TAGS = frozenset({
    "audio", "canvas", "datalist", "iframe", "math", "noembed", "noframes", "noscript", "rp", "rt", "rtc",
    "script", "style", "svg", "template", "title", "video",
})  # fmt: skip
# For each element whose end tag is optional, the start tags that close it.
_CLOSING_START_TAGS: dict[str, Set[str]] = {
    "p": _BLOCK_TAGS - {"button", "label", "select", "textarea"},
    "li": {"li"},
    "option": {"option", "optgroup"},
    "tr": {"tr", "tbody", "tfoot"},
    **dict.fromkeys(("dd", "dt"), frozenset({"dd", "dt"})),
    **dict.fromkeys(("td", "th"), frozenset({"td", "th", "tr", "tbody", "tfoot"})),
    **dict.fromkeys(("rb", "rp", "rt"), frozenset({"rb", "rp", "rt", "rtc"})),
}
_ENCODING_DECLARATION = re.compile(
    rb"""<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?(?:x-)?([\w-]+)""", re.IGNORECASE
)
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_SPACES = re.compile("[ \t\f\r\xa0]+")
_PADDED_LINE_FEED = re.compile(" ?\n ?")


def select_html_encoding(data: bytes, default_encoding: str) -> str:
    """Return the encoding that `data` declares, unless it is valid UTF-8, or else `default_encoding`."""
    if declaration := _ENCODING_DECLARATION.search(data, 0, 8192):
        with suppress(UnicodeDecodeError):
            if not data.decode().isascii():
                return UTF8
        with suppress(DistsimError):
            if not get_codec(encoding := declaration[1].decode()).startswith("utf"):
                return encoding
    return default_encoding


def read_html(
    markup: str,
    first_line: int = 1,
    hidden_tags: Set[str] = HIDDEN_TAGS,
    hidden_classes: Set[str] = frozenset(),
) -> list[Segment]:
    """Return the visible text of `markup`. Each block element or table cell starts a new segment."""
    parser = _VisibleTextParser(first_line, hidden_tags, hidden_classes)
    parser.feed(markup)
    parser.close()
    parser.end_block()
    return parser.segments


class _VisibleTextParser(HTMLParser):
    def __init__(self, first_line: int, hidden_tags: Set[str], hidden_classes: Set[str]) -> None:
        super().__init__(scripting=True)
        self.segments: list[Segment] = []
        self._line_offset = first_line - 1
        self._hidden_tags, self._hidden_classes = hidden_tags, hidden_classes
        self._open_elements: list[tuple[str, bool]] = [("", False)]  # (tag, is hidden)
        self._open_counts = Counter[str]()
        self._runs: list[Segment] = []  # the text between the <br> tags of the current block
        self._run_parts: list[str] = []
        self._run_start_line = self._run_end_line = 0

    @override
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while tag in _CLOSING_START_TAGS.get(self._open_elements[-1][0], ()):
            self._pop_element()
        attributes = {name: value or "" for name, value in attrs}
        is_hidden = self._open_elements[-1][1] or self._hides_content(tag, attributes)
        if tag in _BLOCK_TAGS and not is_hidden:
            self.end_block()
        if tag not in _VOID_TAGS:
            self._open_elements.append((tag, is_hidden))
            self._open_counts[tag] += 1
        elif tag == "br" and not is_hidden and self._run_parts:
            self._end_run()
        elif tag == "br" and not is_hidden:
            self.end_block()

    @override
    def handle_endtag(self, tag: str) -> None:
        while self._open_counts[tag] and self._pop_element() != tag:
            pass
        if tag == "p" and not self._open_elements[-1][1]:  # An unmatched </p> is an empty paragraph.
            self.end_block()

    @override
    def handle_data(self, data: str) -> None:
        if self._open_elements[-1][1]:
            return
        line = self.getpos()[0] + self._line_offset
        if not self._run_parts:
            text = data.lstrip(" \t\n")
            if not text:
                return
            line += data.count("\n", 0, len(data) - len(text))
            data, self._run_start_line, self._run_end_line = text, line, line
        # Line feeds inside tags and hidden elements are kept, so that later line numbers are correct.
        self._run_parts.append("\n" * (line - self._run_end_line) + data)
        self._run_end_line = line + data.count("\n")

    def end_block(self) -> None:
        self._end_run()
        if self._runs:
            self.segments += _merge_runs(self._runs)
            self._runs = []

    def _end_run(self) -> None:
        if self._run_parts:
            text = _PADDED_LINE_FEED.sub("\n", _SPACES.sub(" ", "".join(self._run_parts))).strip(" ").rstrip()
            is_preformatted = self._open_counts["pre"] or self._open_counts["textarea"]
            self._runs.append(
                Segment(self._run_start_line, text, "lines" if is_preformatted else "paragraph")
            )
            self._run_parts = []

    def _pop_element(self) -> str:
        tag, is_hidden = self._open_elements[-1]
        if tag in _BLOCK_TAGS and not is_hidden:
            self.end_block()
        self._open_elements.pop()
        self._open_counts[tag] -= 1
        return tag

    def _hides_content(self, tag: str, attributes: dict[str, str]) -> bool:
        if tag in self._hidden_tags or (tag == "a" and self._open_counts["sup"]):  # a footnote marker
            return True
        # A hidden <html> or <body> is revealed by a script once the page has loaded.
        if not attributes or tag in ("html", "body"):
            return False
        return (
            attributes.get("hidden", "until-found") != "until-found"
            or _HIDING_STYLE.search(attributes.get("style", "")) is not None
            or not self._hidden_classes.isdisjoint(attributes.get("class", "").split())
        )


def _merge_runs(runs: list[Segment]) -> Iterator[Segment]:
    """Join single-line `runs` with line feeds, because a <br> may be a hard wrap, as in plain text."""
    group = [runs[0]]
    for run in runs[1:]:
        step = run.line - group[-1].line
        allowed_steps = (0, 1) if len(group) == 1 else (group[1].line - group[0].line,)
        if step in allowed_steps and "\n" not in run.text and "\n" not in group[-1].text:
            group.append(run)
        else:
            yield _join_runs(group)
            group = [run]
    yield _join_runs(group)


def _join_runs(runs: list[Segment]) -> Segment:
    if len(runs) == 1:
        return runs[0]
    text = "\n".join(run.text for run in runs)
    return Segment(runs[0].line, text, "cell" if runs[0].line == runs[1].line else "lines")
