"""The result of `compare`, formatted for a terminal as a few short tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from distsim.core.errors import escape_controls
from distsim.engine.protocol import Row
from distsim.engine.result import Result
from distsim.io.atomic import open_output
from distsim.io.destination import Destination
from distsim.io.writers import format_table, write_result


def write_comparison(result: Result, destination: Destination) -> None:
    """Write the report for `--format table`, and the plain rows for any other format."""
    if destination.format != "table":
        write_result(result, destination)
        return
    with open_output(destination.path) as stream:
        stream.write(
            "\n".join(_format_sections(result.fetch_rows(), result.metadata["settings"]["top"])).encode()
        )


def _format_section(columns: Sequence[str], rows: Sequence[Row]) -> str:
    return "".join(format_table([escape_controls(column) for column in columns], [rows]))


def _format_sections(rows: Sequence[Row], top: int) -> Iterator[str]:
    sections = defaultdict(list)
    for section, item, value, count_a, count_b, pmi_a, pmi_b, note in rows:
        fields = {
            "score": (value, note),
            "contexts": (count_a, count_b),
            "signature": (note,),
            "buckets": (note,),
        }
        sections[section].append((item, *fields.get(section, (count_a, pmi_a, count_b, pmi_b))))
    (word, signature), (other, other_signature) = sections["signature"]
    _, kept_count, other_kept_count = sections["contexts"][0]
    yield _format_section(["measure", "score", "formula"], sections["score"])
    yield _format_section(
        ["word", "contexts", "signature"],
        [(word, kept_count, signature), (other, other_kept_count, other_signature)],
    )
    yield _format_section(["with", "the pair is"], sections["buckets"])
    columns, shared = [word, "pmi", other, "pmi"], sections["shared"]
    if shared:
        footer = f"… and {len(shared) - top:,} more. --top {len(shared)} shows all.\n" * (len(shared) > top)
        yield _format_section([f"shared ({len(shared):,})", *columns], shared[:top]) + footer
    for name, count, section in [(word, kept_count, "only_a"), (other, other_kept_count, "only_b")]:
        if sections[section]:
            yield _format_section(
                [f"kept for {name} alone ({count - len(shared):,})", *columns], sections[section]
            )
