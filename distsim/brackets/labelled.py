"""Labelled bracket expressions: a JSON Lines file, and the bundled examples."""

import json
import re
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from distsim.brackets import LABELS
from distsim.brackets.context import Context, extract_contexts, normalize_text
from distsim.brackets.lines import map_lines
from distsim.brackets.pairs import find_pairs
from distsim.core.errors import DistsimError
from distsim.io.streams import UTF8, get_display_name


class LabelledItem(NamedTuple):
    context: Context
    label: str
    article: str


def read_labelled_items(path: str, encoding: str = UTF8) -> list[LabelledItem]:
    """Read JSON Lines records with the keys `text`, `start`, `end`, `label` and, optionally, `article`."""
    items = [item for _, _, item in map_lines(_parse_record, [path], encoding) if item]
    if len({item.label for item in items}) < 2:
        raise DistsimError(f"{get_display_name(path)} has fewer than 2 distinct labels. Add records.")
    return items


def _parse_record(line: str) -> LabelledItem | None:
    if not line.strip():
        return None
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise DistsimError(f"Invalid JSON ({cause}). Write one object on each line.") from None
    if not isinstance(record, dict):
        raise DistsimError("Expected a JSON object. Write one object on each line.")
    text, start, end = record.get("text"), _parse_offset(record, "start"), _parse_offset(record, "end")
    if not isinstance(text, str):
        raise DistsimError('"text" must be a string: the line that contains the expression.')
    label = normalize_text(str(record.get("label") or "")).lower()
    if label not in LABELS:
        raise DistsimError(f'Unknown label "{label}". Use one of: {", ".join(LABELS)}.')
    if re.search("[\ud800-\udfff]", text):
        raise DistsimError('"text" contains an unpaired surrogate. Fix or remove its \\u escape.')
    # If a file was converted to NFD after it was labelled, its offsets refer to the NFC text.
    span = (start, end)
    context = _index_contexts(text).get(span) or _index_contexts(unicodedata.normalize("NFC", text)).get(span)
    if context is None:
        raise DistsimError(
            f'There is no bracket pair from {start} to {end}. "start" is the offset of the opening bracket '
            'and "end" is the offset after the closing bracket, in code points from 0.'
        )
    article = record.get("article")
    return LabelledItem(context, label, text if article is None else str(article))


def _parse_offset(record: dict[str, object], key: str) -> int:
    """Parse an integer, also in the forms that data frames write: 12.0 and "12"."""
    if match := re.fullmatch(r"(\d{1,12})(\.0)?", str(record.get(key))):
        return int(match[1])
    raise DistsimError(f'"{key}" must be an integer: a 0-based offset in "text".')


@lru_cache(maxsize=2)  # consecutive records often share their text
def _index_contexts(text: str) -> dict[tuple[int, int], Context]:
    """Map the (start, end) span of each pair in `text` to its context."""
    pairs = find_pairs(text)
    return dict(zip([(pair.start, pair.end) for pair in pairs], extract_contexts(text, pairs), strict=True))


def read_bundled_examples() -> list[LabelledItem]:
    """Return the model-written examples in examples.txt."""
    items = []
    label = ""
    for line in files(__package__).joinpath("examples.txt").read_text().splitlines():
        if line.startswith("@"):
            label = line[1:]
        elif line and not line.startswith("#"):
            text = line.replace("|", "")
            pairs = find_pairs(text)
            index = sum(pair.start < line.find("|") for pair in pairs)
            items.append(LabelledItem(extract_contexts(text, pairs)[index], label, ""))
    return items
