"""The results that the rules and the CoNLL-U reader have in common."""

from typing import NamedTuple


class Sentence(NamedTuple):
    """A sentence in its original spelling, without line breaks, and the source line on which it starts."""

    line: int
    text: str


# (sentence index, noun, relation, collocate, the collocate's normalised form, compound).
# `compound` is the noun compound that the noun heads, or "". A plain tuple is faster to create.
type Occurrence = tuple[int, str, str, str, str, str]
