"""Scoring results against gold files, and creating the sheet on which a person judges the top pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from distsim.analysis.diagnostics import explain_empty_result
from distsim.analysis.ranking import rank_words, score_pairs
from distsim.core.errors import log_notice
from distsim.core.settings import Settings
from distsim.engine.result import Result
from distsim.engine.runner import Runner
from distsim.evaluation.gold import JUDGEMENTS, Gold, load_golds

CUTOFFS = (1, 10)  # The values of k in P@k.


@dataclass
class Evaluation:
    """`runner` is bound to `settings` and to a source. Without `has_counts`, only sheets can be scored."""

    runner: Runner
    settings: Settings
    golds: Sequence[Gold]
    has_counts: bool = True

    def __post_init__(self) -> None:
        load_golds(self.runner, self.golds)

    def create_sheet(self) -> Result:
        """Return the top pairs, with the judgements that the sheets among `golds` have for them."""
        self._ranked_runner.create_table("sheet", "evaluation/sheet")
        return self._create_result("sheet")

    def compute_metrics(self) -> Result:
        """Return one row per metric. All group files form one judge; other files are scored separately."""
        self.runner.run_script("evaluation/create_metrics")
        if name := " + ".join(gold.name for gold in self.golds if gold.kind == "groups"):
            _insert_metrics(self._ranked_runner, "pair_precision", gold=name)
            rank_words(self.runner, replace(self.settings, top=max(CUTOFFS)), True, "top_neighbours")
            _insert_metrics(self.runner, "neighbour_precision", gold=name, cutoffs=list(CUTOFFS))
        if any(gold.kind == "ratings" for gold in self.golds):
            self.runner.create_table("rated_pairs", "evaluation/rated_pairs")
            score_pairs(self.runner, self.settings, "rated_pairs", "rated_scores")
        for file_index, gold in enumerate(self.golds):
            parameters = {"gold": gold.name, "file_index": file_index, "labels": list(JUDGEMENTS.values())}
            if gold.kind == "ratings":
                _insert_metrics(self.runner, "spearman", **parameters)
            elif gold.kind == "sheet":
                _insert_metrics(self.runner, "judgement_shares", **parameters)
                if self.has_counts:
                    _insert_metrics(self._ranked_runner, "sheet_precision", **parameters)
        self._report_undefined_metrics()
        return self._create_result("evaluation")

    @cached_property
    def _ranked_runner(self) -> Runner:
        """The runner, after the table top_pairs has been created."""
        if not rank_words(self.runner, self.settings, False, "top_pairs"):
            log_notice(explain_empty_result(self.runner, self.settings))
        return self.runner

    def _report_undefined_metrics(self) -> None:
        for name, metric, judged_count, total in self.runner.fetch_rows("evaluation/undefined_metrics"):
            log_notice(
                f"There is no {metric} for {name}: {judged_count:,} of {total:,} pairs can be judged"
                + (", and their scores or ratings do not vary." if judged_count > 1 else ".")
                + " Check that the gold file and the corpus use the same spellings, or lower --min-contexts."
            )

    def _create_result(self, table: str) -> Result:
        return Result(self.runner.engine, table, {"kind": table, "settings": self.settings.to_record()})


def _insert_metrics(runner: Runner, template: str, **parameters: Any) -> None:
    runner.insert_rows("evaluation", f"evaluation/{template}", parameters)
