"""Writing the labelled bracket expressions of text files as rows."""

from collections.abc import Iterator, Sequence

from distsim.brackets.lines import map_lines
from distsim.brackets.model import Model
from distsim.brackets.rows import Row, write_rows
from distsim.core.errors import log_notice
from distsim.core.progress import Advance
from distsim.io.destination import Destination
from distsim.io.streams import get_display_name

_COLUMNS = {"line": int, "start": int, "end": int, "label": str, "text": str}
# A batch is written after this many rows, input lines or characters.
_BATCH_ROWS = 2000
_BATCH_CHARACTERS = 1_000_000


def classify_files(
    paths: Sequence[str],
    encoding: str,
    model: Model,
    destination: Destination,
    advance: Advance | None = None,
) -> None:
    """Write a row for each bracket pair. If there are several `paths`, a last column names the file."""
    columns = _COLUMNS | ({"file": str} if len(paths) > 1 else {})

    def generate_batches() -> Iterator[list[Row]]:
        batch: list[Row] = []
        character_count = pair_count = 0
        results = map_lines(lambda line: (line, model.classify_line(line)), paths, encoding, advance)
        for path, line_number, (line, labelled_pairs) in results:
            name = get_display_name(path)
            for (start, end, *_), label in labelled_pairs:
                batch.append((line_number, start, end, label, line[start:end], name)[: len(columns)])
                character_count += end - start
            pair_count += len(labelled_pairs)
            if (
                len(batch) >= _BATCH_ROWS
                or line_number % _BATCH_ROWS == 0
                or character_count >= _BATCH_CHARACTERS
            ):
                yield batch
                batch, character_count = [], 0
        yield batch
        if not pair_count:
            log_notice("The text has no bracket pairs.")

    write_rows(columns, generate_batches(), destination)
