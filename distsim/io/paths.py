"""Expanding the paths that a user names into the files to read."""

import os
from collections.abc import Hashable, Iterable, Iterator
from typing import Literal

from distsim.core.errors import DistsimError, format_sample, log_notice
from distsim.io.probe import PathLike, is_database, is_same_file
from distsim.io.streams import STDIN, get_display_name
lazy from distsim.io.provenance import find_derived_files, is_result_file

type InputKind = Literal["counts", "text"]

# Office marks its lock files with ~$, and Spark its bookkeeping with an underscore.
_HIDDEN_PREFIXES = {"text": (".", "~$"), "counts": (".", "~$", "_")}
_STDERR = 2


def expand_paths(paths: Iterable[PathLike], kind: InputKind = "counts") -> list[str]:
    """Return the files that `paths` stand for, in order, each once. No content of a pipe is consumed."""
    files: dict[Hashable, str] = {}
    duplicates = []
    for path in [os.fspath(path) for path in paths]:
        for file in _list_directory(path, kind) if path != STDIN and os.path.isdir(path) else [path]:
            if (identity := _get_file_identity(file)) in files:
                duplicates.append(file)
            files.setdefault(identity, file)
    _log_skipped_files("Each file is read once. Skipped the repeated", duplicates)
    parts = [file for file in files.values() if file.endswith(".parquet") and os.path.isfile(file)]
    sums = find_derived_files(parts, use_metadata=True) if kind == "counts" and len(parts) > 1 else []
    _log_skipped_files("Skipped earlier output that was computed from other inputs", sums)
    return [file for file in files.values() if file not in sums]


def _log_skipped_files(message: str, files: list[str]) -> None:
    if files:
        log_notice(f"{message}: {format_sample(map(get_display_name, files))}")


def _get_file_identity(path: str) -> Hashable:
    try:
        file_stat = os.stat(0 if path == STDIN else path)
    except OSError as error:
        if path == STDIN:
            return STDIN
        reason = "no such file or directory" if isinstance(error, FileNotFoundError) else error.strerror
        raise DistsimError(f"Cannot read {get_display_name(path)}: {reason}. Check the path.") from error
    # Some network file systems report 0 for every inode.
    return (file_stat.st_dev, file_stat.st_ino) if file_stat.st_ino else os.path.realpath(path)


def _list_directory(directory: str, kind: InputKind) -> list[str]:
    files = sorted(_walk_directory(directory, _HIDDEN_PREFIXES[kind]))
    outputs = set(find_derived_files(files))
    parts = [file for file in files if file.endswith(".parquet") and file not in outputs]
    if kind == "text":
        outputs.update(filter(is_result_file, files))
    elif parts:
        other_files = sorted(set(files) - set(parts) - outputs)
        _log_skipped_files(f"Reading only the Parquet files in {directory}. Skipped", other_files)
        files = parts
    _log_skipped_files(f"Skipped earlier output in {directory}", sorted(outputs))
    if not (files := [file for file in files if file not in outputs]):
        raise DistsimError(f"The directory {directory} holds no input files. Check the path.")
    return files


def _walk_directory(directory: str, hidden_prefixes: tuple[str, ...]) -> Iterator[str]:
    def raise_error(error: OSError) -> None:
        raise DistsimError(f"Cannot read {error.filename}: {error.strerror}.") from error

    for parent, directory_names, file_names in os.walk(directory, onerror=raise_error):
        directory_names[:] = [name for name in directory_names if not name.startswith(hidden_prefixes)]
        paths = (os.path.join(parent, name) for name in file_names if not name.startswith(hidden_prefixes))
        yield from filter(_is_input_file, paths)


def _is_input_file(path: str) -> bool:
    """Exclude an empty file, which the shell creates for `> path`, the log of this run, and a database."""
    if not os.path.isfile(path) or not os.path.getsize(path) or is_same_file(path, _STDERR):
        return False
    stem, extension = os.path.splitext(path)
    return not is_database(stem if extension in (".wal", ".lock") else path)
