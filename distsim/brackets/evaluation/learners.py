"""The classifiers that `brackets evaluate` compares: one for each output row."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product

from scipy import sparse

from distsim.brackets.evaluation.baselines import build_bag_matrix, build_embedding_matrix, tokenize_context
from distsim.brackets.evaluation.cross_validation import Fold, Learner
from distsim.brackets.evaluation.resources import LexicalResources
from distsim.brackets.evaluation.words import FORMS, Form
from distsim.brackets.labelled import LabelledItem
from distsim.brackets.training import fit_svm, train_model


def create_learners(
    items: Sequence[LabelledItem], resources: LexicalResources
) -> dict[tuple[str, str], Learner]:
    """Return the learners by (features, variant). Baselines whose resource is missing are omitted."""

    def predict_with_baseline(matrix: sparse.sparray, fold: Fold) -> list[str]:
        svm = fit_svm(
            matrix[fold.train_indexes], [items[index].label for index in fold.train_indexes], cost=1
        )
        return list(svm.predict(matrix[fold.test_indexes]))

    def predict_with_model(use_examples: bool, fold: Fold) -> list[str]:
        model = train_model([items[index] for index in fold.train_indexes], use_examples)
        return [model.predict_label(items[index].context) for index in fold.test_indexes]

    contexts = [tokenize_context(item.context) for item in items]
    baselines: list[tuple[str, Callable[..., sparse.sparray], Mapping[Form, object]]] = [
        ("words", build_bag_matrix, dict.fromkeys(FORMS)),
        ("embedding", build_embedding_matrix, resources.vectors),
        ("clusters", build_bag_matrix, resources.vector_clusters),
        ("thesaurus", build_bag_matrix, resources.thesaurus_clusters),
    ]
    learners: dict[tuple[str, str], Learner] = {}
    for (name, build_matrix, resource), form, use_tags in product(baselines, FORMS, (False, True)):
        if resource:
            matrix = build_matrix(contexts, form, use_tags, resource[form])
            learners[name, form + ("+" if use_tags else "-")] = partial(predict_with_baseline, matrix)
    learners["distsim", "no-examples"] = partial(predict_with_model, False)
    learners["distsim", "default"] = partial(predict_with_model, True)
    return learners
