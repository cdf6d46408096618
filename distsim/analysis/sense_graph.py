"""The sense map: a word's neighbourhood as SVG, with one sector and one colour per sense."""

import itertools
import math
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from distsim.analysis.senses import Sense, SimilarityGraph, WordSenses
from distsim.core.errors import escape_controls

_LABEL_COUNT = 36
_MIN_LABELS_PER_SENSE = 3
_MAX_LABEL_LENGTH = 14
_LEGEND_CONTEXT_COUNT = 3
_HEADWORD_FONT_SIZE = 26
_MIN_FONT_SIZE, _MAX_FONT_SIZE = 14, 19
_LEGEND_FONT_SIZE = 14
_LEGEND_LINE_HEIGHT = 24
_INNER_RADIUS, _OUTER_RADIUS = 70, 185
_ASPECT_RATIO = 1.25
_LABEL_GAP = 9
_MARGIN = 12
# The empty angle between two senses, in units of one label's angle.
_SECTOR_GAP = 2.5

# Stroke and fill per sense. The hues are Okabe and Ito's, which stay distinct under colour-vision deficiency.
_COLOURS = [
    ("#0072b2", "#dfeef8"),
    ("#d55e00", "#fce8d8"),
    ("#009e73", "#d9f3ea"),
    ("#b8568d", "#f8e3ee"),
    ("#a98600", "#faf2c8"),
    ("#6b6b6b", "#e9e9e9"),
]


@dataclass
class _Label:
    """A word in a box whose centre is (x, y)."""

    word: str
    font_size: float
    x: float = 0.0
    y: float = 0.0

    def __post_init__(self) -> None:
        self.text = _shorten_text(self.word)
        self.width = (_estimate_width(self.text) + 1.1) * self.font_size
        self.height = 1.7 * self.font_size

    def overlaps(self, other: _Label) -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2 + _LABEL_GAP
            and abs(self.y - other.y) < (self.height + other.height) / 2 + _LABEL_GAP
        )


def _shorten_text(text: str) -> str:
    text = escape_controls(text).translate({0xFFFE: "\ufffd", 0xFFFF: "\ufffd"})  # XML cannot hold these.
    return text if len(text) <= _MAX_LABEL_LENGTH else text[: _MAX_LABEL_LENGTH - 1] + "…"


def _estimate_width(text: str) -> float:
    """Return an upper estimate of the width of `text` in em, for any sans-serif font."""
    return sum(
        1.0
        if unicodedata.east_asian_width(c) not in ("Na", "H") or c in "MWmw@%"
        else 0.8
        if c.isupper()
        else 0.64
        for c in text
    )


def render_sense_map(word_senses: WordSenses, get_url: Callable[[str], str] | None = None) -> str:
    """Return the SVG document. With `get_url`, each neighbour links to `get_url(neighbour)`."""
    headword = _Label(word_senses.word, _HEADWORD_FONT_SIZE)
    shown = list(zip(word_senses.senses, _select_words(word_senses.senses), strict=True))
    by_score = sorted(
        (neighbour for sense, words in shown for neighbour in sense.neighbours[: len(words)]),
        key=lambda neighbour: -neighbour.score,
    )
    # 0 for the best neighbour and 1 for the worst. Ranks spread the labels evenly under any measure.
    distances = {
        neighbour.word: index / max(1, len(by_score) - 1) for index, neighbour in enumerate(by_score)
    }
    sector_gap = _SECTOR_GAP if len(shown) > 1 else 0
    angle_step = math.tau / max(1, len(by_score) + sector_gap * len(shown))

    trees = [_build_spanning_tree(words, word_senses.graph) for _, words in shown]
    angles: dict[str, float] = {}
    for sense_index, parents in enumerate(trees):
        for word in _traverse_tree(parents):
            # The largest sense is centred on the left.
            angles[word] = math.pi + (len(angles) + sense_index * sector_gap - len(trees[0]) / 2) * angle_step

    labels: dict[str | None, _Label] = {None: headword}
    for word, distance in distances.items():
        label = _Label(word, round(_MAX_FONT_SIZE - (_MAX_FONT_SIZE - _MIN_FONT_SIZE) * distance**0.5))
        radius = _INNER_RADIUS + (_OUTER_RADIUS - _INNER_RADIUS) * distance**0.7
        for label.x, label.y in _generate_positions(radius, angles[word]):
            if not any(map(label.overlaps, labels.values())):
                break
        labels[word] = label

    sectors = [
        {
            "number": sense.number,
            "colours": colours,
            "links": [(labels[word], labels[parent]) for word, parent in parents.items()],
            "legend": "、".join(
                _shorten_text(context.phrase) for context in sense.contexts[:_LEGEND_CONTEXT_COUNT]
            ),
        }
        for sense, parents, colours in zip(word_senses.senses, trees, _COLOURS, strict=False)
    ]
    left = min(label.x - label.width / 2 for label in labels.values())
    top = min(label.y - label.height / 2 for label in labels.values())
    right = max(
        *(label.x + label.width / 2 for label in labels.values()),
        *(left + (_estimate_width(str(sector["legend"])) + 3) * _LEGEND_FONT_SIZE for sector in sectors),
        0,
    )
    legend_top = max(label.y + label.height / 2 for label in labels.values()) + _LEGEND_LINE_HEIGHT
    return _load_template().render(
        headword=headword,
        sectors=sectors,
        get_url=get_url,
        left=left,
        top=top,
        width=right - left,
        height=legend_top + (len(sectors) - 0.5) * _LEGEND_LINE_HEIGHT - top,
        margin=_MARGIN,
        legend_top=legend_top,
        legend_font_size=_LEGEND_FONT_SIZE,
        legend_line_height=_LEGEND_LINE_HEIGHT,
    )


def _select_words(senses: list[Sense]) -> list[list[str]]:
    """Return the best words of each sense. A sense's share of the labels grows with the root of its size."""
    shares = [len(sense.neighbours) ** 0.5 for sense in senses]
    counts = [max(_MIN_LABELS_PER_SENSE, round(_LABEL_COUNT * share / sum(shares))) for share in shares]
    return [
        [neighbour.word for neighbour in sense.neighbours[:count]]
        for sense, count in zip(senses, counts, strict=True)
    ]


def _build_spanning_tree(words: list[str], graph: SimilarityGraph) -> dict[str, str | None]:
    """Return each word's parent: the most similar better word, or None (the headword) for the best."""
    return {
        word: max(words[:index], key=lambda other: graph[word].get(other, 0.0), default=None)
        for index, word in enumerate(words)
    }


def _traverse_tree(parents: dict[str, str | None], root: str | None = None) -> Iterator[str]:
    """Yield the words with each parent amid its subtrees, so that related words get adjacent angles."""
    children = [word for word, parent in parents.items() if parent == root]
    for child in reversed(children[::2]):
        yield from _traverse_tree(parents, child)
    if root is not None:
        yield root
    for child in children[1::2]:
        yield from _traverse_tree(parents, child)


def _generate_positions(radius: float, angle: float) -> Iterator[tuple[float, float]]:
    """Yield the point at these polar coordinates, and then the points of a spiral around it."""
    x, y = _ASPECT_RATIO * radius * math.cos(angle), radius * math.sin(angle)
    for step in itertools.count():
        offset, direction = 7 * step**0.5, angle + 2.4 * step  # 2.4 is the golden angle.
        yield round(x + offset * math.cos(direction)), round(y + offset * math.sin(direction))


@cache
def _load_template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: f"{round(value, 1):g}" if isinstance(value, float) else value,
    )
    return environment.from_string(Path(__file__).with_name("sense_map.svg.jinja").read_text())
