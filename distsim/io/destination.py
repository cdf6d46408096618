"""The path and the format that a result is written to."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, get_args

from distsim.core.errors import DistsimError
from distsim.io.atomic import COMPRESSION_EXTENSIONS, check_output
from distsim.io.probe import PathLike
lazy from distsim.io.provenance import write_marker_file

Format = Literal["table", "tsv", "csv", "json", "parquet", "xlsx"]

_FORMAT_BY_EXTENSION: dict[str, Format] = {f".{name}": name for name in get_args(Format)}
_FORMAT_BY_EXTENSION |= {"": "tsv", ".txt": "tsv", ".ncv": "tsv"}


@dataclass(frozen=True)
class Destination:
    """A `path` of None is standard output. `inputs` are the files and directories that were read."""

    path: Path | None
    format: Format
    inputs: tuple[PathLike, ...] = ()

    @classmethod
    def from_options(
        cls, path: Path | None = None, format: Format | None = None, inputs: Iterable[PathLike] = ()
    ) -> Self:
        """Validate `--output` and `--format`. Call it before computing, so that a mistake fails at once."""
        if path is None or str(path) == "-":
            if sys.stdout is None:
                raise DistsimError("Standard output is closed. Pass --output FILE.")
            if format in ("parquet", "xlsx") and sys.stdout.isatty():
                raise DistsimError(f"Cannot write --format {format} to a terminal. Pass --output FILE.")
            return cls(None, format or ("table" if sys.stdout.isatty() else "tsv"))
        inputs = tuple(inputs)
        check_output(path, inputs)
        extension = (path.with_suffix("") if path.suffix in COMPRESSION_EXTENSIONS else path).suffix.lower()
        if format is None and extension not in _FORMAT_BY_EXTENSION:
            raise DistsimError(
                f"{path} names no known format. Use .tsv, .csv, .json, .parquet or .xlsx, or pass --format."
            )
        write_marker_file(path, inputs)
        return cls(path, format or _FORMAT_BY_EXTENSION[extension], inputs)
