from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.counts import write_ncv
from support.generators import MINIMAL_FLAGS

ROWS = [
    *((noun, "が", "鳴く", 5) for noun in ("鶴", "鳩", "雀", "烏")),
    *((noun, "で", "吊る", 5) for noun in ("鶴", "重機", "起重機")),
    ("石", "を", "投げる", 500),
]


@pytest.fixture
def run_senses(cli):
    return lambda *arguments: cli("senses", "鶴", write_ncv(Path("a.ncv"), ROWS), *MINIMAL_FLAGS, *arguments)


def test_rows_have_the_best_neighbours_of_each_sense(run_senses):
    assert run_senses("--top", 2).stdout == (
        "sense\trank\tneighbour\tscore\tshared\tsense_size\tcontexts\texample\n"
        "1\t1\t烏\t0.75\t1\t3\tが 鳴く\t\n"
        "1\t2\t雀\t0.75\t1\t3\tが 鳴く\t\n"
        "2\t1\t起重機\t0.75\t1\t2\tで 吊る\t\n"
        "2\t2\t重機\t0.75\t1\t2\tで 吊る\t\n"
    )


def test_terminal_report_has_a_heading_per_sense(run_senses):
    lines = run_senses("--format", "table", "--top", 2).stdout.splitlines()
    assert [line for line in lines if line.startswith(("Sense", "…"))] == [
        "Sense 1: 鶴が鳴く",
        "… and 1 more",
        "Sense 2: 鶴で吊る",
    ]


def test_svg_output_is_the_map(run_senses):
    assert run_senses("--output", "map.SVG").status == 0
    texts = {text.text for text in ElementTree.parse("map.SVG").findall(".//{*}text")}
    assert texts == {"鶴", "鳩", "雀", "烏", "重機", "起重機", "1. 鶴が鳴く", "2. 鶴で吊る"}


def test_format_is_refused_for_a_map(run_senses):
    result = run_senses("--output", "map.svg", "--format", "csv")
    assert (result.status, result.stderr) == (
        1,
        "Error: --format does not apply to the map map.svg. Leave it out.\n",
    )
    assert not Path("map.svg").exists()
