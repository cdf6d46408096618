"""The paper's feature matrices: the bracket kind, and the words before, inside and after an expression."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer

from distsim.brackets.context import Context
from distsim.brackets.evaluation.vectors import WordVectors
from distsim.brackets.evaluation.words import Form, Word, tokenize_text


class TokenizedContext(NamedTuple):
    """The words of an expression. At either end of a line, the adjacent word is empty."""

    kind: str
    before: Word
    inside: list[Word]
    after: Word


def tokenize_context(context: Context) -> TokenizedContext:
    before, inside, after = map(tokenize_text, (context.before, context.inside, context.after))
    return TokenizedContext(context.kind, before[-1], inside, after[0])


def build_bag_matrix(
    contexts: Sequence[TokenizedContext],
    form: Form,
    use_tags: bool,
    clusters: Mapping[str, int] | None = None,
) -> sparse.sparray:
    """Build a binary feature for each (position, word). A word in `clusters` is replaced by its cluster."""

    def name_features(context: TokenizedContext) -> Iterator[str]:
        yield f"kind {context.kind}"
        inside = (("inside", word) for word in context.inside)
        for position, word in [("before", context.before), *inside, ("after", context.after)]:
            text = word.get_form(form)
            yield (
                f"{position} class {clusters[text]}"
                if clusters and text in clusters
                else f"{position} word {text}"
            )
            if use_tags:
                yield f"{position} tag {word.tag}"

    return _build_binary_matrix(map(name_features, contexts))


def build_embedding_matrix(
    contexts: Sequence[TokenizedContext], form: Form, use_tags: bool, vectors: WordVectors
) -> sparse.sparray:
    """Concatenate the vectors of the word before, the last word inside and the word after."""
    names, dense_rows = [], []
    for context in contexts:
        words = {"before": context.before, "last": context.inside[-1], "after": context.after}
        tags = [f"{position} tag {word.tag}" for position, word in words.items() if use_tags]
        names.append([f"kind {context.kind}", *tags])
        dense_rows.append(
            np.concatenate([vectors.get_vector(word.get_form(form)) for word in words.values()])
        )
    return sparse.hstack([_build_binary_matrix(names), sparse.csr_array(np.array(dense_rows))], format="csr")


def _build_binary_matrix(rows: Iterable[Iterable[str]]) -> sparse.sparray:
    return sparse.csr_array(DictVectorizer().fit_transform(dict.fromkeys(names, 1) for names in rows))
