"""The first pass of a build: reading each document into a temporary file, and computing its digests."""

import hashlib
import os
import pickle
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from distsim.text.documents import Block, Document


class SpooledBlock(NamedTuple):
    """A block at `offset` in the spool. `sha256` covers its line numbers too."""

    sha256: str
    offset: int
    character_count: int


@dataclass(frozen=True)
class ScannedDocument:
    """A document of this run. `sha256` and `byte_count` describe its canonical text."""

    source: str
    file: str
    sha256: str
    byte_count: int
    blocks: list[SpooledBlock]


class DocumentSpool:
    """Keeps the blocks of all documents in `file`, so that each input is read and decoded only once."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def add_document(self, document: Document) -> ScannedDocument:
        blocks: list[SpooledBlock] = []

        def spool_blocks() -> Iterator[Block]:
            for block in document.blocks:
                offset = self._file.seek(0, os.SEEK_END)
                pickle.dump(block, self._file)
                blocks.append(SpooledBlock(_digest_block(block), offset, block.character_count))
                yield block

        digest, byte_count = hashlib.sha256(), 0
        for chunk in _encode_canonical_text(spool_blocks()):
            digest.update(chunk)
            byte_count += len(chunk)
        return ScannedDocument(document.source, document.path, digest.hexdigest(), byte_count, blocks)

    def read_block(self, block: SpooledBlock) -> Block:
        self._file.seek(block.offset)
        result: Block = pickle.load(self._file)
        return result

    def read_canonical_text(self, document: ScannedDocument) -> Iterator[bytes]:
        return _encode_canonical_text(map(self.read_block, document.blocks))


def _digest_block(block: Block) -> str:
    digest = hashlib.sha256()
    for line, text, kind in block.segments:
        digest.update(f"{line} {kind} {len(text)} ".encode() + text.encode())
    return digest.hexdigest()


def _encode_canonical_text(blocks: Iterable[Block]) -> Iterator[bytes]:
    """Yield the non-blank lines as UTF-8 in NFC, without trailing spaces, whatever the block boundaries."""
    pending_space: str | None = None  # What followed the last visible character.
    for block in blocks:
        text = "".join(text + "\n" * (kind != "lines") for _, text, kind in block.segments)
        text = text.lstrip() if pending_space is None else pending_space + text
        first_line, *lines = map(str.rstrip, text.split("\n"))  # The first may continue the previous block.
        pending_space = text[len(text.rstrip()) :]
        yield unicodedata.normalize("NFC", "\n".join([first_line, *filter(None, lines)])).encode()
    if pending_space is not None:
        yield b"\n"
