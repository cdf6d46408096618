"""The analysis options: defaults, validation, and the values that they pass to the templates."""

import math
import numbers
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypedDict, Unpack, get_args
lazy import hashlib

from distsim.core.errors import DistsimError
from distsim.core.relations import PARTICLES, Pos, parse_particles
from distsim.core.words import validate_word

MAX_INTEGER_OPTION = 2**31 - 1
TOP_PAIRS = 100
TOP_NEIGHBOURS = 10

Measure = Literal["simpson-jaccard", "jaccard", "simpson", "ppmi-cosine", "refined"]
DEFAULT_MEASURE: Measure = "simpson-jaccard"

_SET_DEFAULTS = {"beta": 2.5, "min_count": 1, "min_contexts": 20, "min_shared": 3}
# The weighted measures discount weak contexts themselves, so their thresholds are lower.
_WEIGHTED_DEFAULTS = {
    "ppmi-cosine": {"beta": 0.0, "min_count": 1, "min_contexts": 20, "min_shared": 1},
    "refined": {"beta": 0.0, "min_count": 1, "min_contexts": 5, "min_shared": 1},
}


class Options(TypedDict, total=False):
    """The keyword arguments of a query. An option that is absent or None takes its default."""

    particles: int | str | Sequence[str] | None
    beta: float | None
    min_count: int | None
    min_contexts: int | None
    min_shared: int | None
    measure: Measure | None
    top: int | None
    words: Collection[str] | None
    headwords: Collection[str] | None
    pos: Pos | None


@dataclass(frozen=True)
class Settings:
    """Validated options, with every default applied."""

    particles: tuple[str, ...]
    beta: float
    min_count: int
    min_contexts: int
    min_shared: int
    measure: Measure
    top: int
    words: tuple[str, ...] | None
    headwords: tuple[str, ...] | None
    pos: Pos

    @classmethod
    def from_options(cls, defaults: Options | None = None, /, **options: Unpack[Options]) -> Self:
        """Validate `options`. `defaults` overrides the built-in defaults for those that are not given."""
        if unknown := sorted(options.keys() - Options.__optional_keys__):
            valid_names = ", ".join(sorted(Options.__optional_keys__))
            raise DistsimError(f"Unknown option {unknown[0]}. The options are: {valid_names}.")
        given: dict[str, Any] = {**(defaults or {})}
        given |= {name: value for name, value in options.items() if value is not None}
        measure = _validate_choice("measure", given.get("measure", DEFAULT_MEASURE), get_args(Measure))
        given = {"top": TOP_NEIGHBOURS, **_WEIGHTED_DEFAULTS.get(measure, _SET_DEFAULTS), **given}
        return cls(
            particles=parse_particles(given.get("particles", 0)),
            beta=validate_number("beta", given["beta"]),
            min_count=_validate_integer("min-count", given["min_count"]),
            min_contexts=_validate_integer("min-contexts", given["min_contexts"]),
            min_shared=_validate_integer("min-shared", given["min_shared"]),
            measure=measure,
            top=_validate_integer("top", given["top"]),
            words=validate_words("words", given.get("words")),
            headwords=validate_words("headwords", given.get("headwords")),
            pos=_validate_choice("pos", given.get("pos", "noun"), get_args(Pos)),
        )

    @property
    def weighted(self) -> bool:
        return self.measure in _WEIGHTED_DEFAULTS

    @property
    def bind_parameters(self) -> dict[str, Any]:
        """The values to bind. A list is joined into one string, which every engine binds quickly."""
        return vars(self) | {
            "particles": ",".join(self.particles),
            "case_particles": ",".join(PARTICLES),
            "words": "\n".join(self.words or ()),
            "headwords": "\n".join(self.headwords or ()),
        }

    @property
    def template_context(self) -> dict[str, Any]:
        """The choices that change the text of a query."""
        return {
            "measure": self.measure,
            "pos": self.pos,
            "weighted": self.weighted,
            "bucketed": bool(self.particles),
            "has_words": self.words is not None,
            "has_headwords": self.headwords is not None,
        }

    def to_record(self) -> dict[str, Any]:
        """Return the settings as they are stored with a result. A word list is recorded by its digest."""
        word_lists = {name: _digest_words(getattr(self, name)) for name in ("words", "headwords")}
        return {**vars(self), "particles": list(self.particles), **word_lists}


def validate_number(option: str, value: object) -> float:
    """Return `value` as a finite float. NumPy scalars are accepted."""
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise DistsimError(f"--{option} must be a finite number, such as 0.5, not {value!r}.")
    return float(value)


def _validate_integer(option: str, value: object) -> int:
    if not isinstance(value, numbers.Integral) or not 1 <= int(value) <= MAX_INTEGER_OPTION:
        raise DistsimError(f"--{option} must be an integer from 1 to {MAX_INTEGER_OPTION:,}, not {value!r}.")
    return int(value)


def _validate_choice[T](option: str, value: object, choices: tuple[T, ...]) -> T:
    if not isinstance(value, str) or value not in choices:
        raise DistsimError(f"--{option} must be one of {', '.join(map(str, choices))}, not {value!r}.")
    return choices[choices.index(value)]


def validate_words(option: str, words: object) -> tuple[str, ...] | None:
    if words is None:
        return None
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise DistsimError(f"{option} must be a collection of strings, not {type(words).__name__}.")
    # A column of an Arrow table, such as an earlier result, iterates as Arrow scalars.
    values = words.to_pylist() if hasattr(words, "to_pylist") else words
    return tuple(sorted({validate_word(word, f"Each of {option}") for word in values}))


def _digest_words(words: tuple[str, ...] | None) -> dict[str, Any] | None:
    if words is None:
        return None
    return {"count": len(words), "sha256": hashlib.sha256("\n".join(words).encode()).hexdigest()}
