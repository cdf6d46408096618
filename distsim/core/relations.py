"""The case particles, and the other grammatical relations that the `particle` column can hold."""

import re
from collections.abc import Iterable
from typing import Literal

from distsim.core.errors import DistsimError
from distsim.core.words import normalize_word

Pos = Literal["noun", "verb", "adjective"]

PARTICLES = ("を", "に", "が", "で", "と", "から", "の", "へ", "より")
PARTICLE_PRESETS = (0, 4, 6, 9)
MAX_PARTICLES = 60  # A signature is aggregated as the bits of one bigint.

# The part of speech of each relation's collocate, in display order. Any other particle takes a verb.
COLLOCATE_POS: dict[str, Pos] = {
    **dict.fromkeys(PARTICLES, "verb"),
    "topic": "verb",
    "no_head": "noun",
    "no_modifier": "noun",
    "coordinate": "noun",
    "adjective_modifier": "adjective",
    "adjective_predicate": "adjective",
    "verb_modifier": "verb",
    "compound_head": "noun",
    "compound_modifier": "noun",
}
RELATIONS = tuple(COLLOCATE_POS)


def _split_names(text: str) -> set[str]:
    return set(re.findall(r"[^\s,、，]+", normalize_word(text)))


def parse_particles(value: object) -> tuple[str, ...]:
    """Return the particles that `--particles` selects, in signature order."""
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    text = normalize_word((",".join(map(str, value)) or "0") if is_list else str(value))  # type: ignore[call-overload]
    if text.isdecimal() and len(text) < 5 and int(text) in PARTICLE_PRESETS:
        return PARTICLES[: int(text)]
    names = _split_names(text)
    if not 0 < len(names) <= MAX_PARTICLES or not all(name.isalpha() or name in RELATIONS for name in names):
        raise DistsimError(
            f"--particles must be 0, 4, 6, 9 or a list of up to {MAX_PARTICLES} such as を,に,へ, "
            f"not {value!r}."
        )
    return (*(particle for particle in PARTICLES if particle in names), *sorted(names - set(PARTICLES)))


def parse_relations(text: str) -> tuple[str, ...]:
    """Return the relations that `--relations` selects: the nine particles and those listed, or `all`."""
    names = _split_names(text)
    if unknown := sorted(names - {"all", *RELATIONS}):
        raise DistsimError(
            f"--relations must be all or a list of {', '.join(RELATIONS[len(PARTICLES) :])}, "
            f"not {unknown[0]}."
        )
    return tuple(name for name in RELATIONS if name in PARTICLES or name in names or "all" in names)
