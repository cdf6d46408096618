"""Opening a file or standard input, compressed or not, as bytes or as text."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any, cast

lazy import filetype
lazy from xopen import xopen

from distsim.core.errors import DistsimError
from distsim.core.words import normalize_word
from distsim.io.encodings import ERROR_HANDLER, UNDECODABLE, get_codec
from distsim.io.encodings import UTF8 as UTF8
from distsim.io.probe import is_database, is_parquet

STDIN = "-"
MAX_LINE_LENGTH = 65_536
SIGNATURE_SIZE = 8192

type BinaryStream = io.BufferedReader[Any]


def get_display_name(path: str) -> str:
    """Return the name of an input in messages."""
    return "standard input" if path == STDIN else os.fsencode(path).decode(errors="replace")


class _DecompressedStream(io.RawIOBase):
    """Converts read errors where they occur, so that none of the consumer's errors is taken for one."""

    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._stream, self._name = stream, name

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def readinto(self, buffer: Any) -> int:
        try:
            return cast(io.BufferedIOBase, self._stream).readinto(buffer)
        except DistsimError, MemoryError:
            raise
        except Exception as error:  # Each decompressor behind xopen has its own exception class.
            raise DistsimError(
                f"Cannot decompress {self._name}: {error}. It is damaged or truncated; copy it again."
            ) from error


@contextmanager
def decompress(stream: IO[bytes], name: str) -> Iterator[BinaryStream]:
    """Yield the content of `stream`, which may be gzip, bzip2, xz or zstd. The caller closes `stream`."""
    decompressed = xopen(stream, "rb", threads=0)
    if decompressed is stream and isinstance(stream, io.BufferedReader):
        yield stream
        return
    with ExitStack() as stack:
        if decompressed is not stream:
            stack.enter_context(decompressed)
        yield io.BufferedReader(_DecompressedStream(decompressed, name))


@contextmanager
def open_binary(path: str) -> Iterator[BinaryStream]:
    """Yield the decompressed content of `path`. It is seekable only for an uncompressed regular file."""
    name = get_display_name(path)
    if path == STDIN and sys.stdin is None:
        raise DistsimError("Standard input is closed. Pipe data in, or name a file.")
    if path != STDIN and is_database(path):
        raise DistsimError(f"{name} is a database, not an input file. Name it with --db.")
    with ExitStack() as stack:
        try:
            stream = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            content = stack.enter_context(decompress(stream, name))
        except OSError as error:
            raise DistsimError(f"Cannot read {name}: {error.strerror or error}.") from error
        yield content


def refuse_binary_format(name: str, prefix: bytes) -> None:
    """Name the format of a file that starts with `prefix`, if it is a known binary one."""
    # Some signatures are ordinary letters, such as BM.
    if b"\0" in prefix or prefix.startswith(b"%PDF-"):
        binary_format = "Parquet" if is_parquet(prefix) else filetype.guess_extension(prefix)
        if binary_format:
            raise DistsimError(
                f"{name} is a {binary_format} file, which cannot be read here. Save it as text."
            )


def create_decode_error(name: str, line_number: int, encoding: str) -> DistsimError:
    return DistsimError(
        f"{name}, line {line_number}, is not {encoding.upper()} text. If it is text, "
        "name its encoding: --encoding cp932, euc-jp, utf-16 (utf-16-le without a BOM) or utf-8."
    )


class TextStream(io.TextIOWrapper):
    """Text without a BOM, with LF line ends. `readline` and iteration refuse a line past the limit."""

    def __init__(self, stream: IO[bytes], name: str, encoding: str, max_line_length: int) -> None:
        self._prefix = stream.peek(SIGNATURE_SIZE)[:SIGNATURE_SIZE] if hasattr(stream, "peek") else b""
        super().__init__(stream, get_codec(encoding), ERROR_HANDLER)
        self.max_line_length = max_line_length
        self._name, self._encoding_name = name, encoding
        self._line_number = 1

    def read(self, size: int | None = -1, /) -> str:
        return self._validate_text(super().read(size))

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = self._validate_text(super().readline(self.max_line_length + 1 if size < 0 else size))
        if size < 0 and len(line) > self.max_line_length and not line.endswith("\n"):
            raise DistsimError(
                f"{self._name}, line {self._line_number}: longer than the limit of "
                f"{self.max_line_length:,} characters. Split the line, or check that this is the right file."
            )
        return line

    def _validate_text(self, text: str) -> str:
        if (index := text.find(UNDECODABLE)) >= 0:
            line_number = self._line_number + text.count("\n", 0, index)
            refuse_binary_format(self._name, self._prefix)
            raise create_decode_error(self._name, line_number, self._encoding_name)
        self._line_number += text.count("\n")
        return text


@contextmanager
def decode(
    stream: IO[bytes], name: str, encoding: str = UTF8, max_line_length: int = MAX_LINE_LENGTH
) -> Iterator[TextStream]:
    """Yield the text of `stream`, which the caller closes."""
    text = TextStream(stream, name, encoding, max_line_length)
    try:
        yield text
    except UnicodeError as error:
        if get_codec(encoding) not in ("utf-16", "utf-32"):
            raise
        # These codecs report a missing BOM without calling the error handler.
        raise create_decode_error(name, 1, encoding) from error
    finally:
        if not text.closed:
            text.detach()


@contextmanager
def open_text(
    path: str, encoding: str = UTF8, max_line_length: int = MAX_LINE_LENGTH
) -> Iterator[TextStream]:
    """Yield the decompressed and decoded text of `path`."""
    with (
        open_binary(path) as stream,
        decode(stream, get_display_name(path), encoding, max_line_length) as text,
    ):
        yield text


def read_words(path: str, encoding: str = UTF8) -> list[str]:
    """Return the distinct normalized words of a file that has one per line."""
    with open_text(path, encoding) as lines:
        return list(dict.fromkeys(filter(None, map(normalize_word, lines))))
