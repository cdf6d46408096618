"""Reading the parameters of a request, within limits. An invalid one ends the request with status 400."""

from collections.abc import Collection
from typing import Any, get_args

from flask import abort, request

from distsim.core.relations import Pos, parse_particles
from distsim.core.settings import DEFAULT_MEASURE
from distsim.core.words import normalize_word

MAX_WORD_LENGTH = 200
MAX_TOP = 1000
MAX_BETA = 20
TOP_EXAMPLES = 10
MAX_MIN_CONTEXTS = 1000

type QueryOptions = frozendict[str, Any]


def get_text(name: str, *, required: bool = True) -> str:
    text = request.values.get(name, "")
    if len(text) > MAX_WORD_LENGTH or "\0" in text:
        abort(400, f"{name} must be text of at most {MAX_WORD_LENGTH} characters.")
    text = normalize_word(text)
    if required and not text:
        abort(400, f"The parameter {name} is missing. Enter a word.")
    return text


def get_number[N: (int, float)](name: str, kind: type[N], minimum: int, maximum: int) -> N | None:
    if not (text := get_text(name, required=False)):
        return None
    try:
        if minimum <= (value := kind(text)) <= maximum:
            return value
    except ValueError:
        pass
    abort(400, f"{name} must be {'an integer' if kind is int else 'a number'} from {minimum} to {maximum:,}.")


def get_choice(name: str, choices: Collection[str], *, required: bool = False) -> str | None:
    text = get_text(name, required=False)
    if (text or required) and text not in choices:
        abort(400, f"{name} must be one of {', '.join(choices)}.")
    return text or None


def get_options(*names: str, **defaults: Any) -> QueryOptions:
    """Return `defaults`, overridden by those of the options `names` that the request has."""
    readers = {
        "top": lambda: get_number("top", int, 1, MAX_TOP),
        "pos": lambda: get_choice("pos", get_args(Pos)),
        "measure": lambda: get_choice("measure", [DEFAULT_MEASURE]),
        "beta": lambda: get_number("beta", float, 0, MAX_BETA),
        "min_contexts": lambda: get_number("min_contexts", int, 1, MAX_MIN_CONTEXTS),
        "particles": _get_particles,
    }
    return frozendict(defaults | {name: value for name in names if (value := readers[name]()) is not None})


def _get_particles() -> str | None:
    text = get_text("particles", required=False)
    return ",".join(parse_particles(text)) or None if text else None


def get_comparison_arguments() -> tuple[str, str, QueryOptions]:
    """Any control of /pairs selects the paper's measure: `refined` would recompute all its vectors."""
    options = get_options("pos", "top")
    if paper_options := get_options("measure", "beta", "min_contexts", "particles"):
        options |= paper_options | {"measure": DEFAULT_MEASURE}
    return get_text("a"), get_text("b"), options


def get_example_options() -> QueryOptions:
    return get_options("top", top=TOP_EXAMPLES, relation=get_text("relation", required=False) or None)


def get_pair_options() -> QueryOptions:
    return get_options("particles", "beta", "min_contexts", "top", measure=DEFAULT_MEASURE)
