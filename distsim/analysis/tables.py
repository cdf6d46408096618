"""The queries over a whole corpus that every engine supports."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Unpack

from distsim.analysis.diagnostics import check_listed_values, explain_empty_result
from distsim.analysis.ranking import RankFunction, rank_words
from distsim.core.errors import log_notice
from distsim.core.relations import Pos
from distsim.core.settings import DEFAULT_MEASURE, TOP_PAIRS, Measure, Options, Settings, validate_number
from distsim.engine.protocol import Engine
from distsim.engine.result import RESULT_TABLE, Result
from distsim.engine.runner import Runner


@dataclass
class TableQueries[E: Engine]:
    """Each query returns a Result that is valid until the next query."""

    source: Runner[E]
    rank_all_words: RankFunction[E]
    select_pos: Callable[[Runner[E], Pos], Runner[E]]
    default_measure: Measure = DEFAULT_MEASURE

    def prepare_query(self, options: Options, **defaults: Unpack[Options]) -> tuple[Runner[E], Settings]:
        """Validate `options`, and return the settings and a runner that is bound to them."""
        settings = Settings.from_options({"measure": self.default_measure, **defaults}, **options)
        runner = self.select_pos(self.source, settings.pos).bind(settings)
        check_listed_values(runner, settings)
        return runner, settings

    def query(self, *, min_score: float | None = None, **options: Unpack[Options]) -> Result[E]:
        """The most similar pairs: rank, word_a, word_b, score, shared."""
        return self._rank_words("pairs", *self.prepare_query(options, top=TOP_PAIRS), min_score)

    def thesaurus(self, *, min_score: float | None = None, **options: Unpack[Options]) -> Result[E]:
        """Every headword's neighbours: word, rank, neighbour, score, shared."""
        return self._rank_words("thesaurus", *self.prepare_query(options), min_score)

    def signatures(self, **options: Unpack[Options]) -> Result[E]:
        """The eligible nouns: noun, signature, contexts. `particles` defaults to all nine."""
        return self._list_rows("signatures", "export/signatures", *self.prepare_query(options, particles=9))

    def counts(self, **options: Unpack[Options]) -> Result[E]:
        """Every triple: noun, particle, verb, count. No threshold applies."""
        return self._list_rows(
            "counts", "export/counts", *self.prepare_query(options), model="triples", ordered=True
        )

    def associations(self, **options: Unpack[Options]) -> Result[E]:
        """Every triple: noun, particle, verb, count, pmi. No threshold applies."""
        return self._list_rows(
            "associations", "export/counts", *self.prepare_query(options), model="pmi", ordered=True
        )

    def _rank_words(
        self, kind: str, runner: Runner[E], settings: Settings, min_score: float | None
    ) -> Result[E]:
        per_word = kind == "thesaurus"
        min_score = None if min_score is None else validate_number("min-score", min_score)
        table = RESULT_TABLE if min_score is None else "unfiltered_ranking"
        row_count = rank_words(runner, settings, per_word, table, self.rank_all_words)
        if not row_count:
            log_notice(explain_empty_result(runner, settings))
        if min_score is not None:
            runner = runner.bind(parameters={"min_score": min_score}, source=table, per_word=per_word)
            if not runner.create_table(RESULT_TABLE, "lookup/score_filter") and row_count:
                [(max_score,)] = runner.engine.fetch_rows(f"select max(score) from {table}", {})
                log_notice(
                    f"Nothing found. The best score is {max_score:.6f}, below --min-score {min_score:g}."
                )
        return self._create_result(kind, settings, min_score)

    def _list_rows(
        self, kind: str, template: str, runner: Runner[E], settings: Settings, **context: Any
    ) -> Result[E]:
        if not runner.create_table(RESULT_TABLE, template, **context):
            log_notice(explain_empty_result(runner, settings))
        return self._create_result(kind, settings)

    def _create_result(self, kind: str, settings: Settings, min_score: float | None = None) -> Result[E]:
        metadata = {"kind": kind, "settings": settings.to_record() | {"min_score": min_score}}
        return Result(self.source.engine, RESULT_TABLE, metadata)
