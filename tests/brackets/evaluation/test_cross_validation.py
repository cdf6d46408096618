import pytest

from distsim.brackets.evaluation.cross_validation import cross_validate, split_items
from distsim.brackets.labelled import LabelledItem

ITEMS = [
    LabelledItem(None, label, str(article))
    for article in range(10)
    for label in ["symbol"] * 3 + ["quotation"]
]


def test_folds_keep_articles_whole_and_test_each_item_once():
    first, second = split_items(ITEMS, 5, 2, seed=0)
    assert first != second
    assert sorted(index for fold in first for index in fold.test_indexes) == list(range(len(ITEMS)))
    for fold in first:
        train_articles, test_articles = ({ITEMS[index].article for index in indexes} for indexes in fold)
        assert not train_articles & test_articles


def test_constant_learner_has_the_scores_of_the_majority_label():
    scores = cross_validate(
        ITEMS, split_items(ITEMS, 5, 1, seed=0), lambda fold: ["symbol"] * len(fold.test_indexes)
    )
    assert scores.overall_by_repeat == [0.75]
    assert scores.mean_by_label == [None, 0, None, None, None, pytest.approx(6 / 7)]
    assert scores.macro_by_repeat == [pytest.approx(3 / 7)]
    assert (scores.confusion[1][5], scores.confusion[5][5]) == (10, 30)
