"""Reading gold files: groups of words, rated pairs, and sheets of judged pairs."""

import itertools
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

lazy import pyarrow as pa

from distsim.core.errors import DistsimError
from distsim.engine.runner import Runner
from distsim.evaluation.layout import COLUMNS, Kind, Layout, detect_layout, is_gold_header
from distsim.io.delimited import SAMPLE_LINE_COUNT
from distsim.io.streams import UTF8, get_display_name
from distsim.io.tables import read_table_rows
from distsim.synonyms.sheets import select_cells

JUDGEMENTS = {1: "same meaning", 2: "same category", 3: "hypernym or hyponym", 4: "unrelated"}
JUDGEMENT_LEGEND = ", ".join(f"{number} {label}" for number, label in JUDGEMENTS.items())

_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")

# A group name and a word, or two words and their rating or judgement.
type Entry = tuple[str, str, float | None]


@dataclass(frozen=True)
class Gold:
    name: str
    kind: Kind
    entries: list[Entry]


def read_gold(path: str, encoding: str = UTF8) -> Gold:
    """Read a gold file. Its header determines its kind or, without one, its number of columns."""
    name = get_display_name(path)
    entries: list[Entry] = []
    rows = read_table_rows(path, encoding, is_gold_header)
    sample = list(itertools.islice(rows, SAMPLE_LINE_COUNT))
    layout = detect_layout(sample, name)
    header_line, header = layout.header or (0, [])
    for line, cells in itertools.chain(sample, rows):
        if line <= header_line or cells == header:
            continue
        try:
            entries.append(_parse_entry(cells, layout))
        except ValueError as error:
            advice = f" If this is a title, add the header {', '.join(COLUMNS[layout.kind])} below it."
            raise DistsimError(
                f"{name}, line {line}: {error}.{'' if entries or header else advice}"
            ) from None
    gold = Gold(name, layout.kind, entries)
    _validate_gold(gold, has_header=bool(header))
    return gold


def reject_gold_sources(paths: Iterable[str], encoding: str) -> None:
    """Reject a gold file among the count files, where ratings would parse as (noun, particle, verb)."""
    for path in filter(os.path.isfile, paths):  # A pipe can be read only once.
        try:
            gold = read_gold(path, encoding)
        except DistsimError:  # A count file fails within its first lines.
            continue
        raise DistsimError(f"{gold.name} is a gold file, not counts. Name it directly after --gold.")


def load_golds(runner: Runner, golds: Sequence[Gold]) -> None:
    """Create the tables gold_words and gold_pairs, in which `file_index` is an index into `golds`."""
    rows = [(index, gold.kind, *entry) for index, gold in enumerate(golds) for entry in gold.entries]
    text = pa.string()
    schema = pa.schema({"file_index": pa.int32(), "kind": text, "a": text, "b": text, "value": pa.float64()})
    columns = [[row[index] for row in rows] for index in range(len(schema))]
    runner.engine.connection.register("gold_entries", pa.table(columns, schema=schema))
    runner.run_script("evaluation/load_gold")
    runner.engine.connection.unregister("gold_entries")


def _parse_entry(cells: list[str], layout: Layout) -> Entry:
    columns = COLUMNS[layout.kind]
    # A sheet may have notes in extra cells. In another file they mean that the row was split incorrectly.
    if len(cells) > layout.width and layout.kind != "sheet":
        raise ValueError(f"expected {layout.width} fields, found {len(cells)}")
    fields = select_cells(cells, layout.indexes)
    for column, field in zip(columns, fields, strict=True):
        if not field and column != "judgement":
            raise ValueError(f"the {column} is missing; expected {', '.join(columns)}")
    if layout.kind == "groups":
        return unicodedata.normalize("NFKC", fields[0]), fields[1], None
    value = _parse_number(fields[2])
    if layout.kind == "sheet" and fields[2] and value not in JUDGEMENTS:
        raise ValueError(f"the judgement must be empty or one of {JUDGEMENT_LEGEND}; not {fields[2][:40]!r}")
    if layout.kind == "ratings" and value is None:
        raise ValueError(f"the rating must be a number such as 7.5, not {fields[2][:40]!r}")
    return fields[0], fields[1], value


def _parse_number(field: str) -> float | None:
    """Ratings are small numbers, so a comma is a decimal separator."""
    text = unicodedata.normalize("NFKC", field).replace("−", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _validate_gold(gold: Gold, has_header: bool) -> None:
    """Reject a file that can judge no pair, or whose kind is ambiguous."""
    values = {value for *_, value in gold.entries}
    if not gold.entries:
        problem = "has a header but no rows"
    elif gold.kind == "groups" and len({group for group, *_ in gold.entries}) == len(set(gold.entries)):
        problem = "has no group of two words. Each line is a group name, then one of its words"
    elif gold.kind == "sheet" and values == {None}:
        problem = f"has no judgement yet. Fill that column with {JUDGEMENT_LEGEND}"
    elif gold.kind == "ratings" and not has_header and values <= set(JUDGEMENTS):
        problem = (
            "has only the numbers 1 to 4, which may be ratings or judgements. "
            "Add a header: word_a, word_b, and rating or judgement"
        )
    else:
        return
    raise DistsimError(f"{gold.name} {problem}.")
