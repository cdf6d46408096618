"""Seeded corpora and options for the property-based tests."""

import random

from hypothesis import strategies as st

from support.oracle import PARTICLES

# The paper's method exactly, with a β that small corpora can reach.
MINIMAL_THRESHOLDS = {"beta": 0, "min_contexts": 1, "min_shared": 1}
MINIMAL_FLAGS = ["--beta", "0", "--min-contexts", "1", "--min-shared", "1"]

# 𠮟 and 𩸽 sort after ｱ by code point, but before it in UTF-16.
NOUNS = ["犬", "猫", "子犬", "子猫", "𠮟", "𩸽", "ｱ", "a", "B", "あ", "it's", "1,000円", "New York", "NULL"]


def generate_rows(seed, noun_count=30, verb_count=6, particle_count=4, max_contexts=12, max_count=5):
    """Return (noun, particle, verb, count) rows with frequent and rare contexts, and repeated triples."""
    rng = random.Random(seed)
    extra_nouns = (f"{rng.choice('山川海空')}{chr(0x4E00 + i // 3)}{i}" for i in range(noun_count))
    nouns = [*NOUNS, *extra_nouns][:noun_count]
    contexts = [(p, f"動く{v}") for v in range(verb_count) for p in [*PARTICLES, "まで"][:particle_count]]
    rng.shuffle(contexts)
    weights = [1 / (2 + index) for index in range(len(contexts))]
    rows = [
        (noun, *context, rng.randint(1, max_count))
        for noun in nouns
        for context in rng.choices(contexts, weights, k=rng.randint(1, max_contexts))
    ]
    rng.shuffle(rows)
    return rows


corpora = st.builds(
    generate_rows,
    seed=st.integers(0, 2**32),
    noun_count=st.sampled_from([30, 14, 45, 2]),
    verb_count=st.sampled_from([6, 2, 15]),
    particle_count=st.sampled_from([4, 1, 10]),
    max_contexts=st.sampled_from([12, 3, 40]),
    max_count=st.sampled_from([5, 1, 100]),
)

option_sets = st.fixed_dictionaries(
    {
        "measure": st.sampled_from(["simpson-jaccard", "jaccard", "simpson", "ppmi-cosine"]),
        "particles": st.sampled_from([0, 0, 4, 6, 9, ["に"], ["が", "を"]]),
        "beta": st.sampled_from([0, -9, 0.3, 1]),
        "min_count": st.sampled_from([1, 1, 2]),
        "min_contexts": st.sampled_from([1, 2, 4]),
        "min_shared": st.sampled_from([1, 2, 3, 4]),
        "top": st.sampled_from([3, 1, 10, 5000]),
        "words": st.sampled_from([None, None, None, NOUNS[:10]]),
    }
)
