"""The Python API. The commands and the web pages run the same queries, so their rows are the same."""

import dataclasses
import functools
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Concatenate, Self, Unpack

lazy import pyarrow as pa

from distsim.analysis import lookups
from distsim.analysis.headwords import find_pos, select_pos
from distsim.analysis.ranking import rank_all_words
from distsim.analysis.tables import TableQueries
from distsim.core.errors import DistsimError, log_notice, require_extra
from distsim.core.relations import Pos
from distsim.core.settings import Options, Settings, validate_words
from distsim.core.words import validate_word
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.errors import translate_errors
from distsim.engine.result import RESULT_TABLE, Result
from distsim.engine.runner import Runner
from distsim.io.paths import expand_paths
from distsim.io.probe import is_database
from distsim.io.streams import UTF8
from distsim.storage import database
lazy from distsim.analysis.examples import find_examples
lazy from distsim.analysis.macros import compile_macros
lazy from distsim.analysis.senses import SensesResult, find_senses
lazy from distsim.analysis.weighted.saved import prepare_neighbours, prepare_vectors
lazy from distsim.brackets.clean import Cleaner
lazy from distsim.ncv.loader import load_counts
lazy from distsim.ncv.sources import resolve_sources
lazy from distsim.storage.build import build_database
lazy from distsim.storage.ingest import ingest_files
lazy from distsim.storage.writer import Hooks, check_can_save, save_thesaurus
lazy from distsim.synonyms.candidates import list_candidates, prepare_candidate_query
lazy from distsim.synonyms.decisions import read_decisions, record_sheet
lazy from distsim.synonyms.exports import export_synonyms
lazy from distsim.synonyms.formats import SynonymFormat
lazy from distsim.text.documents import InputFormat, ReaderOptions
lazy from distsim.text.pipeline import ExtractionOptions

type AnyPath = str | os.PathLike[str]
type CountsInput = AnyPath | Any  # A path, or a pandas, Polars or Arrow table.


class Queries(TableQueries[DuckDBEngine]):
    """Every query on an open source, for one thread at a time. Each Result is valid until the next query."""

    def __init__(
        self,
        *files: CountsInput,
        db: AnyPath | None = None,
        writable: bool = False,
        encoding: str = UTF8,
        skip_bad_lines: bool = False,
        threads: int | None = None,
        memory_limit: str | None = None,
    ) -> None:
        if bool(files) == (db is not None):
            raise DistsimError("Name one source: count files, or a database.")
        if len(files) == 1 and isinstance(files[0], str | os.PathLike) and is_database(files[0]):
            db = files[0]
        self._writable = writable and db is not None
        self.database: database.Database | None = None
        self.engine = DuckDBEngine(threads, memory_limit)
        try:
            if db is None:
                source, _ = load_counts(Runner(self.engine), resolve_sources(files, encoding), skip_bad_lines)
            else:
                self.database = database.open_database(
                    Runner(self.engine), _validate_path(db, "db"), writable
                )
                source = self.database.runner
        except BaseException:
            self.close()
            raise
        super().__init__(source, rank_all_words, select_pos)
        self.has_examples = bool(self.database and self.database.has_examples)
        if self.database:
            self.default_measure = self.database.default_measure

    def prepare_lookup(
        self, options: Options, word: str, other: str | None = None
    ) -> tuple[Runner, Settings]:
        """`prepare_query` for the part of speech of the words, which must be known and normalized."""
        return self.prepare_query(options | {"pos": self._find_pos(options, word, other)})

    def _find_pos(self, options: Options, word: str, other: str | None = None) -> Pos:
        pos = Settings.from_options(pos=options["pos"]).pos if options.get("pos") is not None else None
        return find_pos(self.source, word, other, pos)

    def thesaurus(
        self, *, min_score: float | None = None, save: bool = False, **options: Unpack[Options]
    ) -> Result:
        """Every headword's neighbours: word, rank, neighbour, score, shared. `save` also stores them."""
        if not save:
            return super().thesaurus(min_score=min_score, **options)
        if not (self._writable and self.database):
            raise DistsimError(
                "save=True requires a writable database: distsim.open(db=PATH, writable=True)."
            )
        check_can_save(self.database)
        result = super().thesaurus(min_score=min_score, **options)
        write_vectors = prepare_vectors(*self.prepare_query(options))
        save_thesaurus(
            self.database, result.table, result.metadata["settings"], _create_hooks(), write_vectors
        )
        row_count = self.engine.fetch_scalar(f"select count(*) from {result.table}")
        log_notice(f"Saved {row_count:,} rows as the table neighbours.")
        return result

    def similar(self, word: str, **options: Unpack[Options]) -> Result:
        """One word's neighbours, with the columns of `thesaurus`."""
        word = validate_word(word)
        runner, settings = self.prepare_lookup(options, word)
        lookups.find_similar(runner, settings, word, RESULT_TABLE)
        return self._create_result("similar", settings)

    def compare(self, word: str, other: str, **options: Unpack[Options]) -> Result:
        """A pair's score with its formula, its signatures, and its shared and most distinctive contexts."""
        word, other = validate_word(word), validate_word(other, "other")
        runner, settings = self.prepare_lookup(options, word, other)
        lookups.compare_words(runner, settings, word, other, RESULT_TABLE)
        return self._create_result("compare", settings)

    def profile(self, word: str, **options: Unpack[Options]) -> Result:
        """A word's strongest collocates in each relation: particle, verb, count, pmi, log_dice."""
        word = validate_word(word)
        pos = self._find_pos(options, word)
        runner, settings = self.prepare_query(options | {"pos": "noun"})
        settings = dataclasses.replace(settings, pos=pos)
        lookups.profile_word(runner, settings, word, RESULT_TABLE)
        return self._create_result("profile", settings)

    def senses(self, word: str, **options: Unpack[Options]) -> SensesResult:
        """Neighbours by sense: sense, rank, neighbour, score, shared, sense_size, contexts, example."""
        word = validate_word(word)
        runner, settings = self.prepare_lookup(options, word)
        word_senses = find_senses(runner, settings, word, RESULT_TABLE)
        return SensesResult(**vars(self._create_result("senses", settings)), word_senses=word_senses)

    def examples(
        self, word: str, collocate: str | None = None, *, relation: str | None = None, top: int | None = None
    ) -> Result:
        """The best sentences for a word: source, line, sentence, word, relation, collocate."""
        top = Settings.from_options(top=top).top
        find_examples(self.source, RESULT_TABLE, word, collocate, relation, top)
        return Result(self.engine, RESULT_TABLE, {"kind": "examples", "settings": {"top": top}})

    def clusters(self, **options: Unpack[Options]) -> Result:
        """The buckets: signature, nouns, examples."""
        return self._list_rows("clusters", "lookup/clusters", *self.prepare_query(options))

    def stats(self, **options: Unpack[Options]) -> Result:
        """What was read, kept and dropped: section, item, read, kept, dropped, share."""
        return self._list_rows("stats", "lookup/stats", *self.prepare_query(options))

    def review_list(self, *, decisions: AnyPath | None = None, **options: Unpack[Options]) -> Result:
        """The likeliest synonyms not in `decisions`: rank, word_a, word_b, confidence, evidence, decision."""
        decided_pairs = () if decisions is None else read_decisions(_validate_path(decisions, "decisions"))
        runner, settings = prepare_candidate_query(self, options)
        list_candidates(runner, settings, decided_pairs, RESULT_TABLE)
        return self._create_result("review", settings)

    def export_synonyms(
        self,
        format: SynonymFormat,
        *,
        decisions: AnyPath | None = None,
        min_score: float | None = None,
        previous_export: AnyPath | None = None,
        **options: Unpack[Options],
    ) -> str:
        """The text of a synonym file. Sudachi groups keep their numbers in the file `previous_export`."""
        return export_synonyms(self, format, decisions, min_score, previous_export, options)

    def close(self) -> None:
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _delegate_query[**P, R, T](
    query: Callable[Concatenate[Queries, P], R], convert: Callable[[R], T]
) -> Callable[Concatenate[Corpus, P], T]:
    @functools.wraps(query, assigned=("__name__", "__doc__"))
    def run_query(corpus: Corpus, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if corpus._queries.engine.closed:
            raise DistsimError("This corpus is closed. Open it again with distsim.open.")
        with translate_errors():
            return convert(query(corpus._queries, *args, **kwargs))

    return run_query


def _return_arrow[**P](
    query: Callable[Concatenate[Queries, P], Result],
) -> Callable[Concatenate[Corpus, P], pa.Table]:
    return _delegate_query(query, Result.to_arrow)


class Corpus:
    """An open source whose queries return Arrow tables. Use it from one thread at a time, and close it."""

    def __init__(self, queries: Queries) -> None:
        self._queries = queries

    query = _return_arrow(Queries.query)
    thesaurus = _return_arrow(Queries.thesaurus)
    similar = _return_arrow(Queries.similar)
    compare = _return_arrow(Queries.compare)
    profile = _return_arrow(Queries.profile)
    senses = _return_arrow(Queries.senses)
    examples = _return_arrow(Queries.examples)
    clusters = _return_arrow(Queries.clusters)
    stats = _return_arrow(Queries.stats)
    signatures = _return_arrow(Queries.signatures)
    counts = _return_arrow(Queries.counts)
    associations = _return_arrow(Queries.associations)
    review_list = _return_arrow(Queries.review_list)
    export_synonyms = _delegate_query(Queries.export_synonyms, str)

    def close(self) -> None:
        self._queries.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@translate_errors()
def open(
    *files: CountsInput,
    db: AnyPath | None = None,
    writable: bool = False,
    encoding: str = UTF8,
    skip_bad_lines: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> Corpus:
    """Open count files (`distsim.SAMPLE` is the bundled one), data frames, or a database."""
    return Corpus(
        Queries(
            *files,
            db=db,
            writable=writable,
            encoding=encoding,
            skip_bad_lines=skip_bad_lines,
            threads=threads,
            memory_limit=memory_limit,
        )
    )


@translate_errors()
def ingest(
    *files: CountsInput,
    db: AnyPath = database.DEFAULT_PATH,
    replace: bool = False,
    again: bool = False,
    encoding: str = UTF8,
    skip_bad_lines: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> int:
    """Add count files to the database `db`, all or none. Return the number of rows added."""
    if not files:
        raise DistsimError("Nothing to ingest. Name one or more count files, or pipe counts in.")
    with DuckDBEngine(threads, memory_limit) as engine:
        return ingest_files(
            Runner(engine),
            files,
            _validate_path(db, "db"),
            _create_hooks(),
            replace=replace,
            again=again,
            encoding=encoding,
            skip_bad_lines=skip_bad_lines,
        )


@translate_errors()
def build(
    *files: AnyPath,
    db: AnyPath = database.DEFAULT_PATH,
    replace: bool = False,
    examples: bool | None = None,
    terms: Collection[str] | None = None,
    stop_words: Collection[str] | None = None,
    normalize: bool = False,
    line_per_sentence: bool = False,
    encoding: str = UTF8,
    input_format: str | None = None,
    column: str | None = None,
    aozora: bool = False,
    brackets: bool = False,
    conllu: bool = False,
    threads: int | None = None,
    memory_limit: str | None = None,
) -> int:
    """Add documents to the database `db`, all or none. Return the number of new and changed documents."""
    if not files:
        raise DistsimError("Nothing to build from. Name one or more documents or directories.")
    if input_format not in (None, *InputFormat):
        raise DistsimError(f"input_format must be one of {', '.join(InputFormat)}, not {input_format!r}.")
    reader_format = InputFormat(input_format) if input_format else None
    extraction_options = ExtractionOptions(
        normalize=normalize,
        conllu=conllu,
        line_per_sentence=line_per_sentence,
        terms=frozenset(validate_words("terms", terms) or ()),
        stop_words=frozenset(validate_words("stop_words", stop_words) or ()),
        create_cleaner=create_bracket_cleaner if brackets else None,
    )
    for file in files:
        _validate_path(file, "A document")
    paths = expand_paths(files, "text")
    with DuckDBEngine(threads, memory_limit) as engine:
        return build_database(
            Runner(engine),
            paths,
            _validate_path(db, "db"),
            _create_hooks(),
            reader_options=ReaderOptions(encoding, reader_format, column, aozora, conllu),
            extraction_options=extraction_options,
            replace=replace,
            examples=examples,
        )


@translate_errors()
def review_record(sheet: AnyPath, *, decisions: AnyPath = "decisions.tsv", encoding: str = UTF8) -> int:
    """Merge a filled-in review sheet into `decisions`. Return the number of new or changed decisions."""
    return record_sheet(os.fspath(sheet), Path(decisions), encoding)


def _validate_path(path: object, parameter: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise DistsimError(f"{parameter} must be a path, not {type(path).__name__}.")
    return Path(path)


def create_bracket_cleaner() -> Callable[[str], str]:
    with require_extra("brackets"):
        return Cleaner().clean


def _create_hooks() -> Hooks:
    return Hooks(compile_macros, prepare_neighbours)
