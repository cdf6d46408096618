"""The prose of Markdown: CommonMark with tables, footnotes, admonitions, maths and front matter."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from distsim.text.documents.html import HIDDEN_TAGS, read_html
from distsim.text.documents.model import Segment

_HIDDEN_TAGS = HIDDEN_TAGS | {"pre"}
# Site generator syntax that the parser lacks: TOML front matter, `:::note` fences, and template tags.
_EXTENSION_BLOCK = re.compile(r"\A\+\+\+\n(?s:.*?)\n\+\+\+$|^ *+:{3,}.*", re.MULTILINE)
_TEMPLATE_TAG = re.compile(r"\{\{[^{}]*+\}\}|\{%[^{}]*%\}")
# CommonMark does not recognise the emphasis in **「設定」**を or _設定_を, because it expects spaces.
_EMPHASIS_MARKER = re.compile(r"(?<=[^\0-\x7f])(?:[*_]{1,3}|~~)|(?:[*_]{1,3}|~~)(?=[^\0-\x7f])|\*\*")


def read_markdown(text: str) -> Iterator[Segment]:
    """Yield a segment for each paragraph, heading, list item and table cell of `text`."""
    text = _EXTENSION_BLOCK.sub(lambda match: "\n" * match[0].count("\n"), text)
    for token in _create_parser().parse(text):
        if token.map and token.type in ("inline", "html_block"):
            markup = "".join(map(_render_inline_token, token.children)) if token.children else token.content
            yield from read_html(markup, token.map[0] + 1, _HIDDEN_TAGS)


@cache
def _create_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"alerts": True, "tasklists": True, "maxNesting": 100})
    parser.enable(["table", "strikethrough"]).use(front_matter_plugin).use(admon_plugin)
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    return parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)


def _render_inline_token(token: Token) -> str:
    """Return the HTML of a token's text. Emphasis, link targets, images and footnote markers have none."""
    match token.type:
        case "text":
            return escape(_EMPHASIS_MARKER.sub("", _TEMPLATE_TAG.sub("", token.content)))
        case "code_inline":
            return escape(token.content)
        case "html_inline":
            return token.content
        case "softbreak":
            return "\n"
        case "hardbreak":
            return "<br>\n"
    return ""
