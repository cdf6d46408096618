"""Detecting the kind of a gold file and the positions of its columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from distsim.core.errors import DistsimError
from distsim.core.relations import RELATIONS
from distsim.io.delimited import Row
from distsim.io.tables import ColumnNames
from distsim.synonyms.sheets import PAIR_COLUMN_ALIASES, locate_columns

Kind = Literal["groups", "ratings", "sheet"]

# A sheet also has a score column, so it is matched before ratings.
COLUMNS: dict[Kind, tuple[str, ...]] = {
    "sheet": ("word_a", "word_b", "judgement"),
    "ratings": ("word_a", "word_b", "rating"),
    "groups": ("group", "word"),
}
_COLUMN_NAMES = ColumnNames(
    {
        **PAIR_COLUMN_ALIASES,
        "group": "group groupid id synset グループ グループid グループ番号",
        "word": "word noun lemma 単語 語 名詞 見出し 見出し語",
        "rating": "rating similarity mean score 類似度 評定 評定値",
        "judgement": "judgement judgment 判定",
        "shared": "shared",
    }
)
# Without a header, the number of columns determines the kind and the column indexes.
_LAYOUTS_BY_WIDTH: dict[int, tuple[Kind, tuple[int, ...]]] = {
    2: ("groups", (0, 1)),
    3: ("ratings", (0, 1, 2)),
    6: ("sheet", (1, 2, 5)),
}


@dataclass(frozen=True)
class Layout:
    kind: Kind
    indexes: tuple[int, ...]  # The index of each of COLUMNS[kind].
    width: int
    header: Row | None = None


def is_gold_header(cells: list[str]) -> bool:
    return _match_kind(cells) is not None


def detect_layout(sample: Sequence[Row], name: str) -> Layout:
    """Return the layout of the file `name`, whose first rows are `sample`."""
    if not sample:
        raise DistsimError(f"{name} is empty. A gold file holds groups, ratings or a filled-in sheet.")
    if 2 * sum(any(cell in RELATIONS for cell in cells[1:-1]) for _, cells in sample) >= len(sample):
        raise DistsimError(f"{name} holds counts, not gold data. Name the counts before --gold.")
    for row in sample:
        if kind := _match_kind(row.cells):
            if kind == "ratings" and "shared" in map(_COLUMN_NAMES.get_column, row.cells):
                raise DistsimError(
                    f"{name}, line {row.line}: these are distsim's own scores. Add a column named judgement."
                )
            return Layout(kind, locate_columns(row, _COLUMN_NAMES, COLUMNS[kind], name), len(row.cells), row)
    return _infer_headerless_layout(sample, name)


def _match_kind(cells: list[str]) -> Kind | None:
    columns = set(map(_COLUMN_NAMES.get_column, cells))
    return next((kind for kind, required in COLUMNS.items() if columns.issuperset(required)), None)


def _infer_headerless_layout(sample: Sequence[Row], name: str) -> Layout:
    widths = Counter(len(cells) for _, cells in sample)
    width = widths.most_common(1)[0][0]
    if width == 5 and widths[6]:  # A sheet in which most judgements are empty.
        width = 6
    if width not in _LAYOUTS_BY_WIDTH or all(map(_COLUMN_NAMES.get_column, sample[0].cells)):
        headers = " or ".join(f"({', '.join(columns)})" for columns in reversed(COLUMNS.values()))
        raise DistsimError(
            f"{name}, line {sample[0].line}: these are not the columns of a gold file. "
            f"Add a header that names {headers}."
        )
    return Layout(*_LAYOUTS_BY_WIDTH[width], width)
