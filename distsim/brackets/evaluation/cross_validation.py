"""Repeated k-fold cross-validation, grouped by article."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import confusion_matrix, f1_score
from sklearn.model_selection import GroupKFold

from distsim.brackets import LABELS
from distsim.brackets.labelled import LabelledItem
from distsim.core.errors import DistsimError


class Fold(NamedTuple):
    train_indexes: list[int]
    test_indexes: list[int]


type Learner = Callable[[Fold], list[str]]
"""Trains on a fold's training items, and returns the predicted labels of its test items."""


class Scores(NamedTuple):
    """F1 scores. A label without items has the score None, and is excluded from the macro average."""

    overall_by_repeat: list[float]
    macro_by_repeat: list[float]
    mean_by_label: list[float | None]
    confusion: list[list[int]]
    """Counts by (expected label, predicted label), summed over the repeats."""


def split_items(
    items: Sequence[LabelledItem], fold_count: int, repeat_count: int, seed: int
) -> list[list[Fold]]:
    """Return the folds of each repeat. The items of an article are in the same fold."""
    articles = [item.article for item in items]
    if len(set(articles)) < fold_count:
        raise DistsimError(
            f"--folds {fold_count} requires {fold_count} articles, found {len(set(articles))}. "
            "Lower --folds, or add records."
        )
    splitters = (
        GroupKFold(fold_count, shuffle=True, random_state=seed + index) for index in range(repeat_count)
    )
    repeats = [
        [Fold(train.tolist(), test.tolist()) for train, test in splitter.split(articles, groups=articles)]
        for splitter in splitters
    ]
    if any(
        len({items[index].label for index in fold.train_indexes}) < 2 for folds in repeats for fold in folds
    ):
        raise DistsimError(
            "The training items of a fold have only one label. Add articles with other labels."
        )
    return repeats


def cross_validate(items: Sequence[LabelledItem], repeats: list[list[Fold]], learner: Learner) -> Scores:
    """Score the pooled predictions of the folds of each repeat."""
    present_labels = [label for label in LABELS if any(item.label == label for item in items)]
    overall, by_label, confusion = [], [], np.zeros((len(LABELS), len(LABELS)), int)
    for folds in repeats:
        expected = [items[index].label for fold in folds for index in fold.test_indexes]
        predicted = [label for fold in folds for label in learner(fold)]
        overall.append(float(f1_score(expected, predicted, average="micro")))
        by_label.append(f1_score(expected, predicted, labels=present_labels, average=None))
        confusion += confusion_matrix(expected, predicted, labels=LABELS)
    means = dict(zip(present_labels, np.mean(by_label, axis=0).tolist(), strict=True))
    return Scores(overall, np.mean(by_label, axis=1).tolist(), [*map(means.get, LABELS)], confusion.tolist())
