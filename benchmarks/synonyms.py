"""The precision of `review list`, judged by a group file; with --fit, the weights of its confidence model.

    python benchmarks/synonyms.py novels.duckdb chat.duckdb counts.ncv --gold sudachi.groups.tsv

A pair is judged if both words are in the group file and are counted at least --min-count times.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

from runs import print_header, print_row
lazy import numpy as np
lazy import pandas as pd  # type: ignore[import-untyped]
lazy from sklearn.linear_model import LogisticRegression

from distsim.api import Queries
from distsim.evaluation.gold import read_gold
from distsim.synonyms.candidates import HIGH_CONFIDENCE, bind_features, has_lexicon, prepare_candidate_query
from distsim.synonyms.weights import FEATURES, WEIGHTS

type Groups = dict[str, set[str]]

CUTOFFS = (100, 300, 1000)
LIST_LENGTH = 30_000
# A dictionary lists most synonyms of a word that it has, so a pair with one unlisted word is a negative
# example of this weight, unless it is a spelling variant. Otherwise compounds (花粉, 花粉症) rank too high.
UNLISTED_WEIGHT = 0.3
SOURCE_WEIGHT = 15_000  # The total weight of each source's judged pairs.


def measure_precision(source: Path, groups: Groups, min_count: int) -> list[str]:
    with Queries(source) as queries:
        start_time = time.perf_counter()
        affix_count = sum("affix" in row[4] for row in queries.review_list().fetch_rows())
        seconds = time.perf_counter() - start_time
        candidates = queries.review_list(top=LIST_LENGTH).fetch_rows()
        counts = queries.counts().to_arrow().group_by("noun").aggregate([("count", "sum")]).to_pydict()
    totals = dict(zip(counts["noun"], counts["count_sum"], strict=True))
    verdicts = [
        (confidence, bool(groups[a] & groups[b]))
        for _, a, b, confidence, *_ in candidates
        if a in groups and b in groups and min(totals[a], totals[b]) >= min_count
    ]
    samples = [*(verdicts[:cutoff] for cutoff in CUTOFFS), [v for v in verdicts if v[0] >= HIGH_CONFIDENCE]]
    precisions = [f"{sum(v for _, v in sample) / len(sample):.2f}" if sample else "" for sample in samples]
    confident_count = sum(row[3] >= HIGH_CONFIDENCE for row in candidates)
    return [source.name, *precisions, f"{confident_count:,}", str(affix_count), f"{seconds:.1f}"]


def load_examples(source: Path, groups: Groups) -> tuple[bool, pd.DataFrame]:
    """Return whether the source has a lexicon, and its training examples with `label` and `weight`."""
    with Queries(source) as queries:
        runner = bind_features(*prepare_candidate_query(queries, {}))
        runner.create_table("examples", "synonyms/candidates/features")
        examples = queries.engine.execute("from examples where caveat is null").df()
        lexicon = has_lexicon(runner)
    listed_count = sum(examples[column].isin(groups).astype(int) for column in ("word_a", "word_b"))
    is_variant = examples.same_normalized_form | examples.same_folded_form | examples.kana_spelling
    weights = np.select([listed_count == 2, (listed_count == 1) & ~is_variant], [1, UNLISTED_WEIGHT])
    examples["weight"] = weights * SOURCE_WEIGHT / np.sum(weights == 1)
    pairs = zip(examples.word_a, examples.word_b, strict=True)
    examples["label"] = [bool(groups.get(a, set()) & groups.get(b, set())) for a, b in pairs]
    return lexicon, examples[examples.weight > 0]


def print_fitted_weights(sources: list[Path], groups: Groups) -> None:
    """Fit one model to the sources with a lexicon, and one to the others. A model without sources is kept."""
    columns = [list(column) for column in zip(*WEIGHTS.values(), strict=True)]
    frames = [load_examples(source, groups) for source in sources]
    for index, lexicon in enumerate((True, False)):
        if selected := [frame for frame_lexicon, frame in frames if frame_lexicon == lexicon]:
            examples = pd.concat(selected)
            model = LogisticRegression(solver="newton-cholesky")
            model.fit(examples[list(FEATURES)].astype(float), examples.label, sample_weight=examples.weight)
            columns[index] = [*model.intercept_, *model.coef_[0]]
    for name, with_lexicon, without_lexicon in zip(WEIGHTS, *columns, strict=True):
        print(f'    "{name}": ({with_lexicon:.2f}, {without_lexicon:.2f}),')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="+", type=Path, help="databases or count files")
    parser.add_argument("--gold", required=True, help="a group file")
    parser.add_argument("--min-count", type=int, default=10)
    parser.add_argument("--fit", action="store_true", help="print the rows of distsim/synonyms/weights.py")
    arguments = parser.parse_args()
    groups = defaultdict[str, set[str]](set)
    for group, word, _ in read_gold(arguments.gold).entries:
        groups[word].add(group)
    if arguments.fit:
        print_fitted_weights(arguments.sources, dict(groups))
        return
    cutoffs = (f"First {cutoff:,}" for cutoff in CUTOFFS)
    print_header("Source", *cutoffs, "High confidence", "Their number", "Affix pairs in 200", "Seconds")
    for source in arguments.sources:
        print_row(measure_precision(source, dict(groups), arguments.min_count))


if __name__ == "__main__":
    main()
