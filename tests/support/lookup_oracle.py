"""The expected rows of the lookups, derived from the oracle."""

from collections import Counter
from math import log2

from pytest import approx

from support import oracle

PARTICLE_ORDER = [*oracle.PARTICLES, "まで"]


def transpose_rows(rows):
    """Return the rows with the verbs as headwords."""
    return [(verb, particle, noun, count) for noun, particle, verb, count in rows]


class LookupOracle:
    """`options` has every option, as `generators.option_sets` draws them."""

    def __init__(self, rows, options):
        self.rows, self.options = rows, options
        self.triples = oracle.compute_associations(rows)
        self.nouns = sorted({row[0] for row in rows})
        self.listed = [noun for noun in self.nouns if noun in (options["words"] or self.nouns)]
        self.kept = oracle.filter_contexts(rows, options["beta"], options["min_count"], options["measure"])
        self.eligible = [noun for noun in self.listed if len(self.kept[noun]) >= options["min_contexts"]]

    def get_signature(self, noun, particles=None):
        return oracle.compute_signature(
            self.kept[noun], self.options["particles"] if particles is None else particles
        )

    def get_association(self, noun, context):
        count, pmi = self.triples.get((noun, *context), (0, None))
        return count, approx(pmi)

    def compute_score(self, a, b, measure=None):
        if self.kept[a].keys().isdisjoint(self.kept[b]):
            return 0
        return oracle.compute_score(measure or self.options["measure"], self.kept[a], self.kept[b])

    def join_nouns(self):
        return oracle.join_nouns(
            self.rows, **{name: value for name, value in self.options.items() if name != "top"}
        )

    def list_neighbours(self, word):
        return oracle.rank_neighbours(self.rows, headwords=[word], **self.options)

    def list_contexts(self, a, b, kept_by):
        """Return particle, verb, both counts and both PMIs for the contexts that exactly `kept_by` keep."""

        def compute_strength(context):
            return min(count * pmi for count, pmi in (self.triples[noun, *context] for noun in kept_by))

        contexts = [
            c for c in self.kept[kept_by[0]] if [noun for noun in (a, b) if c in self.kept[noun]] == kept_by
        ]
        rows = []
        for context in sorted(contexts, key=lambda context: (-compute_strength(context), context)):
            (count_a, pmi_a), (count_b, pmi_b) = (self.get_association(noun, context) for noun in (a, b))
            rows.append((*context, count_a, count_b, pmi_a, pmi_b))
        return rows

    def list_collocates(self, word):
        relation_totals, collocate_totals = Counter(), Counter()
        for noun, particle, verb, count in self.rows:
            relation_totals[noun, particle] += count
            collocate_totals[verb] += count
        rows = []
        for particle in PARTICLE_ORDER:
            ranked = sorted(
                (-(14 + log2(2 * count / (relation_totals[word, particle] + collocate_totals[verb]))), verb)
                for (noun, relation, verb), (count, _) in self.triples.items()
                if (noun, relation) == (word, particle) and count >= self.options["min_count"]
            )
            rows += [
                (particle, verb, *self.get_association(word, (particle, verb)), approx(-log_dice))
                for log_dice, verb in ranked[: self.options["top"]]
            ]
        return rows

    def list_signatures(self):
        return [(noun, self.get_signature(noun), len(self.kept[noun])) for noun in self.eligible]

    def list_clusters(self):
        totals = Counter()
        for noun, *_, count in self.rows:
            totals[noun] += count
        buckets = {}
        for noun in sorted(self.eligible, key=lambda noun: -totals[noun]):
            buckets.setdefault(self.get_signature(noun), []).append(noun)
        rows = [(signature, len(nouns), " ".join(nouns[:5])) for signature, nouns in buckets.items()]
        return sorted(rows, key=lambda row: (-row[1], row[0]))

    def list_statistics(self):
        """Return the rows of `stats`, without those of the files."""
        read, kept = list(self.triples), [(noun, *c) for noun in self.eligible for c in self.kept[noun]]

        def create_row(section, item, count, share=None):
            return section, item, count(read), count(kept), count(read) - count(kept), share

        particles = Counter(triple[1] for triple in read)
        return [
            create_row("corpus", "triples", len),
            create_row("corpus", "occurrences", lambda triples: sum(self.triples[t][0] for t in triples)),
            create_row("corpus", "contexts", lambda triples: len({t[1:] for t in triples})),
            create_row("corpus", "nouns", lambda triples: len({t[0] for t in triples})),
            *(
                create_row(
                    "particle", p, lambda ts, p=p: sum(t[1] == p for t in ts), particles[p] / len(read)
                )
                for p in PARTICLE_ORDER
                if p in particles
            ),
        ]
