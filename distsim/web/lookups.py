"""The data of each page. Every function takes the open source first, and runs in a pool or as a job."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from operator import itemgetter
from typing import Any
from urllib.parse import urlencode

from distsim.analysis.sense_graph import render_sense_map
from distsim.analysis.senses import Sense
from distsim.api import Queries
from distsim.core.relations import RELATIONS, Pos
from distsim.engine.result import Result
from distsim.io.destination import Destination
from distsim.io.writers import write_result
from distsim.web.parameters import QueryOptions

_TOP_DIFFERENCE_ROWS = 6
_TOP_SHARED_CONTEXTS = 10
_START_WORD_COUNT = 18

type Record = dict[str, Any]


@dataclass(frozen=True)
class Table:
    """A result of the API, the settings behind it, and the notices that a command would print with it."""

    rows: list[Record]
    settings: Record
    notices: list[str]


_notices: ContextVar[list[str] | None] = ContextVar("notices", default=None)


def _divert_notice(record: logging.LogRecord) -> bool:
    """A logging filter that hands a notice to the lookup of the current thread, if there is one."""
    if (notices := _notices.get()) is not None:
        notices.append(record.getMessage())
    return notices is None


@contextmanager
def _collect_notices() -> Iterator[list[str]]:
    logging.getLogger("distsim").addFilter(_divert_notice)
    notices: list[str] = []
    with _notices.set(notices):
        yield notices


def _read_table(result: Result, notices: list[str]) -> Table:
    cursor = result.engine.execute(f"from {result.table}")
    columns = [column[0] for column in cursor.description]
    rows = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
    return Table(rows, result.metadata.get("settings", {}), notices)


def _fetch_records(queries: Queries, template: str, columns: str, **parameters: Any) -> list[Record]:
    return [
        dict(zip(columns.split(), row, strict=True))
        for row in queries.source.fetch_rows(template, parameters)
    ]


def fetch_table(queries: Queries, method: str, words: tuple[str | None, ...], options: QueryOptions) -> Table:
    with _collect_notices() as notices:
        return _read_table(getattr(queries, method)(*words, **options), notices)


def fetch_csv(queries: Queries, method: str, words: tuple[str | None, ...], options: QueryOptions) -> bytes:
    """Return the bytes that the command writes for `--output FILE.csv`."""
    path = queries.engine.directory / "download.csv"
    with _collect_notices():
        write_result(getattr(queries, method)(*words, **options), Destination.from_options(path, None, []))
    return path.read_bytes()


@dataclass(frozen=True)
class Overview:
    figures: dict[str, int]
    start_words: list[Record]
    measure: str
    has_examples: bool


def fetch_overview(queries: Queries) -> Overview:
    stats = fetch_table(queries, "stats", (), frozendict())
    counts = {row["item"]: row["read"] for row in stats.rows if row["section"] == "corpus"}
    figures = {name: counts[name] for name in ("nouns", "contexts", "triples", "occurrences")}
    if queries.has_examples:
        figures |= _fetch_records(queries, "web/text_counts", "documents sentences")[0]
    start_words = _fetch_records(queries, "web/start_words", "pos word", top=_START_WORD_COUNT)
    return Overview(figures, start_words, stats.settings["measure"], queries.has_examples)


@dataclass(frozen=True)
class Neighbourhood:
    senses: list[Sense]
    sense_map: str
    notices: list[str]


def fetch_neighbourhood(queries: Queries, word: str, pos: Pos | None) -> Neighbourhood:
    with _collect_notices() as notices:
        result = queries.senses(word, pos=pos)
    parameters = {"a": word, "pos": result.metadata["settings"]["pos"]}
    sense_map = render_sense_map(
        result.word_senses, lambda other: f"/compare?{urlencode(parameters | {'b': other})}"
    )
    return Neighbourhood(result.word_senses.senses, sense_map, notices)


@dataclass(frozen=True)
class Sketch:
    word: str
    reading: str | None
    pos: Pos
    counts_by_pos: dict[Pos, int]
    relations: dict[str, list[Record]]
    top: int
    has_examples: bool


def fetch_sketch(queries: Queries, word: str, options: QueryOptions) -> Sketch:
    profile = fetch_table(queries, "profile", (word,), options)
    summary = _fetch_records(queries, "web/word_summary", "pos count reading", word=word)
    return Sketch(
        word=word,
        reading=summary[0]["reading"],
        pos=profile.settings["pos"],
        counts_by_pos={row["pos"]: row["count"] for row in summary},
        relations=_group_by_relation(profile.rows),
        top=profile.settings["top"],
        has_examples=queries.has_examples,
    )


def fetch_sense_map(queries: Queries, word: str, options: QueryOptions) -> str:
    with _collect_notices():
        return render_sense_map(queries.senses(word, **options).word_senses)


def _group_by_relation(rows: list[Record]) -> dict[str, list[Record]]:
    groups: dict[str, list[Record]] = {relation: [] for relation in RELATIONS}
    for row in rows:
        groups.setdefault(row["particle"], []).append(row)
    return {relation: group for relation, group in groups.items() if group}


@dataclass(frozen=True)
class Comparison:
    """In `difference`, each row's `leaning` runs from -1, only with word a, to 1, only with word b."""

    pos: str
    score: Record
    shared_count: int
    shared: list[Record]
    signatures: list[str]
    buckets: list[Record]
    difference: dict[str, list[Record]]
    top: int
    has_more: bool
    notices: list[str]
    has_examples: bool


def fetch_comparison(queries: Queries, word_a: str, word_b: str, options: QueryOptions) -> Comparison:
    """Each relation has up to `top` shared collocates, and half as many of each word alone."""
    top = options.get("top", _TOP_DIFFERENCE_ROWS)
    table = fetch_table(queries, "compare", (word_a, word_b), options | {"top": 30 * top})
    sections: dict[str, list[Record]] = {"shared": [], "only_a": [], "only_b": []}
    for row in table.rows:
        sections.setdefault(row["section"], []).append(row)

    shown: list[Record] = []
    for section, limit in (("only_a", math.ceil(top / 2)), ("shared", top), ("only_b", math.ceil(top / 2))):
        for row in sections[section]:
            row["particle"], _, row["verb"] = row["item"].partition(" ")
            row["leaning"] = _compute_leaning(row)
        shown += [row for group in _group_by_relation(sections[section]).values() for row in group[:limit]]
    shown.sort(key=itemgetter("leaning"))
    return Comparison(
        pos=table.settings["pos"],
        score=sections["score"][0],
        shared_count=len(sections["shared"]),
        shared=sections["shared"][:_TOP_SHARED_CONTEXTS],
        signatures=[row["note"] for row in sections["signature"]],
        buckets=sections["buckets"],
        difference=_group_by_relation(shown),
        top=top,
        has_more=len(shown) < sum("leaning" in row for row in table.rows),
        notices=table.notices,
        has_examples=queries.has_examples,
    )


def _compute_leaning(row: Record) -> float:
    """Return (b - a) / (b + a) for the context's relative frequencies, shrunk for low counts."""
    count: int = row["count_a"] + row["count_b"]
    # The ratio b / a is exp(pmi_b - pmi_a). A word without the context has no PMI.
    pmi_a, pmi_b = (-math.inf if row[name] is None else row[name] for name in ("pmi_a", "pmi_b"))
    return math.tanh((pmi_b - pmi_a) / 2) * count / (count + 2)


def fetch_examples(queries: Queries, word: str, collocate: str | None, options: QueryOptions) -> Table | None:
    """Return None if the source has no sentences."""
    return fetch_table(queries, "examples", (word, collocate), options) if queries.has_examples else None


def fetch_pairs(queries: Queries, options: QueryOptions) -> tuple[Table, Table | None]:
    """Return the best pairs and, if particles are selected, the buckets."""
    buckets = fetch_table(queries, "clusters", (), options) if "particles" in options else None
    return fetch_table(queries, "query", (), options), buckets
