"""From blocks of text to sentences, occurrences and lexicon entries, for `extract` and `build`."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from distsim.core.errors import DistsimError, require_extra
from distsim.core.relations import PARTICLES, RELATIONS
from distsim.text.documents import Block
from distsim.text.occurrences import Occurrence, Sentence
lazy from distsim.text.conllu import ConlluAnalyzer
lazy from distsim.text.lexicon import describe_word
lazy from distsim.text.pool import map_in_processes
lazy from distsim.text.rules import find_occurrences
lazy from distsim.text.sentences import split_sentences
lazy from distsim.text.tagger import Tagger

_KANA = re.compile("[ぁ-んァ-ヺｦ-ﾝ]")
_JAPANESE = re.compile("[ぁ-ヺｦ-ﾝ\u3400-\u9fff]")
# A sentence without a match has no case particle: the で of です and the の of ので、 are not particles.
_PARTICLE = re.compile(
    "[をにがとへヘノ]|で(?!す[。ねよか！？、]|しょう)|の(?!で[す、])|か\\s?ら|よ\\s?り|じゃ"
)
_MIN_BATCH_CHARACTERS = 50_000
_MAX_BATCH_BLOCKS = 1_000
_MAX_DESCRIBED_WORDS = 500_000

type _Batch = list[tuple[int, Block]]


@dataclass(frozen=True)
class ExtractionOptions:
    """The options that determine the result of `analyze_blocks`.

    `create_cleaner` is a picklable factory of a function that rewrites each paragraph.
    """

    relations: tuple[str, ...] = PARTICLES
    normalize: bool = False
    conllu: bool = False
    line_per_sentence: bool = False
    terms: frozenset[str] = frozenset()
    stop_words: frozenset[str] = frozenset()
    create_cleaner: Callable[[], Callable[[str], str]] | None = None
    include_sentences: bool = False
    include_lexicon: bool = False

    def __post_init__(self) -> None:
        if self.conllu and self.create_cleaner:
            raise DistsimError(
                "--brackets rewrites plain text, and --conllu reads parsed text. Omit one of them."
            )


class BlockAnalysis(NamedTuple):
    """The rows of one block as UTF-8 TSV, with no header or quoting. No value has a tab or a line break."""

    block_index: int
    # block_index, sentence_index, line, text
    sentences: bytes
    # block_index, sentence_index, noun, relation, collocate, collocate_form, compound.
    # Each mention of a compound has exactly one compound_modifier row in which `compound` is set.
    occurrences: bytes
    # word, reading, normalized_form, for every noun, collocate, collocate_form and compound.
    # A word can be omitted if an earlier block has it.
    lexicon: bytes
    has_kana: bool


def analyze_blocks(
    blocks: Iterable[Block], options: ExtractionOptions, process_count: int
) -> Generator[BlockAnalysis]:
    """Yield the analysis of each block, in order. Close the generator to stop the worker processes."""
    with require_extra("text"):
        import_module("sudachipy")
        import_module("sudachidict_core")
    batches = map_in_processes(partial(_BatchAnalyzer, options), _batch_blocks(blocks), process_count)
    with closing(batches):
        for analyses in batches:
            yield from analyses


def explain_missing_occurrences(has_kana: bool) -> str:
    """Return the message for input without any occurrence."""
    if has_kana:
        return "No triples: no noun in the text has a case particle and a verb, as in 犬が走る."
    return "No triples: the input has no Japanese text (no kana). If it should, check --encoding."


def _batch_blocks(blocks: Iterable[Block]) -> Iterator[_Batch]:
    """Number the blocks, and group small ones to amortise the cost of sending a task to a process."""
    batch: _Batch = []
    character_count = 0
    for index, block in enumerate(blocks):
        batch.append((index, block))
        character_count += block.character_count
        if character_count >= _MIN_BATCH_CHARACTERS or len(batch) >= _MAX_BATCH_BLOCKS:
            yield batch
            batch, character_count = [], 0
    if batch:
        yield batch


class _BatchAnalyzer:
    """The state of one process: its dictionary, its caches and the words that it has described."""

    def __init__(self, options: ExtractionOptions) -> None:
        self._options = options
        self._tagger = Tagger(options.normalize, options.terms)
        self._conllu_analyzer = ConlluAnalyzer(options.normalize, options.terms) if options.conllu else None
        self._clean_paragraph = options.create_cleaner() if options.create_cleaner else None
        self._described_words = {""}
        # The relations that the rules can produce and that must be filtered out.
        self._particles_only = set(options.relations) <= set(PARTICLES)
        produced = PARTICLES if self._particles_only and not options.conllu else RELATIONS
        self._excluded_relations = set(produced) - set(options.relations)
        needs_particle = self._particles_only and not options.include_sentences
        self._is_relevant = (_PARTICLE if needs_particle else _JAPANESE).search
        self._stop_words = set(options.stop_words)
        if options.normalize:
            self._stop_words |= {describe_word(word)[1] for word in options.stop_words}

    def __call__(self, batch: _Batch) -> list[BlockAnalysis]:
        return [self._analyze_block(*entry) for entry in batch]

    def _analyze_block(self, block_index: int, block: Block) -> BlockAnalysis:
        if self._conllu_analyzer:
            sentences, occurrences = self._conllu_analyzer.analyze_segments(block.source, block.segments)
        else:
            sentences, occurrences = self._analyze_text(block)
        if self._excluded_relations or self._stop_words:
            occurrences = self._filter_occurrences(occurrences)
        keys = [f"{block_index}\t{index}\t" for index in range(len(sentences))]
        sentence_rows = zip(keys, sentences, strict=True) if self._options.include_sentences else ()
        return BlockAnalysis(
            block_index,
            "".join([f"{key}{line}\t{text}\n" for key, (line, text) in sentence_rows]).encode(),
            "".join(
                [
                    f"{keys[index]}{noun}\t{relation}\t{collocate}\t{form}\t{compound}\n"
                    for index, noun, relation, collocate, form, compound in occurrences
                ]
            ).encode(),
            self._describe_new_words(occurrences).encode() if self._options.include_lexicon else b"",
            any(_KANA.search(segment.text) for segment in block.segments),
        )

    def _analyze_text(self, block: Block) -> tuple[list[Sentence], list[Occurrence]]:
        sentences = [
            sentence
            for segment in block.segments
            for sentence in split_sentences(segment, self._options.line_per_sentence, self._clean_paragraph)
            if self._is_relevant(sentence.text)
        ]
        words = self._tagger.tag_sentences([sentence.text for sentence in sentences])
        return sentences, find_occurrences(words, self._particles_only)

    def _filter_occurrences(self, occurrences: list[Occurrence]) -> list[Occurrence]:
        stop_words = self._stop_words
        return [
            (index, noun, relation, collocate, form, compound)
            for index, noun, relation, collocate, form, compound in occurrences
            if relation not in self._excluded_relations
            and stop_words.isdisjoint((noun, collocate, form, compound))
        ]

    def _describe_new_words(self, occurrences: list[Occurrence]) -> str:
        if len(self._described_words) > _MAX_DESCRIBED_WORDS:
            self._described_words = {""}
        words = set(chain.from_iterable(map(itemgetter(1, 3, 4, 5), occurrences)))
        words -= self._described_words
        self._described_words |= words
        return "".join(["\t".join((word, *describe_word(word))) + "\n" for word in sorted(words)])
