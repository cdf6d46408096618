"""Marking an output, so that it is not read as input when it lies in an input directory."""

import hashlib
import os
import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from distsim.core.errors import DistsimError
from distsim.core.relations import RELATIONS
from distsim.io.probe import PathLike, is_parquet, is_zip
from distsim.io.streams import open_binary

# The Parquet metadata key whose value is `hash_inputs`. Other formats have it in a hidden marker file.
INPUTS_KEY = "distsim_inputs"

_RESULT_HEADERS = [
    "noun particle verb",
    "word rank neighbour",
    "rank word_a word_b",
    "word_a word_b decision",
]
# A header in TSV, CSV or an aligned table, the start of JSON, or a line of `extract`, which writes no header.
_RESULT_PATTERN = "|".join(
    [
        *(rf"\ufeff?{header.replace(' ', '[\t, ]+')}\b" for header in _RESULT_HEADERS),
        *(rf'\[\n\{{"{header.replace(" ", '":.*"')}":' for header in _RESULT_HEADERS),
        rf"[^\t\n]+\t({'|'.join(RELATIONS)})\t[^\t\n]+\t\d+\r?\n",
    ]
)


def hash_inputs(inputs: Iterable[PathLike], output_directory: PathLike) -> str:
    """Hash each path relative to `output_directory`, so that both can move and no name is disclosed."""
    hashes = []
    for input_path in inputs:
        path = os.path.realpath(input_path)
        with suppress(ValueError):  # They are on different drives.
            path = os.path.relpath(path, output_directory)
        hashes.append(hashlib.blake2s(os.fsencode(path), digest_size=8).hexdigest())
    return " ".join(hashes)


def write_marker_file(output: Path, inputs: Sequence[PathLike]) -> None:
    """Record the files among `inputs` beside `output`, if it lies in a directory among them."""
    output = output.resolve()
    directories = [Path(path).resolve() for path in inputs if os.path.isdir(path)]
    files = [os.fspath(path) for path in inputs if os.path.isfile(path)]
    # A directory of Parquet files needs none: other files are not read, and Parquet has metadata.
    if any(map(output.is_relative_to, directories)) and not all(file.endswith(".parquet") for file in files):
        Path(_get_marker_path(str(output))).write_text(hash_inputs(files, output.parent))


def find_derived_files(files: Sequence[str], use_metadata: bool = False) -> list[str]:
    """Return the `files` whose marker file, or metadata, lists another of them as an input."""

    @cache
    def hash_files(directory: Path) -> set[str]:
        return set(hash_inputs(files, directory).split())

    derived = []
    for file in files:
        hashes = _read_parquet_metadata(file).get(INPUTS_KEY.encode()) if use_metadata else _read_marker(file)
        if hashes and hash_files(Path(file).resolve().parent) & set(hashes.decode(errors="replace").split()):
            derived.append(file)
    return derived


def is_result_file(file: str) -> bool:
    """Return whether `file` holds counts, a thesaurus or another table that distsim wrote."""
    # An unreadable file is left for its reader to report.
    with suppress(DistsimError, KeyError, zipfile.BadZipFile), open_binary(file) as stream:
        if is_parquet(stream.peek()):
            return b"distsim" in _read_parquet_metadata(file)
        if is_zip(stream.peek()) and stream.seekable():
            with zipfile.ZipFile(stream) as archive, archive.open("docProps/core.xml") as properties:
                return b">distsim</dc:creator>" in properties.read(4096)
        return bool(re.match(_RESULT_PATTERN, stream.peek()[:1024].decode(errors="replace")))
    return False


def _get_marker_path(file: str) -> str:
    directory, name = os.path.split(file)
    return os.path.join(directory, f".{name}.distsim")


def _read_marker(file: str) -> bytes:
    with suppress(OSError), open(_get_marker_path(file), "rb") as marker:
        return marker.read()
    return b""


def _read_parquet_metadata(file: str) -> dict[bytes, bytes]:
    with suppress(OSError, pa.ArrowException), open(file, "rb") as stream:
        return pq.read_metadata(stream).metadata or {}
    return {}
