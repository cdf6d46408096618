"""The relations in CoNLL-U, from the arcs of a Universal Dependencies parser or treebank."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from distsim.core.errors import DistsimError
from distsim.core.relations import PARTICLES
from distsim.text.characters import normalize_characters
from distsim.text.documents import Segment
from distsim.text.lexicon import describe_word, find_dictionary_form
from distsim.text.occurrences import Occurrence, Sentence
from distsim.text.word_classes import CONJUNCTIVE_NOUNS, DETERMINER_PREFIXES, FUNCTION_NOUNS
from distsim.text.words import MAX_WORD_LENGTH, is_bound_suffix

_COLUMN_COUNT = 10
_UNATTACHED_ID = re.compile(r"\d+[-.]\d+")  # a multiword token or an empty node
_NOUN_TAGS = ("NOUN", "PROPN")
_ARGUMENT_ARCS = ("nsubj", "obj", "iobj", "obl", "nmod", "dislocated")
_COORDINATORS = {"と", "や", "とか", "か", "やら"}
_VERB_ENDINGS = tuple("うくぐすずつぬふぶむる")
_MAX_TERM_TOKENS = 12


class _Token(NamedTuple):
    id: int
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int
    arc: str


class ConlluAnalyzer:
    """Finds the sentences and occurrences of CoNLL-U segments."""

    def __init__(self, normalize: bool, terms: Iterable[str]) -> None:
        self._normalize = normalize
        self._terms = frozenset(unicodedata.normalize("NFKC", term) for term in terms)
        self._get_form = lru_cache(maxsize=100_000)(lambda word: describe_word(word)[1])

    def analyze_segments(
        self, source: str, segments: list[Segment]
    ) -> tuple[list[Sentence], list[Occurrence]]:
        sentences: list[Sentence] = []
        occurrences: list[Occurrence] = []
        spell = self._get_form if self._normalize else str
        for segment in segments:
            for sentence, tokens in _parse_sentences(source, segment):
                occurrences += [
                    (
                        len(sentences),
                        spell(noun),
                        relation,
                        spell(word),
                        self._get_form(word),
                        spell(compound),
                    )
                    for noun, relation, word, compound in _Tree(tokens, self._terms).find_relations()
                    if _is_counted(noun, relation, word) and len(compound) <= MAX_WORD_LENGTH
                ]
                sentences.append(sentence)
        return sentences, occurrences


def _is_counted(noun: str, relation: str, collocate: str) -> bool:
    if not all(0 < len(word) <= MAX_WORD_LENGTH for word in (noun, collocate)):
        return False
    return relation in (*PARTICLES, "no_head", "no_modifier") or FUNCTION_NOUNS.isdisjoint((noun, collocate))


class _Tree:
    """The dependency tree of one sentence."""

    def __init__(self, tokens: dict[int, _Token], terms: frozenset[str]) -> None:
        self._tokens = tokens
        self._terms = terms
        self._children: dict[int, list[_Token]] = defaultdict(list)
        for token in tokens.values():
            self._children[token.head].append(token)

    def find_relations(self) -> Iterator[tuple[str, str, str, str]]:
        """Yield (noun, relation, collocate, compound). A noun or a collocate that is not counted is ""."""
        for token in self._tokens.values():
            head = self._tokens.get(token.head)
            if token.upos in _NOUN_TAGS and token.arc != "compound":
                yield from self._find_compound_relations(token)
            if not head:
                continue
            if token.upos in _NOUN_TAGS and token.arc in (*_ARGUMENT_ARCS, "conj"):
                yield from self._find_noun_relations(token, head)
            elif token.arc in ("acl", "amod") and head.upos in _NOUN_TAGS:
                relation = {"VERB": "verb_modifier", "ADJ": "adjective_modifier"}.get(token.upos)
                if relation and not self._get_markers(token) and head.form not in CONJUNCTIVE_NOUNS:
                    yield self._create_row(head, relation, self._get_predicate(token))

    def _find_noun_relations(self, noun: _Token, head: _Token) -> Iterator[tuple[str, str, str, str]]:
        children = self._children[noun.id]
        markers = self._get_markers(noun)
        cases = [marker for marker in markers if marker.form in PARTICLES]
        forms = "".join(marker.form for marker in markers)
        # A noun with a copula is a predicate, and a particle with a `fixed` child is part of について.
        if any(child.arc in ("cop", "fixed") for child in children) or any(
            child.arc == "fixed" for case in cases for child in self._children[case.id]
        ):
            return
        is_topic = not cases and noun.arc != "nmod" and (bool(markers) or noun.arc != "obl")
        if head.upos == "VERB" and noun.arc != "conj":
            if len(cases) == 1 or is_topic:
                yield self._create_row(noun, cases[0].form if cases else "topic", self._get_predicate(head))
        elif head.upos == "ADJ":
            if is_topic or forms in ("が", "の"):
                yield self._create_row(noun, "adjective_predicate", self._get_predicate(head))
        elif head.upos in _NOUN_TAGS and noun.arc in ("nmod", "conj"):
            is_list = not markers and any(child.arc in ("cc", "punct") for child in children)
            if noun.arc == "conj" or forms in _COORDINATORS or is_list:
                forward, backward = "coordinate", "coordinate"
            elif forms.endswith("の"):
                forward, backward = "no_head", "no_modifier"
            else:
                return
            yield self._create_row(noun, forward, self._split_compound(head)[-1])
            yield self._create_row(head, backward, self._split_compound(noun)[-1])

    def _find_compound_relations(self, head: _Token) -> Iterator[tuple[str, str, str, str]]:
        constituents = self._split_compound(head)
        for index, (left, right) in enumerate(pairwise(constituents), 2):
            yield left, "compound_head", right, ""
            yield (
                right,
                "compound_modifier",
                left,
                "".join(constituents) if index == len(constituents) else "",
            )

    def _create_row(self, noun: _Token, relation: str, collocate: str) -> tuple[str, str, str, str]:
        constituents = self._split_compound(noun)
        return constituents[-1], relation, collocate, "".join(constituents) if len(constituents) > 1 else ""

    def _get_markers(self, token: _Token) -> list[_Token]:
        return [child for child in self._children[token.id] if child.arc == "case"]

    def _split_compound(self, head: _Token) -> list[str]:
        """Return the constituents of the compound that ends in `head`, or [""] if `head` is a bare suffix."""
        constituents: list[str] = []
        token: _Token | None = head
        while token and token.upos in _NOUN_TAGS and len(constituents) < _MAX_TERM_TOKENS:
            prefix, start = self._find_prefix(token)
            if not prefix and token.xpos.startswith("接尾辞") and is_bound_suffix(token.form):
                break
            constituents.insert(0, prefix + token.form)
            token = self._get_compound_member(start - 1)
        return constituents or [""]

    def _get_compound_member(self, token_id: int) -> _Token | None:
        token = self._tokens.get(token_id)
        is_member = token and token.arc == "compound" and token.upos not in ("NUM", "SYM", "PUNCT")
        is_determiner = token and token.xpos.startswith("接頭辞") and token.form in DETERMINER_PREFIXES
        return token if is_member and not is_determiner else None

    def _find_prefix(self, word: _Token) -> tuple[str, int]:
        """Return the part of `word` that is in preceding tokens, such as 厚労 of 厚労省, and its first id."""
        for start in range(max(1, word.id - _MAX_TERM_TOKENS), word.id) if self._terms else ():
            prefix = "".join(
                self._tokens[index].form for index in range(start, word.id) if index in self._tokens
            )
            if prefix + word.form in self._terms:
                return prefix, start
        if previous := self._get_compound_member(word.id - 1):
            is_bound = word.xpos.startswith("接尾辞") or len(word.lemma) == 1
            if is_bound or (previous.xpos.startswith("接頭辞") and word.upos != "VERB"):
                return previous.form, previous.id
        return "", word.id

    def _get_predicate(self, token: _Token) -> str:
        """Return the dictionary form of a verb or an adjective. A verbal noun gets する."""
        lemma = token.lemma.partition("-")[0]  # UniDic distinguishes homographs: 差す-他動詞
        if lemma in ("", "_"):
            return ""
        prefix, _ = self._find_prefix(token)
        if token.form in ("大きな", "小さな"):
            return token.form[:-1] + "い"
        is_inflected = lemma.endswith(_VERB_ENDINGS if token.upos == "VERB" else "い")
        if is_inflected and not token.xpos.startswith(("名詞", "形状詞")):
            return prefix + _find_dictionary_form(token.form, lemma)
        if token.xpos.startswith(("動詞", "形容詞", "連体詞")):  # a classical form, or a determiner
            return ""
        return prefix + token.form + "する" * (token.upos == "VERB")


_find_dictionary_form = lru_cache(maxsize=50_000)(find_dictionary_form)


def _parse_sentences(source: str, segment: Segment) -> Iterator[tuple[Sentence, dict[int, _Token]]]:
    """Yield each sentence with its tokens by id. A repeated id starts a sentence, as a blank line does."""
    tokens: dict[int, _Token] = {}
    forms: list[str] = []
    first_line = segment.line
    for line_number, line in enumerate(segment.text.split("\n"), segment.line):
        line = line.lstrip("\ufeff")  # where files were concatenated
        if not line.strip() or line.startswith("#"):
            continue
        try:
            parsed = _parse_token(line)
        except ValueError as error:
            raise DistsimError(f"{source}, line {line_number}: {error}") from None
        if not parsed:
            continue
        token, form = parsed
        if token.id in tokens:
            yield Sentence(first_line, "".join(forms)), tokens
            tokens, forms = {}, []
        if not tokens:
            first_line = line_number
        tokens[token.id] = token
        is_latin_boundary = forms and re.fullmatch("[A-Za-z]{2}", forms[-1][-1:] + form[:1])
        forms.append(" " + form if is_latin_boundary else form)
    if tokens:
        yield Sentence(first_line, "".join(forms)), tokens


def _parse_token(line: str) -> tuple[_Token, str] | None:
    """Return the token on `line` and its form as written, or None if it is not part of the tree."""
    fields = line.strip(" ").split("\t")
    if len(fields) < _COLUMN_COUNT:
        raise ValueError(
            f"expected {_COLUMN_COUNT} tab-separated columns of CoNLL-U, found {len(fields)}. "
            "For plain text, omit --conllu."
        )
    token_id, form, lemma, upos, xpos, _, head, arc = fields[:8]
    if _UNATTACHED_ID.fullmatch(token_id):
        return None
    if not (token_id.isdecimal() and head.isdecimal() and len(token_id + head) < 20):
        raise ValueError("ID and HEAD must be numbers. Run a dependency parser, not only a tagger.")
    if not form or (upos == "VERB" and lemma in ("", "_")):
        raise ValueError("FORM or a verb's LEMMA is missing. Run the parser with its lemmatiser.")
    form = normalize_characters(form)
    word, lemma = (
        unicodedata.normalize("NFKC", text).strip()[: MAX_WORD_LENGTH + 1]
        for text in (form, normalize_characters(lemma))
    )
    return _Token(int(token_id), word, lemma, upos, xpos, int(head), arc.partition(":")[0]), form
