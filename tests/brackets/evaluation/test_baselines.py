import numpy as np
import pytest

from distsim.brackets.context import extract_contexts
from distsim.brackets.evaluation.baselines import build_bag_matrix, build_embedding_matrix, tokenize_context
from distsim.brackets.evaluation.vectors import WordVectors
from distsim.brackets.pairs import find_pairs

CONTEXTS = [
    tokenize_context(extract_contexts(line, find_pairs(line))[0])
    for line in ("「走る」と言う", "「走れ」と言う")
]


@pytest.mark.parametrize(
    ("form", "clusters", "are_equal"),
    [("O", None, True), ("S", None, False), ("S", {"走る": 1, "走れ": 1}, True)],
)
def test_form_and_clusters_determine_which_words_share_a_feature(form, clusters, are_equal):
    first, second = build_bag_matrix(CONTEXTS, form, False, clusters).toarray()
    assert (first == second).all() == are_equal


def test_embedding_has_the_kind_and_three_unit_vectors():
    vectors = WordVectors(["走る", "と"], np.array([[3.0, 4.0], [0.0, 2.0]]))
    rows = build_embedding_matrix(CONTEXTS, "S", False, vectors).toarray().tolist()
    assert rows == [[1, 0, 0, 0.6, 0.8, 0, 1], [1, 0, 0, 0, 0, 0, 1]]
