"""Cross-validating every learner, and writing the scores and the confusion matrices."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from distsim.brackets import LABELS
from distsim.brackets.evaluation.cross_validation import Fold, Learner, Scores, cross_validate
from distsim.brackets.labelled import LabelledItem
from distsim.brackets.rows import Row, write_rows
from distsim.core.errors import log_notice
from distsim.core.progress import show_progress
from distsim.io.destination import Destination
from distsim.io.writers import format_table

_KEY_COLUMNS: dict[str, type] = {"features": str, "variant": str}


def write_report(
    items: Sequence[LabelledItem],
    repeats: list[list[Fold]],
    learners: Mapping[tuple[str, str], Learner],
    destination: Destination,
    confusion_destination: Destination | None,
) -> None:
    """Write a row of scores for each learner, and log the confusion matrix of the last one."""
    scores_by_key = {}
    with show_progress("Cross-validating", len(learners)) as advance:
        for key, learner in learners.items():
            scores_by_key[key] = cross_validate(items, repeats, learner)
            advance(1)

    score_rows = [(*key, *_round_scores(scores)) for key, scores in scores_by_key.items()]
    write_rows(_KEY_COLUMNS | dict.fromkeys(("overall", "macro", *LABELS), float), [score_rows], destination)
    if confusion_destination:
        rows = [(*key, *row) for key, scores in scores_by_key.items() for row in _list_confusion_rows(scores)]
        write_rows(_KEY_COLUMNS | {"label": str} | dict.fromkeys(LABELS, int), [rows], confusion_destination)

    key, scores = scores_by_key.popitem()
    log_notice(f"\nConfusion matrix of {' '.join(key)} (rows: expected label; columns: predicted label)")
    log_notice("".join(format_table(("label", *LABELS), [_list_confusion_rows(scores)])))
    if len(repeats) > 1:
        overall, macro = (
            f"{min(values):.3f} to {max(values):.3f}"
            for values in (scores.overall_by_repeat, scores.macro_by_repeat)
        )
        log_notice(f"Summed over {len(repeats)} repeats, with overall F {overall} and macro F {macro}.")
    log_notice("F is the agreement with the file's labels. Those of the Wikinews set are model-labelled.")


def _round_scores(scores: Scores) -> list[float | None]:
    means = [fmean(scores.overall_by_repeat), fmean(scores.macro_by_repeat), *scores.mean_by_label]
    return [None if mean is None else round(mean, 4) for mean in means]


def _list_confusion_rows(scores: Scores) -> list[Row]:
    return [(label, *counts) for label, counts in zip(LABELS, scores.confusion, strict=True)]
