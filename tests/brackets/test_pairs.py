import pytest
from hypothesis import given
from hypothesis import strategies as st

from distsim.brackets.pairs import MAX_DEPTH, find_pairs
from distsim.core.errors import DistsimError

KINDS = [
    "（）",
    "()",
    "「」",
    "｢｣",
    "『』",
    "【】",
    "［］",
    "[]",
    "〔〕",
    "〈〉",
    "《》",
    "＜＞",
    "<>",
    "｛｝",
    "{}",
    "≪≫",
    "«»",
    "（)",
    "[］",
]


def find_expressions(line):
    return [line[pair.start : pair.end] for pair in find_pairs(line)]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_matched_in_either_width(kind):
    expression = f"{kind[0]}中身{kind[1]}"
    assert find_expressions(f"前{expression}後") == [expression]


def test_nested_pairs_are_in_preorder_with_parent_indexes():
    pairs = find_pairs("「あ『い（う）』（え）」（お）")
    assert [(p.start, p.end, p.parent) for p in pairs] == [
        (0, 12, None),
        (2, 8, 0),
        (4, 7, 1),
        (8, 11, 0),
        (12, 15, None),
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1) 洗う 2) 干す（晴れの日）", ["（晴れの日）"]),
        ("（順序は 1) 洗う 2) 干す）", ["（順序は 1) 洗う 2) 干す）"]),
        ("(図1)を見て 1) 洗う 2) 干す", ["(図1)"]),
        ("（閉じ忘れ。1) 洗う", []),
        ("（よかった :-) 本当に）", ["（よかった :-) 本当に）"]),
        ("残念 :-( でも平気 :-)", []),
        ("（閉じ忘れ。次の文に（注記）がある", ["（注記）"]),
        ("「あ（い」う）", ["「あ（い」"]),
        ("a<b かつ c>d", []),
        ("幅 < 5 で高さ > 3", []),
        ("x<=1 なら y->z", []),
        ("p<0.05 かつ n>30", []),
        ("値<上限（重さ>下限）", ["（重さ>下限）"]),
        ("W杯<1回戦>の結果", ["<1回戦>"]),
    ],
)
def test_unmatched_brackets_are_ignored(line, expected):
    assert find_expressions(line) == expected


def test_nesting_limit_counts_only_matched_pairs():
    assert len(find_pairs("（" * MAX_DEPTH + "）" * MAX_DEPTH)) == MAX_DEPTH
    assert find_expressions("（" * 100_000 + "あ）") == ["（あ）"]
    assert find_expressions("（" * 50_000 + "」" * 50_000) == []
    with pytest.raises(DistsimError, match=f"more than {MAX_DEPTH} levels deep"):
        find_pairs("（" * 50_000 + "）" * 50_000)


@given(st.text("（）()「」<>12あ。 :-", max_size=30))
def test_pairs_never_cross(line):
    pairs = find_pairs(line)
    for index, pair in enumerate(pairs):
        ancestors = [i for i, other in enumerate(pairs[:index]) if other.end > pair.start]
        assert all(pairs[i].end > pair.end for i in ancestors)
        assert pair.parent == max(ancestors, default=None)
