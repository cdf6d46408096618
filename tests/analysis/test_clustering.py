import itertools
import random

from distsim.analysis.clustering import cluster_words


def create_clique(words):
    return [(a, b, 1.0) for a, b in itertools.combinations(words, 2)]


def test_weakly_linked_cliques_are_separate_clusters_numbered_by_size():
    edges = [*create_clique("abc"), *create_clique("wxyz"), ("a", "z", 0.1)]
    assert cluster_words(edges) == {**dict.fromkeys("wxyz", 0), **dict.fromkeys("abc", 1)}


def test_result_is_independent_of_edge_order_and_direction():
    generator = random.Random(1)
    edges = [
        (f"w{generator.randrange(60)}", f"v{generator.randrange(60)}", generator.random()) for _ in range(150)
    ]
    reordered = [(b, a, weight) for a, b, weight in generator.sample(edges, len(edges))]
    assert cluster_words(reordered, seed=3) == cluster_words(edges, seed=3)


def test_empty_graph_has_no_clusters():
    assert cluster_words([]) == {}
