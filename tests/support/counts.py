"""Writing count files, and reading back what distsim made of them."""

from collections import Counter

import distsim

ROWS = [
    ("犬", "を", "飼う", 3),
    ("ガラス", "が", "割れる", 1234),
    ("猫", "まで", "走る", 12),
    ("犬", "で", "遊ぶ", 1),
    ("犬", "を", "飼う", 2),
]
HEADER = ("noun", "particle", "verb", "count")


def format_rows(rows=ROWS, separator="\t", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def write_ncv(path, rows):
    path.write_text(format_rows(rows), "utf-8")
    return path


def to_tuples(table):
    """Return the rows of an Arrow table."""
    return [tuple(row.values()) for row in table.to_pylist()]


def sum_rows(rows):
    """Return what `export counts` gives for `rows`, sorted."""
    totals = Counter()
    for *triple, count in rows:
        totals[tuple(triple)] += count
    return sorted((*triple, count) for triple, count in totals.items() if count)


def read_counts(*files, **options):
    with distsim.open(*files, **options) as corpus:
        return sorted(to_tuples(corpus.counts()))
