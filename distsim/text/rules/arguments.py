"""Attaching nouns to predicates: the case particles, `topic` and `adjective_predicate`.

A noun is pending until the nearest predicate that follows it in its sentence and its quotation.
The named rules, which docs/text.md lists, are the exceptions.
"""

import re

from distsim.text.parsing import ParsedText
from distsim.text.phrases import Phrase
from distsim.text.word_classes import ADVERB_STEMS, CLAUSE_NOUNS, COMPLEMENT_NOUNS
from distsim.text.words import Word

_TE_FORM = "助?て[はもの]?(?:」.*)?"
# Verbs that are postpositions after a particle, and the tags that follow them in that use.
_POSTPOSITIONS = {
    (particle, lemma): re.compile(ending)
    for particles, lemmas, ending in [
        ("にニ", "つく 付く 就く 取る 当たる 渡る 亘る かける 連れる", _TE_FORM),
        ("にニ", "おく 於く", f"{_TE_FORM}|助"),
        ("にニ", "よる 因る 依る 対する 関する 際する", f"{_TE_FORM}|[と接ん].?|"),
        ("を", "通じる 通ずる", _TE_FORM),
        ("と", "する", _TE_FORM),
    ]
    for particle in particles
    for lemma in lemmas.split()
}
_POSTPOSITION_LEMMAS = {lemma for _, lemma in _POSTPOSITIONS} | {"言う"}
# The first particle of AをBとして and AからBにかけて.
_CORRELATED_PARTICLES = {"する": "を", "かける": "から"}
_KOTO_AUXILIARIES = {"が出来る", "の出来る", "が有る", "に成る", "と成る", "にする"}

# The limit keeps the time linear. No real sentence has more.
_MAX_PENDING_NOUNS = 16
# In phrases. A topic that would skip a more distant predicate is dropped, as its verb is uncertain.
_MAX_TOPIC_DISTANCE = 4


class ArgumentAttacher:
    """One pass over the phrases, which keeps the indexes of the pending nouns."""

    def __init__(self, text: ParsedText, particles_only: bool) -> None:
        self._text = text
        self._phrases = text.phrases
        self._heads = text.heads
        self._particles_only = particles_only
        self._pending: list[int] = []  # nouns with a case particle
        self._topics: list[int] = []  # nouns with は, も or no particle

    def add_relations(self) -> None:
        outer_scopes: list[tuple[list[int], list[int]]] = []  # one for each open bracket
        include_topics = not self._particles_only
        for index, phrase in enumerate(self._phrases):
            if phrase.open_count:
                outer_scopes.append((self._pending, self._topics))
                outer_scopes += [([], []) for _ in range(phrase.open_count - 1)]
                self._pending, self._topics = [], []
            if phrase.is_predicate:
                if self._pending or self._topics:
                    self._attach_to_predicate(index, phrase)
            elif self._pending and phrase.kind == "noun":
                self._attach_to_noun(index, phrase)
            if phrase.close_count and outer_scopes:
                self._pending, self._topics = outer_scopes[-phrase.close_count :][0]
                del outer_scopes[-phrase.close_count :]
            if phrase.has_period:
                self._pending, self._topics = [], []
                if phrase.ends_sentence:
                    outer_scopes.clear()
            elif phrase.particle:
                if phrase.particle not in "のとに" or self._is_argument(index, phrase):
                    self._pending.append(index)
                    if len(self._pending) > _MAX_PENDING_NOUNS:
                        del self._pending[0]
            elif include_topics and (phrase.is_topic or phrase.is_bare) and self._is_topic(index, phrase):
                self._topics = [*self._topics[-1:], index]

    def _is_argument(self, index: int, phrase: Phrase) -> bool:
        """Return whether a noun with の, と or に depends on a predicate."""
        following = self._phrases[index + 1]
        if phrase.particle == "の":  # rule: subject の
            return (following.kind == "verb" or following.kind == "adjective") and not phrase.has_comma
        if phrase.particle == "と":  # rule: coordination
            if following.kind in ("verb", "adjective") or following.tags[0] == "副" or phrase.has_wa:
                return True
            return self._heads[index + 1].lemma == "一緒"
        lemma, previous = self._heads[index].lemma, self._phrases[index - 1]
        if lemma in ADVERB_STEMS:  # rule: adverb
            return previous.is_genitive or len(phrase.constituents) > 1
        if lemma in ("共", "とも"):  # rule: postposition
            return not previous.tail.endswith("と")
        return lemma != "為" or not previous.is_predicate

    def _is_topic(self, index: int, phrase: Phrase) -> bool:
        """Rule: dropped particle. A bare noun counts before a predicate, unless it can be an adverb."""
        if not self._text.is_content_noun(index):
            return False
        if phrase.is_topic:
            return not phrase.is_coordinated or self._phrases[index + 1].kind != "noun"
        if self._heads[index].tag in "時質" or "数" in phrase.tags:
            return False
        following = self._phrases[index + 1]
        if following.tags == "副":
            following = self._phrases[index + 2]
        return following.kind == "verb" or following.is_adjectival

    def _attach_to_noun(self, index: int, phrase: Phrase) -> None:
        """Remove the pending nouns that depend on the noun `phrase`."""
        head, particle = self._heads[index], self._phrases[self._pending[-1]].particle
        is_adjacent = self._pending[-1] == index - 1
        if particle == "から" and "迄" in phrase.tail:  # rule: range
            self._pending.pop()
        elif head.tag == "変" and phrase.has_comma and not phrase.tail:  # rule: verbal noun
            if is_adjacent or self._phrases[index - 1].particle == "と":
                self._pending, self._topics = [], []
        elif is_adjacent and head.lemma in COMPLEMENT_NOUNS.get(particle, ()):  # rules: role, comparison
            following = self._phrases[index + 1]
            is_goal = following.kind == "verb" and not following.is_light_verb  # 机を中心に置く
            is_role = (phrase.tail in ("に", "") and not is_goal) or (
                phrase.tail == "と" and head.text.endswith("め")
            )
            if is_role or particle != "を":
                self._pending.pop()

    def _attach_to_predicate(self, index: int, phrase: Phrase) -> None:
        text, phrases, head = self._text, self._phrases, self._heads[index]
        is_verb = phrase.kind == "verb"
        predicate_index = index
        if is_verb:
            if head.lemma in _POSTPOSITION_LEMMAS and self.is_postposition(index):
                self._remove_pending(index - 1)
                self._remove_pending(index - 2, _CORRELATED_PARTICLES.get(head.lemma, ""))
                return
            if self._heads[index - 1].lemma in ("こと", "事") and self._is_auxiliary(index):
                self._remove_pending(index - 1)
                predicate_index = index - 2
        elif self._is_adverb(index, phrase):
            if self._heads[index + 1].lemma == "成る" and not self._particles_only:
                self._attach_to_resultative(index)
            return
        predicate = text.get_predicate(predicate_index)
        is_attributive = text.is_attributive(index)
        is_adjective = phrase.is_adjectival and not self._particles_only
        nouns, self._pending = self._pending, []
        for noun_index in nouns:
            noun, is_adjacent = phrases[noun_index], noun_index == index - 1
            if noun.particle == "の" and not (is_adjacent and is_attributive):  # rule: subject の
                continue
            if (noun.has_comma or noun.has_wa or not is_verb) and self._skips_predicate(
                noun, index, is_adjacent, is_attributive
            ):
                self._pending.append(noun_index)
            elif is_verb:
                text.add_occurrence(noun_index, noun.particle, predicate)
            elif (
                is_adjective
                and noun.particle in "がの"
                and index - noun_index <= 2
                and text.is_content_noun(noun_index)
            ):
                text.add_occurrence(noun_index, "adjective_predicate", predicate)
        if self._topics:
            self._attach_topics(index, predicate, is_attributive)

    def _attach_to_resultative(self, index: int) -> None:
        """Rule: resultative. In 値段が高くなる, the adjective describes the subject."""
        is_subject = self._phrases[index - 1].particle == "が" and self._text.is_content_noun(index - 1)
        for noun_index in [index - 1] if is_subject else self._topics[-1:]:
            self._text.add_occurrence(noun_index, "adjective_predicate", self._heads[index])
        self._topics = []

    def _attach_topics(self, index: int, predicate: Word, is_attributive: bool) -> None:
        """Rule: topic. A noun with は or も skips the predicates that modify a noun."""
        phrase = self._phrases[index]
        topics, self._topics = self._topics, []
        for noun_index in topics:
            noun = self._phrases[noun_index]
            is_local = noun.is_bare or (noun_index == index - 1 and noun.tail[-1] != "は")
            if is_attributive and not is_local and not phrase.tail:
                if index - noun_index <= _MAX_TOPIC_DISTANCE:
                    self._topics.append(noun_index)
            elif phrase.kind == "verb":
                self._text.add_occurrence(noun_index, "topic", predicate)
            elif phrase.is_adjectival and self._phrases[index - 1].particle != "が":
                self._text.add_occurrence(noun_index, "adjective_predicate", predicate)

    def is_postposition(self, index: int) -> bool:
        """Rule: postposition. について, による, として, という and similar forms are not verbs."""
        text, verb, lemma = self._text, self._phrases[index], self._heads[index].lemma
        if lemma not in _POSTPOSITION_LEMMAS:
            return False
        offset = text.offsets[index]
        previous = text.words[offset - 1]
        if lemma == "言う" and (previous.tag == "と" or previous.lemma == "って"):
            is_past = verb.ending == "助" and text.words[offset + 1].lemma == "た"
            return text.is_attributive(index) and (is_past or verb.ending == verb.tail)
        ending = _POSTPOSITIONS.get((previous.tag, lemma))
        return bool(ending and ending.fullmatch(verb.ending))

    def _is_auxiliary(self, index: int) -> bool:
        """Rule: auxiliary. ことができる and similar forms are part of the preceding verb."""
        pair = self._phrases[index - 1].particle + self._heads[index].lemma
        return pair in _KOTO_AUXILIARIES and self._phrases[index - 2].kind == "verb"

    def _is_adverb(self, index: int, phrase: Phrase) -> bool:
        """Rule: adverb. 大きく is not a predicate, unless it has a subject and no verb to modify."""
        head = self._heads[index]
        if phrase.ending or phrase.has_comma or phrase.has_period or head.is_final:
            return False
        if phrase.kind != "adjective":
            return True
        has_subject = self._phrases[index - 1].particle == "が"
        return not has_subject or (head.tag == "形" and self._phrases[index + 1].kind == "verb")

    def _skips_predicate(self, noun: Phrase, index: int, is_adjacent: bool, is_attributive: bool) -> bool:
        """Return whether `noun` depends on a later predicate than `phrases[index]`."""
        predicate = self._phrases[index]
        is_medial = not (predicate.has_comma or predicate.has_period)
        if predicate.kind != "verb":  # rule: adjective
            is_existential = noun.particle == "に" and self._heads[index].lemma == "無い"
            is_local = (
                noun.particle == "が"
                or is_existential
                or (is_adjacent and noun.particle not in ("で", "から", "へ"))
            )
            return (
                noun.particle == "を"
                or (noun.has_comma and is_medial)
                or (is_attributive and (noun.has_wa or not is_local))
            )
        if is_adjacent and not noun.has_comma:  # rule: main clause
            return False
        if is_attributive:  # a clause that ends in こと or の counts as a main clause
            is_clause = predicate.tail or self._heads[index + 1].lemma in CLAUSE_NOUNS
            return noun.has_wa or not is_clause
        is_quotation = predicate.tail == "と" and noun.particle == "が"
        return is_medial and (predicate.tail in ("て", "") or is_quotation)

    def _remove_pending(self, index: int, particle: str | None = None) -> None:
        """Remove `phrases[index]` if it is the last pending noun and, if given, has `particle`."""
        if self._pending[-1:] == [index] and particle in (None, self._phrases[index].particle):
            self._pending.pop()
