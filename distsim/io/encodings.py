"""The codec and the error handler for an `--encoding`."""

import codecs
import io
from functools import cache

from distsim.core.errors import DistsimError

UTF8 = "utf-8"
# Stands for an undecodable byte sequence, so that a reader can find its line. Valid text has no surrogate.
UNDECODABLE = "\udfff"
ERROR_HANDLER = "distsim"


def get_codec(encoding: str) -> str:
    """Return Python's codec for `encoding`. Files that are called Shift_JIS are in its superset, CP932."""
    try:
        name = codecs.lookup(io.TextIOWrapper(io.BytesIO(), encoding).encoding).name
    except LookupError, TypeError, ValueError:
        raise DistsimError(
            f"Unknown --encoding {encoding}. Common values are utf-8, cp932, euc-jp and utf-16."
        ) from None
    return {UTF8: "utf-8-sig", "shift_jis": "cp932"}.get(name, name)


@cache
def _get_euc_jp_extensions() -> dict[bytes, str]:
    """Map the EUC-JP codes of vendor characters (①, ㈱, 髙), which Python decodes only in CP932."""
    trail_bytes = [*range(0x40, 0x7F), *range(0x80, 0xFD)]

    def list_characters(*lead_bytes: int) -> list[str]:
        return [
            bytes([lead, trail]).decode("cp932", "replace")[0] for lead in lead_bytes for trail in trail_bytes
        ]

    def list_codes(*prefixes: bytes) -> list[bytes]:
        return [prefix + bytes([cell]) for prefix in prefixes for cell in range(0xA1, 0xFF)]

    table = dict(zip(list_codes(b"\xad"), list_characters(0x87), strict=False))
    # CP51932 has the IBM kanji in rows 89 to 92; eucJP-ms has those that JIS lacks at the end of code set 3.
    table |= zip(list_codes(b"\xf9", b"\xfa", b"\xfb", b"\xfc"), list_characters(0xED, 0xEE), strict=True)
    ibm_kanji = [
        character
        for character in list_characters(0xFA, 0xFB, 0xFC)
        if "一" <= character <= "\ufaff" and not character.encode("euc_jp", "ignore")
    ]
    table |= zip(reversed(list_codes(b"\x8f\xf4")), reversed(ibm_kanji), strict=False)
    return {code: character for code, character in table.items() if character != "\ufffd"}


def _handle_decode_error(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    end = error.start + (3 if error.object[error.start] == 0x8F else 2)
    if error.encoding == "euc_jp" and (
        character := _get_euc_jp_extensions().get(error.object[error.start : end])
    ):
        return character, end
    return UNDECODABLE, error.end


codecs.register_error(ERROR_HANDLER, _handle_decode_error)
