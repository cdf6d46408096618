"""The members of a zip archive."""

import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from zipfile import BadZipFile, ZipFile, ZipInfo

from distsim.core.errors import DistsimError
from distsim.io.streams import BinaryStream, decompress
from distsim.text.documents.limits import ExpansionBudget

_ENCRYPTED_FLAG = 0x1
_UTF8_NAME_FLAG = 0x800
_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")


def open_archive(file: BinaryStream, source: str) -> ZipFile:
    try:
        return ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise DistsimError(f"{source} is not a zip archive, or is damaged: {error}.") from None


def iter_members(
    archive: ZipFile, source: str, budget: ExpansionBudget
) -> Iterator[tuple[str, BinaryStream]]:
    """Yield the name and the decompressed content of each visible file in `archive`, in name order."""
    # If a name is repeated, the last member replaces the others, as it does on extraction.
    members = {_decode_name(member): member for member in archive.infolist() if member.file_size}
    members = {name: member for name, member in members.items() if not _is_hidden(name)}
    if not members:
        raise DistsimError(f"{source} contains no files. Remove it from the input.")
    budget.check_size(sum(member.file_size for member in members.values()))
    for name, member in sorted(members.items()):
        member_source = f"{source}/{name}"
        if member.flag_bits & _ENCRYPTED_FLAG:
            raise DistsimError(f"{member_source} is encrypted. Unpack the archive with its password first.")
        with ExitStack() as stack:
            try:
                stream = stack.enter_context(archive.open(member))
                content = stack.enter_context(decompress(stream, member_source))
            except Exception as error:  # Each compression method has its own exception class.
                raise DistsimError(f"Cannot unpack {member_source}: {error}.") from None
            yield member_source, stack.enter_context(budget.spool_stream(content))


def _decode_name(member: ZipInfo) -> str:
    """Return the member's path. Without the UTF-8 flag, macOS writes UTF-8 and Japanese Windows CP932."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME_FLAG and name.replace("/", "\\") == member.orig_filename.replace(
        "/", "\\"
    ):
        for encoding in ("utf-8", "cp932"):
            with suppress(UnicodeError):
                name = member.orig_filename.encode("cp437").decode(encoding)
                break
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


def _is_hidden(name: str) -> bool:
    return any(part != ".." and part.startswith(_HIDDEN_PREFIXES) for part in name.split("/"))
