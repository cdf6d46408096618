"""Example sentences for a word or a collocation, and the positions of the words in them."""

import re
from itertools import product
from typing import Literal

from distsim.analysis.headwords import find_pos
from distsim.core.errors import DistsimError, log_notice
from distsim.core.relations import RELATIONS
from distsim.core.settings import TOP_NEIGHBOURS
from distsim.core.words import validate_word
from distsim.engine.runner import Runner

type Highlight = tuple[int, int, Literal["word", "collocate"]]

# The endings that can replace the last kana of a verb or an adjective.
_ENDINGS = {
    "う": "[わいうえお]|っ[たて]?",
    "く": "[かきくけこ]|[いっ][たて]?",
    "ぐ": "[がぎぐげご]|い[だで]?",
    "す": "し[たて]?|[さすせそ]",
    "つ": "[たちつてと]|っ[たて]?",
    "ぬ": "[なにぬねの]|ん[だで]?",
    "ぶ": "[ばびぶべぼ]|ん[だで]?",
    "む": "[まみむめも]|ん[だで]?",
    "る": "っ[たて]?|[らりるれろたて]|",
    "い": "かっ[たて]?|かろ|けれ|[いくきさう]|",
}
_IRREGULAR_ENDINGS = {
    "する": "する|すれ|し[たて]?|され|させ|せ",
    "ずる": "ず[るれ]|じ[たて]?|ぜ",
    "くる": "く[るれ]|き[たて]?|こ",
}
_MAX_SPANS = 50


def find_examples(
    runner: Runner,
    table: str,
    word: str,
    collocate: str | None = None,
    relation: str | None = None,
    top: int = TOP_NEIGHBOURS,
) -> None:
    """Store the `top` best sentences as `table`, and log why if there are none. `runner` reads a database."""
    parameters = {
        "word": validate_word(word),
        "collocate": "" if collocate is None else validate_word(collocate, "collocate"),
        "relation": "" if relation is None else validate_word(relation, "relation"),
        "top": top,
    }
    if parameters["relation"] not in ("", *RELATIONS):
        raise DistsimError(f"--relation must be one of {', '.join(RELATIONS)}, not {relation}.")
    _check_has_sentences(runner)
    runner = runner.bind(parameters=parameters)
    match_count = runner.create_table("example_matches", "examples/matches")
    matches = runner.bind(tables={"examples/matches": "example_matches"})
    if matches.create_table(table, "examples/examples") < top and match_count > 4 * top:
        # The first candidates were nearly all alike, as in boilerplate.
        matches.create_table(table, "examples/examples", read_all_matches=True)
    if not match_count:
        log_notice(
            _explain_missing_examples(
                runner, *(str(parameters[name]) for name in ("word", "collocate", "relation"))
            )
        )


def _check_has_sentences(runner: Runner) -> None:
    documents = runner.tables.get("documents")
    has_examples = documents and runner.engine.fetch_scalar(f"select bool_or(has_examples) from {documents}")
    if has_examples is None:
        raise DistsimError(
            "This source has counts but no sentences. Create a database with: distsim build TEXT..."
        )
    if not has_examples:
        raise DistsimError(
            "This database was built with --no-examples. To store its sentences, run: "
            "distsim build TEXT... --examples"
        )


def _explain_missing_examples(runner: Runner, word: str, collocate: str, relation: str) -> str:
    if not runner.fetch_rows("examples/matches", {"collocate": "", "relation": ""}):
        find_pos(runner, word)  # Raises an error, with suggestions, for an unknown word.
        return f"No stored sentence has {word}: its counts come from count files or from --no-examples."
    conditions = f" with {collocate}" * bool(collocate) + f" in the relation {relation}" * bool(relation)
    return f"No sentence has {word}{conditions}. To list its collocates, run: distsim profile {word}"


def find_highlights(sentence: str, word: str, collocate: str) -> list[Highlight]:
    """Return the spans of `word` and `collocate`, inflected or not, that are closest together."""
    word_spans, collocate_spans = _find_spans(sentence, word), _find_spans(sentence, collocate)
    pairs = [(a, b) for a, b in product(word_spans, collocate_spans) if a[1] <= b[0] or b[1] <= a[0]]
    if pairs:
        a, b = min(pairs, key=lambda pair: max(pair)[0] - min(pair)[1])
        return sorted([(*a, "word"), (*b, "collocate")])
    if word_spans:
        return [(*word_spans[0], "word")]
    return [(*span, "collocate") for span in collocate_spans[:1]]


def _find_spans(sentence: str, word: str) -> list[tuple[int, int]]:
    pattern = re.escape(word)
    if word[-2:] in _IRREGULAR_ENDINGS and (word[-2:] != "くる" or word == "くる"):
        pattern = f"{re.escape(word[:-2])}(?:{_IRREGULAR_ENDINGS[word[-2:]]})"
    elif len(word) > 1 and word[-1] in _ENDINGS:
        pattern = f"{re.escape(word[:-1])}(?:{_ENDINGS[word[-1]]})"
    return [match.span() for match in re.finditer(pattern, sentence, re.IGNORECASE) if match[0]][:_MAX_SPANS]
