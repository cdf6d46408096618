"""Graph clustering with Biemann's Chinese Whispers."""

from collections.abc import Iterable

lazy import networkx
lazy from chinese_whispers import aggregate_clusters, chinese_whispers

type Edge = tuple[str, str, float]


def cluster_words(edges: Iterable[Edge], seed: int = 0) -> dict[str, int]:
    """Return the cluster of each word of an undirected, weighted graph. Clusters count from 0, largest first.

    The result does not depend on the order of `edges`. A repeated edge has the largest of its weights.
    """
    graph = networkx.Graph()
    graph.add_weighted_edges_from(sorted((min(a, b), max(a, b), weight) for a, b, weight in edges))
    clusters: dict[int, set[str]] = aggregate_clusters(chinese_whispers(graph, seed=seed))
    ordered = sorted(map(sorted, clusters.values()), key=lambda words: (-len(words), words))
    return {word: index for index, words in enumerate(ordered) for word in words}
