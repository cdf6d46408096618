"""The synonym file formats."""

from typing import Literal

SynonymFormat = Literal["solr", "sudachi", "elasticsearch", "synonym-map"]

# The conventional file name of each format.
FILE_NAMES: dict[SynonymFormat, str] = {
    "solr": "synonyms.txt",
    "sudachi": "sudachi-synonyms.txt",
    "elasticsearch": "synonyms-set.json",
    "synonym-map": "synonym-map.json",
}
