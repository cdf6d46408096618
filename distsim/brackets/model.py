"""The linear bracket classifier and its file format: JSON with feature names and integer weights."""

import json
from pathlib import Path
from typing import Self

import numpy as np

from distsim.brackets import LABELS
from distsim.brackets.context import Context, extract_contexts
from distsim.brackets.features import FAMILIES, FAMILY_INDEXES, extract_features
from distsim.brackets.pairs import Pair, find_pairs
from distsim.core.errors import DistsimError
from distsim.io.atomic import open_output
from distsim.io.streams import open_binary

FORMAT_VERSION = 1
BUNDLED_MODEL_PATH = Path(__file__).with_name("model.json.gz")
MAX_MODEL_BYTES = 128 * 2**20  # after decompression
_FORMAT_NAME = "distsim brackets model"


class Model:
    """A linear classifier. `weights` maps a feature to one weight for each (bracket family, label)."""

    def __init__(self, labels: list[str], weights: dict[str, list[int]], credit: str = ""):
        self.labels, self.weights, self.credit = labels, weights, credit
        self._row_indexes = {name: index for index, name in enumerate(weights, 1)}
        matrix = np.array([[0] * len(FAMILIES) * len(labels), *weights.values()], np.int64)
        self._family_matrices = list(
            matrix.reshape(len(matrix), len(FAMILIES), len(labels)).swapaxes(0, 1).copy()
        )

    def predict_label(self, context: Context) -> str:
        rows = list(filter(None, map(self._row_indexes.get, extract_features(context))))
        scores = self._family_matrices[FAMILY_INDEXES[context.kind]].take(rows, axis=0).sum(axis=0)
        return self.labels[int(scores.argmax())]

    def classify_line(self, line: str) -> list[tuple[Pair, str]]:
        """Return each bracket pair of `line` with its label, in the order of the opening brackets."""
        if not (pairs := find_pairs(line)):
            return []
        return list(zip(pairs, map(self.predict_label, extract_contexts(line, pairs)), strict=True))

    def save(self, path: Path | None) -> None:
        """Write the model to `path`, compressed according to its extension, or to standard output."""
        header = {
            "name": _FORMAT_NAME,
            "format": FORMAT_VERSION,
            "credit": self.credit,
            "labels": self.labels,
        }
        text = json.dumps(header | {"weights": self.weights}, ensure_ascii=False, separators=(",", ":"))
        with open_output(path) as stream:
            stream.write(text.encode(errors="replace"))

    @classmethod
    def load(cls, path: str | Path | None = None) -> Self:
        """Read the model at `path`, or the bundled model."""
        path = str(path or BUNDLED_MODEL_PATH)
        with open_binary(path) as stream:
            data = stream.read(MAX_MODEL_BYTES + 1)
        if len(data) > MAX_MODEL_BYTES:
            raise DistsimError(
                f"{path} exceeds the limit of {MAX_MODEL_BYTES // 2**20} MiB for a bracket model."
            )
        try:
            content = json.loads(data)
            if content["name"] != _FORMAT_NAME:
                raise ValueError(content["name"])
            if content["format"] != FORMAT_VERSION:
                raise DistsimError(
                    f"{path} is a model of format {content['format']}, and this version of distsim reads "
                    f"format {FORMAT_VERSION}. Upgrade distsim, or train the model again."
                )
            if not content["labels"] or not set(content["labels"]) <= set(LABELS):
                raise ValueError(content["labels"])
            return cls(list(content["labels"]), content["weights"], content["credit"])
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            raise DistsimError(
                f"{path} is not a bracket model, or is damaged. Create one with: distsim brackets train"
            ) from error
