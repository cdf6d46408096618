"""The definitions in plain Python, sharing no code with distsim. Rows are (noun, particle, verb, count)."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations
from math import fsum, log, sqrt

PARTICLES = ["を", "に", "が", "で", "と", "から", "の", "へ", "より"]


def compute_associations(rows):
    """Return {(noun, particle, verb): (count, pmi)}."""
    triples, nouns, contexts = Counter(), Counter(), Counter()
    for noun, particle, verb, count in rows:
        triples[noun, particle, verb] += count
        nouns[noun] += count
        contexts[particle, verb] += count
    total = nouns.total()
    return {t: (f, log(f * total / (nouns[t[0]] * contexts[t[1:]]))) for t, f in triples.items() if f}


def filter_contexts(rows, beta=2.5, min_count=1, measure="simpson-jaccard"):
    """Return {noun: {kept context: weight}}."""
    nouns, contexts, kept = Counter(), Counter(), defaultdict(dict)
    for noun, particle, verb, count in rows:
        nouns[noun] += count
        contexts[particle, verb] += count
    smoothed_total = fsum(round(total**0.75, 4) for total in contexts.values())
    for (noun, *context), (count, pmi) in compute_associations(rows).items():
        weight = 1
        if measure == "ppmi-cosine":
            weight = round(1e4 * log(count * smoothed_total / (nouns[noun] * contexts[*context] ** 0.75)))
        if pmi >= beta and count >= min_count and weight > 0:
            kept[noun][tuple(context)] = weight
    return kept


def compute_signature(contexts, particles):
    selected = PARTICLES[:particles] if isinstance(particles, int) else particles
    order = PARTICLES + sorted(set(selected) - set(PARTICLES))
    return " ".join(p for p in order if p in selected and any(p == particle for particle, _ in contexts))


def compute_cosine(a, b):
    squared_norms = fsum(x * x for x in a.values()) * fsum(x * x for x in b.values())
    return (
        fsum(a[key] * b[key] for key in a.keys() & b.keys()) / sqrt(squared_norms) if squared_norms else 0.0
    )


def compute_score(measure, a, b):
    if measure == "ppmi-cosine":
        return compute_cosine(a, b)
    shared = len(a.keys() & b.keys())
    jaccard, simpson = Fraction(shared, len(a | b)), Fraction(shared, min(len(a), len(b)))
    return float({"jaccard": jaccard, "simpson": simpson}.get(measure, (jaccard + simpson) / 2))


def join_nouns(
    rows, measure="simpson-jaccard", particles=0, min_count=1, min_contexts=20, words=None, **thresholds
):
    """Return {(word, neighbour): (score, shared)}, with each pair in both orders."""
    defaults = {"beta": 0, "min_shared": 1} if measure == "ppmi-cosine" else {"beta": 2.5, "min_shared": 3}
    beta, min_shared = (defaults | thresholds).values()
    eligible = {
        noun: contexts
        for noun, contexts in filter_contexts(rows, beta, min_count, measure).items()
        if len(contexts) >= min_contexts and (words is None or noun in words)
    }
    signatures = {noun: compute_signature(contexts, particles) for noun, contexts in eligible.items()}
    return {
        (a, b): (compute_score(measure, eligible[a], eligible[b]), shared)
        for a, b in permutations(eligible, 2)
        if signatures[a] == signatures[b]
        and (shared := len(eligible[a].keys() & eligible[b].keys())) >= min_shared
    }


def select_neighbours(scores, top):
    """Return {word: its best neighbours, in order}, given {(word, neighbour): score}."""
    neighbours = defaultdict(list)
    for word, neighbour in sorted(scores, key=lambda pair: (-scores[pair], pair)):
        neighbours[word].append(neighbour)
    return {word: ranked[:top] for word, ranked in neighbours.items()}


def rank_pairs(rows, top=100, headwords=None, **options):
    """Return the rows of `query`."""
    ranked = sorted(
        (-score, a, b, shared)
        for (a, b), (score, shared) in join_nouns(rows, **options).items()
        if a < b and (headwords is None or a in headwords or b in headwords)
    )
    return [(rank, a, b, -score, shared) for rank, (score, a, b, shared) in enumerate(ranked[:top], 1)]


def rank_neighbours(rows, top=10, headwords=None, **options):
    """Return the rows of `thesaurus`."""
    pairs = join_nouns(rows, **options)
    neighbours = select_neighbours({pair: score for pair, (score, _) in pairs.items()}, top)
    return [
        (word, rank, neighbour, *pairs[word, neighbour])
        for word in sorted(neighbours)
        if headwords is None or word in headwords
        for rank, neighbour in enumerate(neighbours[word], 1)
    ]
