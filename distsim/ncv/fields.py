"""The columns of a count file, and the values that each accepts."""

import re
from collections.abc import Mapping
from decimal import Decimal

from distsim.core.relations import PARTICLES
from distsim.core.words import PADDING, normalize_word
from distsim.io.streams import MAX_LINE_LENGTH
from distsim.io.tables import ColumnNames

WORD_COLUMNS = ("noun", "particle", "verb")
COLUMNS = (*WORD_COLUMNS, "count")
MAX_COUNT = 10**12
MAX_TOTAL = 2**53 - 1  # Up to this value, a sum of doubles is exact.
MAX_WORD_SIZE = MAX_LINE_LENGTH  # Bytes of UTF-8.
CONTROL_CHARACTERS = r"[\x00-\x1f\x7f-\x9f]"
EXAMPLE_LINE = "悪口 を 言い放つ 81"
TEXT_ADVICE = "If it is text, pass it to distsim build, or count it with distsim extract."

COLUMN_NAMES = ColumnNames(
    {
        "noun": "noun nouns word n 名詞 単語",
        "particle": "particle particles case caseparticle relation p 格助詞 助詞 格 関係",
        "verb": "verb verbs predicate collocate v 動詞 述語",
        "count": "count counts cnt frequency freq f 頻度 回数 度数 件数 出現回数 出現頻度 共起頻度",
    }
)

_TO_HALF_WIDTH = str.maketrans("０１２３４５６７８９，．＋\u00a0\u202f", "0123456789,.+  ")
_INTEGER = re.compile(
    r"\+?(?:(?P<digits>[0-9]+|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:\.0*|,00?)?"
    r"|(?P<scientific>[0-9](?:\.[0-9]+)?[eE]\+?[0-9]{1,2}))"
)


def describe_non_ncv(name: str, reason: str = "") -> str:
    reason = reason or f"its particle column has none of {' '.join(PARTICLES)}"
    return f"{name} is not an NCV file: {reason}. Expected {', '.join(COLUMNS)}, as in: {EXAMPLE_LINE}"


def parse_count(field: str) -> int:
    """Return the count in `1234`, `1,234`, `１２` or `12.0`. Raise ValueError with the reason otherwise."""
    text = field.strip(PADDING).translate(_TO_HALF_WIDTH)
    if text.startswith('"') and text.endswith('"'):  # Excel quotes 1,234 in TSV too.
        text = text[1:-1].strip()
    if re.fullmatch(r"[1-9][0-9]{0,2}\.000", text):
        raise ValueError(
            f"the count {text} may mean {text[:-4]} or {text[:-4]}000; write it without the point"
        )
    not_an_integer = f"the count must be a whole number, 0 or more, not {text[:40]!r}"
    if not (match := _INTEGER.fullmatch(text)):
        raise ValueError(not_an_integer)
    count = Decimal(match["scientific"] or re.sub(r"\D", "", match["digits"]))
    if count > MAX_COUNT:
        raise ValueError(f"the count is above the limit of {MAX_COUNT:,}")
    if count != int(count):
        raise ValueError(not_an_integer)
    if match["scientific"] and "." in text and int(count.as_tuple().exponent) > 0:
        raise ValueError(
            f"the count {text} has lost digits, as in a narrow spreadsheet cell; write it in full"
        )
    return int(count)


def parse_word(column: str, field: str) -> str:
    """Return the normalized word in a non-blank `field`. Raise ValueError with the reason otherwise."""
    word = normalize_word(field)
    if len(word.encode()) > MAX_WORD_SIZE:
        raise ValueError(f"the {column} is longer than the limit of {MAX_WORD_SIZE:,} bytes")
    if re.search(CONTROL_CHARACTERS, word):
        raise ValueError(f"the {column} holds a control character")
    if column == "particle" and COLUMN_NAMES.get_column(word) == column:
        raise ValueError("this is a header, but its columns differ from those of the file")
    return word


def is_repeated_header(fields: Mapping[str, str]) -> bool:
    return all(COLUMN_NAMES.get_column(fields[column]) == column for column in WORD_COLUMNS)


def explain_invalid_fields(fields: Mapping[str, str]) -> str | None:
    """Return why a row cannot be counted. `fields` maps each column of its file to the text in it."""
    columns = [column for column in COLUMNS if column in fields]
    for column in columns:
        if not fields[column].strip(PADDING):
            return f"the {column} is missing or empty; expected {len(columns)} fields ({', '.join(columns)})"
    if fields.get("repeat") == "":
        return "the leading count is missing"
    try:
        for column in WORD_COLUMNS:
            parse_word(column, fields[column])
        for column in fields.keys() - WORD_COLUMNS:
            parse_count(fields[column])
    except ValueError as error:
        return str(error)
    return None
