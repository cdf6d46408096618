"""Selecting the reader of a file, and naming the formats that have none."""

import re
from collections.abc import Collection

lazy import filetype

from distsim.core.errors import DistsimError
from distsim.io.encodings import get_codec
from distsim.text.documents.model import InputFormat, ReaderOptions

_EXTENSION = re.compile(r"\.(\w+?)(?:\.(?:gz|bz2|xz|zst))?$")
_FORMAT_BY_EXTENSION = {
    **{input_format.value: input_format for input_format in InputFormat},
    **dict.fromkeys(("htm", "xhtml", "shtml"), InputFormat.HTML),
    **dict.fromkeys(("md", "mdx", "mkd"), InputFormat.MARKDOWN),
    "ndjson": InputFormat.JSONL,
    "tab": InputFormat.TSV,
}
_FORMAT_BY_SIGNATURE = {b"%PDF-": InputFormat.PDF, b"PAR1\x15": InputFormat.PARQUET}
_INDENTED_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*[\[{]\r?\n")
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
# Formats that are zip archives, by a member that identifies each.
_UNREADABLE_PACKAGES = {
    "word/document.xml": "a Word document (docx)",
    "ppt/presentation.xml": "a PowerPoint presentation (pptx)",
    "xl/workbook.bin": "an Excel binary workbook (xlsb)",
    "META-INF/container.xml": "an EPUB book",
    "META-INF/manifest.xml": "an OpenDocument file (odt, ods or odp)",
}
_ASSET_NAME = re.compile(
    r"\.(?:css|m?js|svg)(?:\.download|\.ダウンロード)?$|(?:^|[/\\])(?:thumbs\.db|desktop\.ini)$"
)
_MEDIA_TYPES = ("image/", "audio/", "video/", "application/font-")


def describe_asset(source: str, prefix: bytes, options: ReaderOptions) -> str | None:
    """Return the type of a file that never holds prose, such as an image or a style sheet, or else None."""
    if options.input_format != InputFormat.TEXT and _ASSET_NAME.search(source.lower()):
        return "a script, style sheet or system file"
    if b"\0" in prefix and (file_type := filetype.guess(prefix)) and file_type.mime.startswith(_MEDIA_TYPES):
        return f"a {file_type.extension.upper()} file ({file_type.mime})"
    return None


def select_format(source: str, prefix: bytes, options: ReaderOptions) -> InputFormat:
    """Return the format of the file `source`, which starts with `prefix`. An xlsx workbook is a ZIP here."""
    if prefix.startswith(_ZIP_SIGNATURES):
        return InputFormat.ZIP
    signatures = _FORMAT_BY_SIGNATURE.items()
    if binary_format := next(
        (value for signature, value in signatures if prefix.startswith(signature)), None
    ):
        return options.input_format if options.input_format not in (None, InputFormat.ZIP) else binary_format
    _reject_binary(source, prefix, options.encoding)
    if options.input_format:
        return options.input_format
    extension = _EXTENSION.search(source.lower())
    if options.conllu or not extension:
        return InputFormat.TEXT
    input_format = _FORMAT_BY_EXTENSION.get(extension[1], InputFormat.TEXT)
    return (
        InputFormat.JSON
        if input_format == InputFormat.JSONL and _INDENTED_JSON.match(prefix)
        else input_format
    )


def is_workbook(source: str, member_names: Collection[str]) -> bool:
    """Return whether the zip archive `source` is an xlsx workbook. Other zip-based formats raise an error."""
    for member_name, description in _UNREADABLE_PACKAGES.items():
        if member_name in member_names:
            raise create_format_error(source, description)
    return "[Content_Types].xml" in member_names and any(name.startswith("xl/") for name in member_names)


def _reject_binary(source: str, prefix: bytes, encoding: str) -> None:
    # Many signatures are ASCII letters, with which a text may start, so they count only in binary data.
    if b"\0" not in prefix and not prefix.startswith(b"{\\rtf"):
        return
    if prefix.startswith(b"\xd0\xcf\x11\xe0"):
        raise create_format_error(source, "an old (doc, xls, ppt) or password-protected Office file")
    if file_type := filetype.guess(prefix):
        raise create_format_error(source, f"a {file_type.extension} file")
    if not get_codec(encoding).startswith(("utf-16", "utf-32")):
        raise create_nul_error(source)


def create_format_error(source: str, description: str) -> DistsimError:
    return DistsimError(
        f"{source} is {description}, a format that distsim cannot read. "
        f"Remove it from the input, or convert it to one of: {', '.join(InputFormat)}."
    )


def create_nul_error(source: str) -> DistsimError:
    return DistsimError(
        f"{source} is a binary file, not text: it contains NUL bytes. "
        "Remove it from the input or, if it is UTF-16, pass --encoding utf-16."
    )
