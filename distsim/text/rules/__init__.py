"""The rules that find the relations between tagged words."""

from distsim.text.occurrences import Occurrence
from distsim.text.parsing import ParsedText
from distsim.text.rules.arguments import ArgumentAttacher
from distsim.text.rules.compounds import add_compound_relations
from distsim.text.rules.modifiers import add_modifier_relations
from distsim.text.words import Word


def find_occurrences(words: list[Word], particles_only: bool) -> list[Occurrence]:
    """Return the occurrences of all relations in `words`, or only those of the nine case particles."""
    text = ParsedText(words)
    if not particles_only:
        add_compound_relations(text)
    attacher = ArgumentAttacher(text, particles_only)
    attacher.add_relations()
    if not particles_only:
        add_modifier_relations(text, attacher.is_postposition)
    return text.occurrences
