"""The options and the results of the document readers."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from distsim.core.errors import DistsimError


class InputFormat(StrEnum):
    """The values of `--input-format`."""

    TEXT = auto()
    HTML = auto()
    MARKDOWN = auto()
    CSV = auto()
    TSV = auto()
    XLSX = auto()
    JSON = auto()
    JSONL = auto()
    PARQUET = auto()
    ZIP = auto()
    PDF = auto()


@dataclass(frozen=True)
class ReaderOptions:
    """The command options that control how documents are read."""

    encoding: str = "utf-8"
    input_format: InputFormat | None = None
    column: str | None = None
    aozora: bool = False
    conllu: bool = False

    def __post_init__(self) -> None:
        if self.aozora and self.conllu:
            raise DistsimError(
                "--aozora rewrites plain text, and --conllu reads parsed text. Omit one of them."
            )


class Segment(NamedTuple):
    """A span of text that starts on source line `line`. No triple spans two segments.

    `kind` defines the meaning of a line feed in `text`:
    - "lines": it advances the line number, and may be either a hard wrap or a paragraph break.
    - "paragraph": it advances the line number, and is always a hard wrap.
    - "cell": as for "lines", but the line number (a row or a PDF page) does not advance.
    """

    line: int
    text: str
    kind: Literal["lines", "paragraph", "cell"] = "lines"


class Block(NamedTuple):
    """Consecutive segments of the document `source`: the unit of work of a worker process."""

    source: str
    segments: list[Segment]

    @property
    def character_count(self) -> int:
        return sum(len(segment.text) for segment in self.segments)


class Document(NamedTuple):
    """A file, an archive member or a worksheet. `path` is the input file that contains it, as given."""

    source: str
    blocks: Iterator[Block]
    path: str
