"""Applying a function to each line of text files, with a line length limit and located errors."""

import os
from collections.abc import Callable, Iterator, Sequence

from distsim.core.errors import DistsimError
from distsim.core.progress import Advance
from distsim.io.streams import get_display_name, open_text

MAX_LINE_LENGTH = 1_000_000  # characters
_PROGRESS_INTERVAL = 64  # lines


def map_lines[T](
    function: Callable[[str], T], paths: Sequence[str], encoding: str, advance: Advance | None = None
) -> Iterator[tuple[str, int, T]]:
    """Yield (path, line number, `function(line)`), and report the bytes read from disk to `advance`."""
    for path in paths:
        with open_text(path, encoding, MAX_LINE_LENGTH) as lines:
            reported_position = 0
            for line_number, line in enumerate(lines, 1):
                try:
                    result = function(line.removesuffix("\n"))
                except DistsimError as error:
                    raise DistsimError(f"{get_display_name(path)}, line {line_number}: {error}") from None
                yield path, line_number, result
                if advance and line_number % _PROGRESS_INTERVAL == 0 and os.path.isfile(path):
                    position = os.lseek(lines.fileno(), 0, os.SEEK_CUR)
                    advance(position - reported_position)
                    reported_position = position
