"""The metrics of `evaluate` and `experiment` in plain Python. `groups` is a list of sets of words."""

import random
import statistics
from collections import Counter

from support import oracle


def generate_groups(rows, seed):
    """Return groups that contain about two thirds of the nouns."""
    rng = random.Random(seed)
    known = [noun for noun in sorted({row[0] for row in rows}) if rng.random() < 0.8] + ["外", "他"]
    return [set(rng.sample(known, rng.randint(2, max(2, len(known) // 2)))) for _ in range(4)]


def write_groups(path, groups):
    lines = (f"g{index}\t{word}\n" for index, group in enumerate(groups) for word in group)
    path.write_text("".join(lines))
    return path


def judge_pair(groups, word, neighbour):
    """Return None if a word is unknown. `neighbour` is None for an empty position."""
    if not {word, neighbour} - {None} <= set().union(*groups):
        return None
    return any({word, neighbour} <= group for group in groups)


def divide(numerator, denominator):
    return numerator / denominator if denominator else None


def aggregate_verdicts(verdicts):
    """Return the precision, the coverage and the strict precision."""
    correct, judged = verdicts.count(True), len(verdicts) - verdicts.count(None)
    return divide(correct, judged), divide(judged, len(verdicts)), divide(correct, len(verdicts))


def select_eligible_nouns(rows, measure, beta, min_count, min_contexts, words=None, **_):
    """Return {noun: its kept contexts}."""
    return {
        noun: contexts
        for noun, contexts in oracle.filter_contexts(rows, beta, min_count, measure).items()
        if len(contexts) >= min_contexts and (words is None or noun in words)
    }


def count_compared_pairs(nouns, particles):
    buckets = Counter(oracle.compute_signature(contexts, particles) for contexts in nouns.values())
    return sum(size * (size - 1) // 2 for size in buckets.values())


def compute_spearman(pairs):
    columns = [[pair[side] for pair in pairs] for side in (0, 1)]
    is_defined = all(len(set(column)) > 1 for column in columns)
    return statistics.correlation(*columns, method="ranked") if is_defined else None
