import io
import zipfile
from pathlib import Path

import pytest

from distsim.text.documents import ReaderOptions, read_documents


@pytest.fixture
def read_files(tmp_path, monkeypatch):
    """Write {name: content} to an empty directory, and return the segments of each document by source."""
    monkeypatch.chdir(tmp_path)

    def write_and_read(files, **options):
        for name, content in files.items():
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return {
            document.source: [segment for block in document.blocks for segment in block.segments]
            for document in read_documents(list(files), ReaderOptions(**options))
        }

    return write_and_read


@pytest.fixture
def read_file(read_files):
    """Write one file, and return the (line, text) of its segments."""

    def write_and_read(name, content, **options):
        return [(line, text) for line, text, _ in read_files({name: content}, **options)[name]]

    return write_and_read


@pytest.fixture
def create_zip():
    def compress_members(members):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return compress_members
