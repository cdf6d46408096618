"""The names under which a build has read each text, recorded without disclosing an absolute path."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from distsim.io.streams import STDIN, get_display_name
from distsim.storage.scan import ScannedDocument


class DocumentName(NamedTuple):
    """A row of distsim_store.document_names.

    `path_digest` identifies the file. `relative_path_digest` does so after a move together with the database.
    """

    path_digest: str
    relative_path_digest: str
    file: str
    source: str
    sha256: str


class NameUpdate(NamedTuple):
    """The names of each text after a build, and the texts that each of its files held before."""

    names_by_text: dict[str, list[DocumentName]]
    previous_texts: dict[str, set[str]]


def update_names(
    stored_names: Sequence[DocumentName],
    files: Sequence[str],
    scanned: Sequence[ScannedDocument],
    database_directory: Path,
) -> NameUpdate:
    """Replace the names in `files` with those that were scanned. A stream has no name."""
    locations = {
        file: _digest_location(Path(file), database_directory)
        for file in files
        if file != STDIN and os.path.isfile(file)
    }
    files_by_path = {path_digest: file for file, (path_digest, _) in locations.items()}
    files_by_relative_path = {relative_digest: file for file, (_, relative_digest) in locations.items()}
    update = NameUpdate(defaultdict(list), defaultdict(set))
    for document in scanned:
        if location := locations.get(document.file):
            name = DocumentName(*location, get_display_name(document.file), document.source, document.sha256)
            update.names_by_text[document.sha256].append(name)

    other_names = []
    for name in stored_names:
        file = files_by_path.get(name.path_digest)
        if not file and name.relative_path_digest in files_by_relative_path:
            # If the database alone has moved, the file is still at its absolute path.
            is_other_file = any(map(Path.exists, _find_paths(name, database_directory, absolute_only=True)))
            file = None if is_other_file else files_by_relative_path[name.relative_path_digest]
        if file:
            update.previous_texts[file].add(name.sha256)
        else:
            other_names.append(name)

    affected_texts = set(update.names_by_text).union(*update.previous_texts.values())
    for name in other_names:
        # A renamed file must not keep its old text alive. One that cannot be located is assumed to exist.
        paths = _find_paths(name, database_directory) if name.sha256 in affected_texts else []
        if not paths or any(map(Path.exists, paths)):
            update.names_by_text[name.sha256].append(name)
    return update


def _digest_location(path: Path, database_directory: Path) -> tuple[str, str]:
    absolute = path.resolve()
    is_same_drive = absolute.anchor == database_directory.anchor
    relative = absolute.relative_to(database_directory, walk_up=True) if is_same_drive else absolute
    return _digest_path(absolute), _digest_path(relative)


def _digest_path(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.as_posix())).hexdigest()


def _find_paths(name: DocumentName, database_directory: Path, absolute_only: bool = False) -> list[Path]:
    """Return the paths that match `name`, trying the working directory and that of the database as bases."""
    paths = []
    for base in dict.fromkeys([Path.cwd(), database_directory]):
        path_digest, relative_digest = _digest_location(base / name.file, database_directory)
        if path_digest == name.path_digest or (
            relative_digest == name.relative_path_digest and not absolute_only
        ):
            paths.append(base / name.file)
    return paths
