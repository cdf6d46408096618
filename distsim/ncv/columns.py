"""Finding the noun, particle, verb and count columns by their names, and checking their order."""

import re
from collections.abc import Mapping, Sequence

from distsim.core.errors import DistsimError
from distsim.core.relations import COLLOCATE_POS
from distsim.core.words import normalize_word
from distsim.io.delimited import Row
from distsim.ncv.fields import COLUMN_NAMES, COLUMNS, WORD_COLUMNS

VERB_ENDING = re.compile(r"\w+[うくぐすつぬぶむる]")

# The names that pandas gives to an index.
_UNNAMED = re.compile(r"|Unnamed: \d+|__index_level_\d+__")
# The names that dplyr's count() and pandas' size() give to the last column.
_APPENDED_COUNT_NAMES = ("n", "0", "size")


def is_header(cells: Sequence[str]) -> bool:
    return len(cells) >= len(WORD_COLUMNS) and set(WORD_COLUMNS) <= set(
        map(COLUMN_NAMES.get_column, set(cells))
    )


def locate_columns(names: Sequence[str], location: str) -> dict[str, int]:
    """Return the index of each column, or nothing if `names` lacks the noun, the particle or the verb."""
    if not is_header(names):
        return {}
    names = list(map(normalize_word, names))
    positions = {}
    for column in COLUMNS:
        indexes = [index for index, name in enumerate(names) if COLUMN_NAMES.get_column(name) == column]
        # A single letter yields to a full name, and the first of two letters is taken.
        full_name_indexes = [index for index in indexes if not re.fullmatch("[A-Za-z]", names[index])]
        if len(full_name_indexes) > 1:
            raise DistsimError(
                f"{location}: the header names the {column} twice. Keep one of each: {', '.join(names)}"
            )
        if indexes:
            positions[column] = (full_name_indexes or indexes)[0]
    unknown = [
        i for i, name in enumerate(names) if i not in positions.values() and not _UNNAMED.fullmatch(name)
    ]
    if unknown and "count" not in positions:
        is_abbreviated = names[positions["particle"]] in "Pp"
        if unknown != [len(names) - 1] or not (is_abbreviated or names[-1] in _APPENDED_COUNT_NAMES):
            raise DistsimError(
                f"{location}: unknown column {names[unknown[0]]!r}. "
                "If it holds the counts, name it count or 頻度."
            )
        positions["count"] = unknown[0]
    return positions


def locate_unnamed_columns(names: Sequence[str], rows: Sequence[Row], table_name: str) -> dict[str, int]:
    """Take the columns of a table with unknown `names` in the standard order. `rows` are its first rows."""
    indexes = [index for index, name in enumerate(names) if not _UNNAMED.fullmatch(name)]
    positions = dict(zip(COLUMNS, indexes, strict=False))
    if len(indexes) not in (len(WORD_COLUMNS), len(COLUMNS)) or find_misplaced_name(names, positions):
        raise DistsimError(
            f"{table_name} is not an NCV table: it needs the columns {', '.join(COLUMNS)}, "
            f"and has {', '.join(names)}."
        )
    check_word_order(rows, positions, f"{table_name}, row")
    return positions


def find_misplaced_name(names: Sequence[str], positions: Mapping[str, int]) -> str | None:
    """Return a known column name that is at the position of a different column."""
    for column, index in positions.items():
        name = names[index] if index < len(names) else ""
        if COLUMN_NAMES.get_column(name) not in (None, column) and (column, name.lower()) != ("count", "n"):
            return name
    return None


def check_word_order(rows: Sequence[Row], positions: Mapping[str, int], location: str) -> None:
    """Refuse rows in which most words before the particle end like verbs, and most words after it do not."""
    noun, particle, verb = (positions[column] for column in WORD_COLUMNS)
    rows = [row for row in rows if len(row.cells) > verb and COLLOCATE_POS.get(row.cells[particle]) == "verb"]
    verb_first_rows = [row for row in rows if VERB_ENDING.fullmatch(row.cells[noun])]
    if (
        2 * len(verb_first_rows)
        > len(rows)
        > 2 * sum(bool(VERB_ENDING.fullmatch(row.cells[verb])) for row in rows)
    ):
        line_number, cells = verb_first_rows[0]
        raise DistsimError(
            f"{location} {line_number}: the first column holds verbs, such as {cells[noun]}, but the column "
            "order must be noun, particle, verb, count. Reorder the columns, or name them in a header."
        )
