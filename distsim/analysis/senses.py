"""Word sense induction: clustering the graph of a word's neighbours. See docs/senses.md."""

import heapq
import itertools
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from distsim.analysis.clustering import cluster_words
from distsim.analysis.lookups import find_similar
from distsim.analysis.phrases import format_phrase
from distsim.core.settings import Settings
from distsim.engine.result import Result
from distsim.engine.runner import Runner

MAX_SENSE_COUNT = 6
_CANDIDATE_COUNT = 300
_NODE_COUNT = 100
_ALWAYS_SELECTED_COUNT = 10
_MIN_SCORE_SHARE = 0.05
_NODES_PER_EDGE = 12
_MIN_EDGES_PER_NODE = 4
_TYPICAL_CONTEXT_COUNT = 5
# Clusters are merged if the mean similarity between them is at least this share of that within them.
_MERGE_THRESHOLD = 0.5
# A smaller cluster is not a sense of its own. In a small graph, a fifth of the nodes suffices.
_MIN_SENSE_SIZE = 5

type SimilarityGraph = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Neighbour:
    word: str
    score: float
    shared: int


@dataclass(frozen=True)
class Context:
    relation: str
    collocate: str
    phrase: str


@dataclass(frozen=True)
class Example:
    sentence: str
    collocate: str


@dataclass
class Sense:
    number: int
    neighbours: list[Neighbour] = field(default_factory=list)
    contexts: list[Context] = field(default_factory=list)
    example: Example | None = None


@dataclass(frozen=True)
class WordSenses:
    """The senses of `word`, largest first, and the similarities among all their neighbours."""

    word: str
    senses: list[Sense]
    graph: SimilarityGraph


@dataclass(frozen=True, kw_only=True)
class SensesResult(Result):
    """The rows of `senses`, and the complete senses from which the map is drawn."""

    word_senses: WordSenses


def find_senses(runner: Runner, settings: Settings, word: str, table: str) -> WordSenses:
    """Group the neighbours of `word` by sense, and store the best of each sense as `table`."""
    find_similar(runner, replace(settings, top=_CANDIDATE_COUNT), word, "sense_candidates")
    runner = runner.bind(
        tables={"candidates": "sense_candidates", "senses/vectors": "sense_vectors"},
        parameters={
            "word": word,
            "node_count": _NODE_COUNT,
            "always_selected": _ALWAYS_SELECTED_COUNT,
            "min_score_share": _MIN_SCORE_SHARE,
            "context_count": _TYPICAL_CONTEXT_COUNT,
        },
    )
    runner.create_table("sense_vectors", "senses/vectors")
    neighbours, graph = _fetch_graph(runner)
    clusters = _merge_clusters(graph, _cluster_graph(graph))
    senses = [Sense(number) for number in range(1, len(clusters) + 1)]
    sense_by_word = {
        member: sense for sense, cluster in zip(senses, clusters, strict=True) for member in cluster
    }
    numbers_by_rank = [0] * max(neighbours, default=0)
    for rank, neighbour in neighbours.items():
        sense_by_word[neighbour.word].neighbours.append(neighbour)
        numbers_by_rank[rank - 1] = sense_by_word[neighbour.word].number
    runner.create_table("sense_contexts", "senses/contexts", {"senses": json.dumps(numbers_by_rank)})
    for number, _, relation, collocate in runner.engine.fetch_rows("from sense_contexts"):
        phrase = format_phrase(word, relation, collocate, settings.pos)
        senses[number - 1].contexts.append(Context(relation, collocate, phrase))
    if "sentences" in runner.tables:
        runner = runner.bind(tables={"senses/contexts": "sense_contexts"})
        for number, sentence, collocate in runner.fetch_rows("senses/examples", pos=settings.pos):
            senses[number - 1].example = Example(sentence, collocate)
    _store_senses(runner, senses, settings.top, table)
    return WordSenses(word, senses, graph)


def _fetch_graph(runner: Runner) -> tuple[dict[int, Neighbour], SimilarityGraph]:
    """Return the selected neighbours by rank, and their similarities. Both are in rank order."""
    neighbours: dict[int, Neighbour] = {}
    graph: dict[str, dict[str, float]] = {}
    for rank, neighbour, score, shared, other_ranks, similarities in runner.fetch_rows("senses/nodes"):
        neighbours[rank] = Neighbour(neighbour, score, shared)
        graph[neighbour] = {}
        for other_rank, similarity in sorted(zip(other_ranks, similarities, strict=True)):
            other = neighbours[other_rank].word
            graph[neighbour][other] = graph[other][neighbour] = similarity
    return neighbours, graph


def _cluster_graph(graph: SimilarityGraph) -> list[list[str]]:
    """Run Chinese Whispers on each node's strongest edges. An isolated node is a cluster of its own."""
    edge_count = max(_MIN_EDGES_PER_NODE, len(graph) // _NODES_PER_EDGE)
    labels = cluster_words(
        (node, other, edges[other])
        for node, edges in graph.items()
        for other in heapq.nlargest(edge_count, edges, key=edges.__getitem__)
    )
    clusters: dict[int | str, list[str]] = {}
    for node in graph:
        clusters.setdefault(labels.get(node, node), []).append(node)
    return list(clusters.values())


def _merge_clusters(graph: SimilarityGraph, clusters: list[list[str]]) -> list[list[str]]:
    """Merge the clusters that are too small, or too similar, to be senses. Return the rest, largest first."""

    def compute_mean_similarity(first: list[str], second: list[str]) -> float:
        pair_count = len(first) * (len(second) - (first is second))
        return sum(graph[a].get(b, 0.0) for a in first for b in second) / pair_count

    def compute_affinity(first: list[str], second: list[str]) -> float:
        cohesion = compute_mean_similarity(first, first) * compute_mean_similarity(second, second)
        return float(compute_mean_similarity(first, second) / cohesion**0.5) if cohesion else 0.0

    clusters.sort(key=len, reverse=True)
    while len(clusters) > 1:
        if len(clusters[-1]) < max(2, min(_MIN_SENSE_SIZE, len(graph) / 5)):
            source = clusters[-1]
            target = max(clusters[:-1], key=lambda cluster: compute_mean_similarity(cluster, source))
        else:
            affinity, target, source = max(
                (compute_affinity(*pair), *pair) for pair in itertools.combinations(clusters, 2)
            )
            if affinity < _MERGE_THRESHOLD and len(clusters) <= MAX_SENSE_COUNT:
                break
        clusters.remove(source)
        target.extend(source)
        clusters.sort(key=len, reverse=True)
    return clusters


def _store_senses(runner: Runner, senses: list[Sense], top: int, table: str) -> None:
    rows = [
        {
            "sense": sense.number,
            "rank": rank,
            "neighbour": neighbour.word,
            "score": neighbour.score,
            "shared": neighbour.shared,
            "sense_size": len(sense.neighbours),
            "contexts": "; ".join(f"{context.relation} {context.collocate}" for context in sense.contexts),
            "example": sense.example and sense.example.sentence,
        }
        for sense in senses
        for rank, neighbour in enumerate(sense.neighbours[:top], 1)
    ]
    runner.create_table(table, "senses/rows", {"rows": json.dumps(rows)})
