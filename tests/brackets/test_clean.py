import pytest

from distsim.brackets.clean import Cleaner, rewrite_line
from distsim.brackets.pairs import find_pairs


@pytest.mark.parametrize(
    ("line", "labels", "expected"),
    [
        ("　括弧のない行 ", "", "　括弧のない行 "),
        ("【奈良】鹿（しか）が（1）走る。", "subheading supplement symbol", "鹿が走る。"),
        ("（１）　総則", "symbol", "総則"),
        ("「（君に）会う」と言う。", "quotation completion", "「君に会う」と言う。"),
        ("「（森さん（40）に）会う」", "quotation completion supplement", "「森さんに会う」"),
        ("寺（別名「苔寺」）へ行く。", "supplement quotation", "寺へ行く。"),
        ("勝った（次は決勝だ）。", "independent", "勝った。\n次は決勝だ"),
        ("言った。「（僕が）行く」。去った。", "independent completion", "言った。去った。\n僕が行く"),
        ("「晴れた。（風は強い。）」と書く。", "quotation independent", "「晴れた。」と書く。\n風は強い。"),
        ("「はい」「いいえ」", "independent independent", "はい\nいいえ"),
        ("咲いた。（写真）。", "supplement", "咲いた。"),
        ("（写真）", "supplement", ""),
    ],
)
def test_line_is_rewritten_according_to_its_labels(line, labels, expected):
    assert rewrite_line(line, list(zip(find_pairs(line), labels.split(), strict=True))) == expected


def test_bundled_model_removes_a_supplement_before_a_particle():
    assert Cleaner().clean("首相（65）が述べた") == "首相が述べた"
