"""Running the text pipeline on a string, in this process."""

from distsim.core.relations import RELATIONS
from distsim.text.documents import Block, Segment
from distsim.text.pipeline import ExtractionOptions, analyze_blocks


def parse_tsv(data):
    return [line.split("\t") for line in data.decode().split("\n")[:-1]]


def analyze_text(text, first_line=1, **options):
    blocks = [Block("in.txt", [Segment(first_line, text)])]
    (analysis,) = analyze_blocks(blocks, ExtractionOptions(**options), process_count=1)
    return analysis


def format_triples(text, **options):
    """Return the occurrences of `text` as "noun relation collocate, ...", in the order of their output."""
    return ", ".join(" ".join(row[2:5]) for row in parse_tsv(analyze_text(text, **options).occurrences))


def format_relation(text, relation, **options):
    """Return the occurrences of one relation as "noun collocate, ..."."""
    rows = parse_tsv(analyze_text(text, relations=RELATIONS, **options).occurrences)
    return ", ".join(f"{row[2]} {row[4]}" for row in rows if row[3] == relation)
