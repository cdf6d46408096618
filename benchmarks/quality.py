"""The quality of the neighbours, beside fastText vectors that are trained on the same text.

    python benchmarks/quality.py SOURCE --groups FILE... [--headwords FILE] [--ratings POS=FILE...]

SOURCE is a database or a count file. A groups file has the columns group and word, and a ratings file word_a,
word_b and rating, both as TSV without a header. --text needs the fasttext-community package.
"""

import argparse
import hashlib
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import numpy as np
from runs import print_header, print_row
from scipy.stats import spearmanr
lazy import fasttext
lazy import sudachipy

from distsim.analysis.ranking import score_pairs
from distsim.api import Queries
from distsim.core.relations import PARTICLES, Pos
from distsim.core.settings import Measure, Options

type Pair = tuple[str, str]
type Neighbours = dict[str, list[str]]

TOP = 10


@dataclass(frozen=True)
class Method:
    name: str
    training_seconds: float
    # (headwords, candidates or None for the whole vocabulary) -> each headword's best neighbours
    rank_neighbours: Callable[[list[str], list[str] | None], Neighbours]
    score_pairs: Callable[[Pos, list[Pair]], dict[Pair, float]]


def read_rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines()]


def create_measure_method(queries: Queries, measure: Measure) -> Method:
    def rank_neighbours(headwords: list[str], candidates: list[str] | None) -> Neighbours:
        neighbours = defaultdict(list)
        result = queries.thesaurus(measure=measure, headwords=headwords, words=candidates, top=TOP)
        for word, _, neighbour, *_ in result.fetch_rows():
            neighbours[word].append(neighbour)
        return neighbours

    def score_rated_pairs(pos: Pos, pairs: list[Pair]) -> dict[Pair, float]:
        words, neighbours = map(list, zip(*pairs, strict=True))
        queries.engine.create_table(
            "rated", "select unnest($a) as word, unnest($b) as neighbour", {"a": words, "b": neighbours}
        )
        score_pairs(*queries.prepare_query(Options(measure=measure, pos=pos)), "rated", "rated_scores")
        return {(a, b): score for a, b, score, _ in queries.engine.fetch_rows("from rated_scores")}

    return Method(measure, 0, rank_neighbours, score_rated_pairs)


def train_fasttext(text: Path, nouns: Collection[str]) -> Iterator[Method]:
    """Train on the dictionary forms of all tokens: 200 dimensions, a window of 3 and 8 epochs."""
    tokenizer = sudachipy.Dictionary().tokenizer(sudachipy.SplitMode.B)
    with tempfile.NamedTemporaryFile("w") as tokens, text.open() as lines:
        for line in lines:
            for sentence in line.split("。"):
                print(
                    *(token.dictionary_form() for token in tokenizer.tokenize(sentence[:10_000])), file=tokens
                )
        tokens.flush()
        for name, min_length, max_length in [("skip-gram", 0, 0), ("fastText with subwords", 1, 3)]:
            start = time.process_time()
            model = fasttext.train_unsupervised(
                tokens.name,
                dim=200,
                ws=3,
                epoch=8,
                minn=min_length,
                maxn=max_length,
                bucket=500_000,
                verbose=0,
            )
            yield create_vector_method(name, time.process_time() - start, model, nouns)


def create_vector_method(name: str, training_seconds: float, model: Any, nouns: Collection[str]) -> Method:
    vectors = {word: model[word] / np.linalg.norm(model[word]) for word in model.words}

    def rank_neighbours(headwords: list[str], candidates: list[str] | None) -> Neighbours:
        words = sorted(vectors.keys() & set(candidates or nouns))
        matrix = np.array([vectors[word] for word in words])
        return {
            word: [words[i] for i in np.argsort(-(matrix @ vectors[word]))[: TOP + 1] if words[i] != word][
                :TOP
            ]
            for word in vectors.keys() & set(headwords)
        }

    def score_rated_pairs(_: Pos, pairs: list[Pair]) -> dict[Pair, float]:
        return {(a, b): float(vectors[a] @ vectors[b]) for a, b in pairs if a in vectors and b in vectors}

    return Method(name, training_seconds, rank_neighbours, score_rated_pairs)


def format_precision(neighbours: Neighbours, headwords: list[str], groups: dict[str, set[str]]) -> str:
    """Return P@1 / P@10. A missing neighbour, or one that the groups do not know, is wrong."""
    hits = [[bool(groups[word] & groups[other]) for other in neighbours.get(word, [])] for word in headwords]
    return " / ".join(f"{sum(sum(row[:k]) for row in hits) / (k * len(hits)):.3f}" for k in (1, TOP))


def format_spearman(method: Method, pos: Pos, path: Path) -> str:
    """Return Spearman's correlation over the pairs that have a score, and the share of those pairs."""
    ratings = [((a, b), float(rating)) for a, b, rating in read_rows(path)]
    scores = method.score_pairs(pos, [pair for pair, _ in ratings])
    scored = [(rating, scores[pair]) for pair, rating in ratings if pair in scores]
    correlation = spearmanr(*zip(*scored, strict=True)).statistic if len(scored) > 1 else float("nan")
    return f"{correlation:.2f} ({len(scored) / len(ratings):.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("source", type=Path)
    parser.add_argument("--groups", type=Path, nargs="+", required=True)
    parser.add_argument("--headwords", type=Path, help="default: the gold nouns that reach --min-triples")
    parser.add_argument("--min-triples", type=int, default=20, help="counted with the case particles")
    parser.add_argument("--ratings", nargs="+", default=[], metavar="POS=FILE")
    parser.add_argument("--measures", nargs="*", choices=get_args(Measure), default=["refined"])
    parser.add_argument("--text", type=Path, help="the plain text to train fastText on")
    arguments = parser.parse_args()

    groups = defaultdict[str, set[str]](set)
    for path in arguments.groups:
        for group, word in read_rows(path):
            groups[word].add(f"{path}:{group}")
    ratings = [(pos, Path(path)) for pos, _, path in (text.partition("=") for text in arguments.ratings)]

    with Queries(arguments.source) as queries:
        table = queries.counts().table
        sql = f"select noun, sum(if(particle in $particles, count, 0)) from {table} group by noun"
        triple_counts = Counter[str](dict(queries.engine.fetch_rows(sql, {"particles": list(PARTICLES)})))
        if arguments.headwords:
            headwords = arguments.headwords.read_text().split()
        else:
            headwords = [word for word in groups if triple_counts[word] >= arguments.min_triples]
        # The constants of refined were chosen on the headwords whose MD5 digest starts with 0 to 7.
        held_out = [word for word in headwords if hashlib.md5(word.encode()).hexdigest() >= "8"]

        print(f"P@1 / P@10 for {len(headwords):,} headwords, {len(held_out):,} of them held out.")
        print_header(
            "Method",
            "Among the headwords",
            "Held out",
            "Whole vocabulary, held out",
            *(f"Spearman, {pos} (coverage)" for pos, _ in ratings),
            "CPU seconds",
        )
        methods = [create_measure_method(queries, measure) for measure in arguments.measures]
        for method in [*methods, *(train_fasttext(arguments.text, triple_counts) if arguments.text else ())]:
            start = time.process_time()
            listed = method.rank_neighbours(headwords, headwords)
            unlisted = method.rank_neighbours(held_out, None)
            seconds = method.training_seconds + time.process_time() - start
            print_row(
                [
                    method.name,
                    format_precision(listed, headwords, groups),
                    format_precision(listed, held_out, groups),
                    format_precision(unlisted, held_out, groups),
                    *(format_spearman(method, pos, path) for pos, path in ratings),
                    f"{seconds:.0f}",
                ]
            )


if __name__ == "__main__":
    main()
