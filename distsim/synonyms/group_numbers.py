"""Sudachi group numbers that do not change between exports.

A group's key is the words that trigger it, sorted and joined by tabs. Its number is a hash of the key. Six
digits make collisions likely from about 1,000 groups, so numbers that were issued earlier take precedence.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from distsim.core.errors import DistsimError, log_notice
from distsim.io.streams import open_text
from distsim.synonyms.decisions import lock_file, replace_text

# Above the groups of Sudachi's own dictionary, so that the two files can be concatenated.
GROUP_NUMBERS = range(100_001, 1_000_000)
MAX_GROUP_COUNT = 800_000  # Linear probing is slow in a table that is nearly full.

_TRIGGER_LINE = re.compile(r"([1-9][0-9]{5}),[12],0,(?:[^,]*,){5}([^,]+),")
_REGISTRY_LINE = re.compile(r"([1-9][0-9]{5})\t([^\t]+\t[^\t]+)")


def assign_group_numbers(
    keys: Sequence[str], previous_export: Path | None = None, registry: Path | None = None
) -> list[int]:
    """Return the number of each key. `registry` is a file that records every number that has been issued."""
    issued = _read_export(previous_export) if previous_export and previous_export.is_file() else {}
    if registry is None:
        return _allocate_numbers(keys, issued)
    recorded = _read_registry(registry)
    numbers = _allocate_numbers(keys, issued | recorded)
    if not set(recorded.values()).issuperset(keys):
        try:
            with lock_file(registry):
                recorded = _read_registry(registry)
                numbers = _allocate_numbers(keys, issued | recorded)
                recorded |= zip(numbers, keys, strict=True)
                replace_text(
                    registry, "".join(f"{number}\t{recorded[number]}\n" for number in sorted(recorded))
                )
        except DistsimError as error:
            log_notice(f"{error} The numbers of the new groups were not recorded.")
    return numbers


def _allocate_numbers(keys: Sequence[str], issued: Mapping[int, str]) -> list[int]:
    numbers = {key: number for number, key in issued.items()}
    new_keys = sorted(set(keys) - numbers.keys())
    used_numbers = set(issued)
    if len(used_numbers) + len(new_keys) > MAX_GROUP_COUNT:
        raise DistsimError(f"A Sudachi file has at most {MAX_GROUP_COUNT:,} groups. Raise --min-score.")
    for key in new_keys:
        index = int.from_bytes(hashlib.sha256(key.encode()).digest())
        while (number := GROUP_NUMBERS[index % len(GROUP_NUMBERS)]) in used_numbers:
            index += 1
        numbers[key] = number
        used_numbers.add(number)
    return [numbers[key] for key in keys]


def _read_export(path: Path) -> dict[int, str]:
    trigger_words = defaultdict[int, list[str]](list)
    # The file that is about to be replaced can have any content.
    with suppress(DistsimError), open_text(str(path)) as lines:
        for match in filter(None, map(_TRIGGER_LINE.match, lines)):
            trigger_words[int(match[1])].append(match[2])
    return {number: "\t".join(sorted(words)) for number, words in trigger_words.items()}


def _read_registry(path: Path) -> dict[int, str]:
    issued: dict[int, str] = {}
    if not path.exists():
        return issued
    with open_text(str(path)) as lines:
        for line_number, line in enumerate(lines, 1):
            if match := _REGISTRY_LINE.fullmatch(line.rstrip("\n")):
                issued[int(match[1])] = match[2]
            elif line.strip():
                raise DistsimError(f"{path}, line {line_number}: expected a group number and two words.")
    return issued
