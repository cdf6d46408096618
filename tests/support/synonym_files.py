"""Parsers of the synonym formats, written from their rules. Each returns {word: its expansions}."""

import json
import re
from collections import defaultdict


def parse_solr(text):
    def split_escaped(text, separator):
        return re.findall(rf"((?:\\.|(?!{separator}).)+)(?:{separator}|$)", text)

    expansions = defaultdict(list)
    for line in text.splitlines():
        sides = [
            [re.sub(r"\\(.)", r"\1", term).strip(" ") for term in split_escaped(side, ",")]
            for side in split_escaped(line, "=>")
        ]
        for word in () if line.startswith("#") else sides[0]:
            assert word in sides[-1]
            expansions[word] += [target for target in sides[-1] if target != word]
    return expansions


def parse_elasticsearch(text):
    return parse_solr("\n".join(rule["synonyms"] for rule in json.loads(text)["synonyms_set"]))


def parse_synonym_map(text):
    synonyms = json.loads(text)
    assert all(targets[0] == word for word, targets in synonyms.items())
    return {word: targets[1:] for word, targets in synonyms.items()}


def parse_sudachi_groups(text):
    """Return {group number: [(word, whether it triggers)]}. Like chikkarpy, this ignores CSV quoting."""
    groups = {}
    for block in text.split("\n\n")[:-1]:
        number = block[:6]
        assert int(number) > 100_000 and number not in groups
        groups[number] = []
        for lexeme, line in enumerate(block.split("\n"), 1):
            match = re.fullmatch(rf"{number},[12],([01]),{lexeme},0,0,0,\(\),([^,]+),,", line)
            groups[number].append((match[2], match[1] == "0"))
    return groups


def parse_sudachi(text):
    expansions = defaultdict(list)
    for members in parse_sudachi_groups(text).values():
        for word in (word for word, triggers in members if triggers):
            expansions[word] += [target for target, _ in members if target != word]
    return expansions


PARSERS = {
    "solr": parse_solr,
    "sudachi": parse_sudachi,
    "elasticsearch": parse_elasticsearch,
    "synonym-map": parse_synonym_map,
}
