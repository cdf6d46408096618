"""Relations between a noun and the phrase before it: の, coordination, and attributive predicates."""

from collections.abc import Callable

from distsim.text.parsing import ParsedText
from distsim.text.phrases import Phrase
from distsim.text.word_classes import ADVERB_STEMS, COMITATIVE_NOUNS, CONJUNCTIVE_NOUNS


def add_modifier_relations(text: ParsedText, is_postposition: Callable[[int], bool]) -> None:
    """Record `no_head`, `no_modifier`, `coordinate`, `adjective_modifier` and `verb_modifier`."""
    phrases, heads = text.phrases, text.heads
    for index, phrase in text.select_phrases("is_nominal"):
        previous = phrases[index - 1]
        if previous.has_period or phrase.is_light_verb or (phrase.is_adjectival and phrase.ending == "ナ"):
            continue
        if previous.is_genitive:
            _add_symmetric(text, index - 1, "no_head", index, "no_modifier")
        elif phrase.is_quantity or not heads[index].is_content:
            continue
        elif previous.is_adjectival:
            _add_adjective_modifier(text, index)
        elif previous.kind == "verb":
            if _modifies_noun(text, index - 1) and not is_postposition(index - 1):
                text.add_occurrence(index, "verb_modifier", text.get_predicate(index - 1))
        elif previous.is_coordinated or previous.has_comma or previous.tail == "も":
            if _is_coordination(text, index):
                _add_symmetric(text, index - 1, "coordinate", index, "coordinate")
        elif previous.tags == "及" and _is_bare_noun(phrases[index - 2]):
            _add_symmetric(text, index - 2, "coordinate", index, "coordinate")


def _add_symmetric(text: ParsedText, left: int, forward: str, right: int, backward: str) -> None:
    """Record each of two nouns as the collocate of the other."""
    left_head, right_head = text.heads[left], text.heads[right]
    is_noun = text.is_content_noun(left) if forward == "coordinate" else text.phrases[left].is_nominal
    if is_noun and left_head.text != right_head.text:
        text.add_occurrence(left, forward, right_head)
        text.add_occurrence(right, backward, left_head)


def _add_adjective_modifier(text: ParsedText, index: int) -> None:
    adjective = text.phrases[index - 1]
    if not adjective.is_predicate or _modifies_noun(text, index - 1):
        if text.heads[index - 1].lemma != "無い":  # in 縁のない人, it describes 縁
            text.add_occurrence(index, "adjective_modifier", text.heads[index - 1])
        # の skips a na-adjective, as in 日本の伝統的な料理, but is the subject of an i-adjective: 髪の長い人.
        genitive = text.phrases[index - 2]
        if adjective.kind != "adjective" and genitive.is_genitive:
            _add_symmetric(text, index - 2, "no_head", index, "no_modifier")


def _modifies_noun(text: ParsedText, index: int) -> bool:
    """Return whether the predicate `phrases[index]` describes the noun in the next phrase."""
    predicate, noun = text.phrases[index], text.heads[index + 1]
    if predicate.tail or "様" in predicate.ending or noun.lemma in CONJUNCTIVE_NOUNS:
        return False
    # そういう and its variants are determiners.
    is_determiner = text.heads[index].lemma in ("言う", "する") and text.phrases[index - 1].tags == "副"
    return text.is_attributive(index) and not is_determiner


def _is_coordination(text: ParsedText, index: int) -> bool:
    """Return whether `phrases[index]` is coordinated with the phrase before it."""
    phrase, previous, lemma = text.phrases[index], text.phrases[index - 1], text.heads[index].lemma
    if previous.kind != "noun" or (phrase.particle == "に" and lemma in ADVERB_STEMS):
        return False
    if previous.is_coordinated:
        return lemma not in COMITATIVE_NOUNS
    if previous.tail == "も":
        return phrase.tail == "も"
    # A comma joins the items of a list of at least three, or of one that ends in など.
    is_list = (
        _is_list_item(phrase) or phrase.tail[:1] in ("等", "や") or _is_list_item(text.phrases[index - 2])
    )
    return is_list and _is_list_item(previous) and text.heads[index - 1].tag != "時"


def _is_bare_noun(phrase: Phrase) -> bool:
    return phrase.kind == "noun" and not phrase.has_period and not phrase.tail.strip("」")


def _is_list_item(phrase: Phrase) -> bool:
    return phrase.has_comma and _is_bare_noun(phrase)
