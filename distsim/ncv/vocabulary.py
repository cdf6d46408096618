"""Dictionary encoding of a column across all sources. Each distinct spelling is validated once."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pyarrow as pa
lazy import pyarrow.compute as pc

from distsim.core.words import PADDING
from distsim.ncv.arrays import Vector, concatenate_values, create_binary_array, to_arrow, to_numpy
from distsim.ncv.chunks import Column
from distsim.ncv.fields import CONTROL_CHARACTERS, MAX_WORD_SIZE, parse_count, parse_word

# The codes of the fields that have no id or count.
INVALID = -1
BLANK = -2

_IRREGULAR_WORD = f"^$|^[{PADDING}]|[{PADDING}]$|{CONTROL_CHARACTERS}"


class Vocabulary:
    """Maps each spelling to a code: its count, or its word's id, the index of the normalized spelling."""

    def __init__(self, column: str) -> None:
        self.column = column
        self.spellings = create_binary_array([])
        self._codes = np.empty(0, np.int64 if column == "count" else np.int32)

    def __len__(self) -> int:
        return len(self.spellings)

    def encode_columns(self, columns: Sequence[Column]) -> list[Vector]:
        """Return the code of every field. The cost is linear in the fields plus the known spellings."""
        spelling_indexes = self._add_spellings([column.values for column in columns])
        self._encode_new_spellings()
        is_identity = np.array_equal(self._codes, np.arange(len(self))) and self.column != "count"
        codes = spelling_indexes if is_identity else map(self._codes.take, spelling_indexes)
        return [
            code if indices is None else code.take(indices)
            for code, (_, indices) in zip(codes, columns, strict=True)
        ]

    def to_table(self) -> pa.Table:
        """Return the columns `id` and `word` of the valid, normalized spellings."""
        ids = to_arrow(self._codes[self._codes == np.arange(len(self))])
        return pa.Table.from_arrays([ids, self.spellings.take(ids).view(pa.string())], ["id", "word"])

    def _add_spellings(self, arrays: Sequence[pa.Array]) -> list[Vector]:
        """Append the unknown values of `arrays` to `spellings`, and return the index of every value."""
        encoded = pa.chunked_array([self.spellings, *arrays]).dictionary_encode()
        # The result has one chunk per non-empty array, and all chunks share one dictionary.
        chunks = [chunk for chunk in encoded.chunks if len(chunk)]
        indexes = (to_numpy(chunk.indices) for chunk in chunks[bool(len(self)) :])
        self.spellings = chunks[-1].dictionary if chunks else self.spellings
        return [next(indexes) if len(array) else np.empty(0, np.int32) for array in arrays]

    def _encode_new_spellings(self) -> None:
        start = len(self._codes)
        if start == len(self):
            return
        self._codes = np.append(self._codes, np.arange(start, len(self), dtype=self._codes.dtype))
        indexes = start + self._find_irregular_spellings(self.spellings[start:])
        normalized_words = {}
        for index, spelling in zip(
            indexes.tolist(), self.spellings.take(to_arrow(indexes)).to_pylist(), strict=True
        ):
            try:
                field = spelling.decode()
                if not field.strip(PADDING):
                    self._codes[index] = BLANK
                elif self.column == "count":
                    self._codes[index] = parse_count(field)
                elif (word := parse_word(self.column, field)) != field:
                    normalized_words[index] = word.encode()
            except ValueError:
                self._codes[index] = INVALID
        if normalized_words:
            (ids,) = self._add_spellings([create_binary_array(list(normalized_words.values()))])
            self._codes = np.append(self._codes, np.arange(len(self._codes), len(self), dtype=np.int32))
            self._codes[list(normalized_words)] = ids

    def _find_irregular_spellings(self, spellings: pa.Array) -> Vector:
        """Return the indexes of the spellings that are not evidently valid, normalized words."""
        if self.column in ("noun", "verb"):
            with suppress(pa.ArrowInvalid):
                words = spellings.cast(pa.string())
                # Every substring of a text in NFC is in NFC.
                if unicodedata.is_normalized("NFC", concatenate_values(words).decode()):
                    is_irregular = to_numpy(pc.match_substring_regex(words, _IRREGULAR_WORD))
                    return np.flatnonzero(is_irregular | (to_numpy(pc.binary_length(words)) > MAX_WORD_SIZE))
        return np.arange(len(spellings))
