"""Training the bracket classifier: a linear SVM."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from distsim.brackets.context import Context
from distsim.brackets.features import FAMILIES, FAMILY_INDEXES, extract_features
from distsim.brackets.labelled import LabelledItem, read_bundled_examples
from distsim.brackets.model import Model

_SVM_COST = 0.05
_WEIGHT_SCALE = 1000  # Integer weights make the scores identical on every machine.
_EXCLUDED_LABEL_BIAS = -1000


def train_model(items: Sequence[LabelledItem], use_examples: bool = True, credit: str = "") -> Model:
    """Train on `items`, on a copy of each with its sentence isolated, and on the bundled examples."""
    training_items = [*items, *(item._replace(context=_isolate_sentence(item.context)) for item in items)]
    training_items += read_bundled_examples() if use_examples else []
    labels = np.array([item.label for item in training_items])
    families = np.array([FAMILY_INDEXES[item.context.kind] for item in training_items])

    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([Counter(extract_features(item.context)) for item in training_items])
    # Feature augmentation (Daumé): each feature has a shared weight, and one weight for each family.
    family_matrices = [
        sparse.diags_array((families == index) * 1.0) @ matrix for index in range(len(FAMILIES))
    ]
    svm = fit_svm(sparse.hstack([matrix, *family_matrices]), labels.tolist(), _SVM_COST, fit_intercept=False)

    coefficients = svm.coef_ if len(svm.classes_) > 2 else np.vstack([-svm.coef_, svm.coef_])
    shared_weights, *family_offsets = np.split(coefficients.T, 1 + len(FAMILIES))
    family_weights = [shared_weights + offsets for offsets in family_offsets]
    # Exclude the labels that a family has no item of, so that `clean` cannot remove a 「…」 as a symbol.
    for index, weights in enumerate(family_weights):
        if index in families:
            is_unseen = ~np.isin(svm.classes_, labels[families == index])
            weights[vectorizer.vocabulary_["bias"], is_unseen] = _EXCLUDED_LABEL_BIAS
    rows = np.rint(np.hstack(family_weights) * _WEIGHT_SCALE).astype(int).tolist()
    nonzero_rows = {name: row for name, row in zip(vectorizer.feature_names_, rows, strict=True) if any(row)}
    return Model(svm.classes_.tolist(), nonzero_rows, credit)


def fit_svm(
    matrix: sparse.sparray, labels: Sequence[str], cost: float, fit_intercept: bool = True
) -> LinearSVC:
    """Fit a linear SVM deterministically."""
    matrix = sparse.csr_array(matrix)
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)  # liblinear requires int32
    return LinearSVC(C=cost, fit_intercept=fit_intercept, max_iter=20_000, random_state=0).fit(matrix, labels)


def _isolate_sentence(context: Context) -> Context:
    """Return `context` as it would be if its sentence, or the cited headline that contains it, were a line.

    Labelled text often lacks its paragraph breaks, and the model must not depend on their absence.
    """
    if not context.parent_kind:
        opening, closing, kept_part_count = "。", "。", 2
    elif context.parent_kind == "『" and (context.before.endswith("『") or context.after.startswith("』")):
        opening, closing, kept_part_count = "『", "』", 1
    else:
        return context
    return context._replace(
        parent_kind="",
        before=context.before.rpartition(opening)[2],
        before_run=context.before_run.rpartition(opening)[2],
        after="".join(context.after.partition(closing)[:kept_part_count]),
        after_run="".join(context.after_run.partition(closing)[:kept_part_count]),
    )
