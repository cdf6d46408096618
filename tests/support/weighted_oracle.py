"""The `refined` measure of docs/measures.md in plain Python, sharing no code with distsim."""

import re
from collections import Counter, defaultdict
from itertools import permutations
from math import exp, floor, inf, log, sqrt

from support.oracle import compute_associations, compute_cosine, compute_signature, select_neighbours

UNIT = 4000
SPELLING_SHARE = 0.075
KANJI = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")


def round_half_up(value):
    return floor(value + 0.5)


def scale_vector(vector, factor):
    return {feature: round_half_up(weight * factor) for feature, weight in vector.items()}


def multiply_vectors(a, b):
    return sum(a[feature] * b[feature] for feature in a.keys() & b.keys())


def weigh_contexts(rows, beta, min_count):
    """Return {word: {kept context: weight}}."""
    kept = defaultdict(dict)
    for (word, *context), (count, pmi) in compute_associations(rows).items():
        weight = round_half_up(1e4 * log((count + 0.025) / (count / exp(pmi) + 0.025)))
        if pmi >= beta and count >= min_count and weight > 0:
            kept[word][tuple(context)] = weight
    return kept


def weigh_spellings(words, lexicon):
    """Return {word: {kanji or reading: weight}}, given {word: (reading, normalized form)}."""
    features = {}
    for word in words:
        reading, normalized_form = lexicon.get(word, (word, ""))
        kanji = KANJI.findall(word + normalized_form)
        features[word] = dict.fromkeys(kanji, 10000) | {f"/{reading}": 3000}
    frequencies = Counter(feature for vector in features.values() for feature in vector)
    for word, vector in features.items():
        vector = {key: round_half_up(x * log(1 + len(words) / frequencies[key])) for key, x in vector.items()}
        features[word] = scale_vector(vector, UNIT * sqrt(SPELLING_SHARE / multiply_vectors(vector, vector)))
    return features


def weigh_classes(rows, totals):
    """Return {word: {class of collocates: weight}}."""
    counts, class_totals, classes = defaultdict(Counter), Counter(), {}
    for word, _, collocate, count in rows:
        for name in set(KANJI.findall(collocate)) or {collocate}:
            counts[word][name] += count
            class_totals[name] += count
    for word, class_counts in counts.items():
        if totals[word] < 20:
            continue
        expected = {name: totals[word] * class_totals[name] / totals.total() for name in class_counts}
        weights = {
            n: round_half_up(1e4 * log((f + 0.3) / (expected[n] + 0.3))) for n, f in class_counts.items()
        }
        strongest = sorted(weights, key=lambda name: (-weights[name], name))[:100]
        vector = {f"*{name}": weights[name] for name in strongest if weights[name] > 0}
        classes[word] = scale_vector(vector, UNIT * sqrt(0.185 / (multiply_vectors(vector, vector) or 1)))
    return classes


def select_postings(vectors, totals, exponent, limit):
    """Return {feature: its `limit` strongest words, and the word that it names}."""
    postings = defaultdict(list)
    for word, vector in vectors.items():
        for feature, weight in vector.items():
            strength = inf if feature == (word,) else weight * totals[word] ** exponent
            postings[feature].append((-strength, -totals[word], word))
    return {
        feature: {word for *_, word in sorted(keys)[: limit + (min(keys)[0] == -inf)]}
        for feature, keys in postings.items()
    }


def find_first_order_neighbours(features, spellings, totals):
    """Return {word: {neighbour: (context cosine, spelling cosine)}}."""
    priors = {word: (total / (total + 1000)) ** 0.15 for word, total in totals.items()}
    shrunk_features = {word: scale_vector(vector, priors[word]) for word, vector in features.items()}
    postings = select_postings(features, totals, 0.5, 200)
    neighbours = defaultdict(dict)
    for word, vector in features.items():
        products = Counter()
        for feature, weight in vector.items():
            for other in postings[feature]:
                products[other] += weight * shrunk_features[other][feature]
        cutoff = [*sorted(products.values(), reverse=True), *[0] * 62][21 if totals[word] < 20 else 61]
        for other, product in products.items():
            if product > cutoff and other != word:
                spelling = multiply_vectors(spellings[word], spellings[other])
                neighbours[word][other] = (
                    max(product / priors[other] - spelling, 0) / UNIT**2 / (1 - SPELLING_SHARE),
                    spelling / UNIT**2 / SPELLING_SHARE,
                )
    return neighbours


def compute_vectors(neighbours, spellings, totals):
    """Return {word: its refined vector before the prior}."""
    hubness = {
        word: sum(sorted(round(1e6 * c) for c, _ in neighbours[word].values())[-10:]) / 1e7 + 0.01
        for word in spellings
    }
    vectors = {}
    for word, spelling in spellings.items():
        weights = {}
        for other, (c, s) in neighbours[word].items():
            similarity = c + s * (0.2 * sqrt(hubness[word]) + 0.3 * c)
            weights[other,] = round_half_up(1e2 * similarity**2 * totals[other] ** 0.15 / hubness[other] ** 2)
        norm = sqrt(multiply_vectors(weights, weights))
        min_weight = norm * 0.04 * sqrt(max(1, 60 / totals[word]))
        vectors[word] = (
            {
                feature: sqrt(0.53) * weight / norm
                for feature, weight in weights.items()
                if weight > min_weight
            }
            | {(word,): sqrt(0.38)}
            | {feature: sqrt(0.09 / SPELLING_SHARE) * weight / UNIT for feature, weight in spelling.items()}
        )
    return vectors


def compute_dot_products(rows, contexts, lexicon, pos):
    """Return {(word, other): the dot product of their refined vectors}."""
    totals = Counter()
    for word, _, _, count in rows:
        totals[word] += count
    spellings = weigh_spellings(contexts, lexicon)
    classes = weigh_classes(rows, totals) if lexicon and pos == "noun" else {}
    coordinated_words = {verb for _, particle, verb, count in rows if particle == "coordinate" and count}
    features = {}
    for word, vector in contexts.items():
        own_context = {("coordinate", word): 3e4} if word in coordinated_words else {}
        scale = UNIT * sqrt(0.74 / (multiply_vectors(vector, vector) + 9e8))
        features[word] = scale_vector(own_context | vector, scale) | classes.get(word, {}) | spellings[word]
    vectors = compute_vectors(find_first_order_neighbours(features, spellings, totals), spellings, totals)
    postings = select_postings(vectors, totals, 1, 40)
    for word, vector in vectors.items():
        vectors[word] = scale_vector(vector, UNIT * (totals[word] / (totals[word] + 1000)) ** 0.11)
    return {
        (a, b): sum(
            vectors[a][f] * vectors[b][f] for f in vectors[a].keys() & vectors[b] if {a, b} & postings[f]
        )
        for a, b in permutations(vectors, 2)
    }


def score_words(
    rows, beta=0, min_count=1, min_contexts=5, particles=0, min_shared=1, words=None, lexicon=None, pos="noun"
):
    """Return {(word, neighbour): (score, shared)}, with each pair in both orders."""
    kept = weigh_contexts(rows, beta, min_count)
    contexts = {word: vector for word, vector in kept.items() if len(vector) >= min_contexts}
    signatures = {word: compute_signature(vector, particles) for word, vector in contexts.items()}
    return {
        (a, b): (dot_product / UNIT**2 + compute_cosine(contexts[a], contexts[b]) / 1000, shared)
        for (a, b), dot_product in compute_dot_products(rows, contexts, lexicon or {}, pos).items()
        if signatures[a] == signatures[b]
        and (words is None or (a in words and b in words))
        and (shared := len(contexts[a].keys() & contexts[b].keys())) >= min_shared
    }


def rank_neighbours(pairs, top=10):
    """Return the rows of `thesaurus`, given the result of `score_words`."""
    neighbours = select_neighbours({pair: score for pair, (score, _) in pairs.items()}, top)
    return [
        (word, rank, neighbour, *pairs[word, neighbour])
        for word in sorted(neighbours)
        for rank, neighbour in enumerate(neighbours[word], 1)
    ]


def rank_pairs(pairs, top=100):
    """Return the rows of `query`, given the result of `score_words`."""
    ranked = sorted((pair for pair in pairs if pair[0] < pair[1]), key=lambda pair: (-pairs[pair][0], pair))
    return [(rank, *pair, *pairs[pair]) for rank, pair in enumerate(ranked[:top], 1)]
