"""The bundled model on sentences that it was not trained on, and the model file."""

import json
import unicodedata
from pathlib import Path

import pytest

from distsim.brackets.model import BUNDLED_MODEL_PATH, Model
from distsim.core.errors import DistsimError

FORMAT_1_PATH = Path(__file__).with_name("model-format-1.json")

EXPECTED_LABELS = {
    "町長（58）が辞任した。": "supplement",
    "三男（3）も元気だ。": "supplement",
    "東南アジア諸国連合（ＡＳＥＡＮ）の会議が開かれた。": "supplement",
    "石段を駆《か》け上がる。": "supplement",
    "「まだ諦めていない」と話した。": "quotation",
    "小説『灯台の娘』を読んだ。": "quotation",
    "著者は〈記憶〉を論じる。": "quotation",
    "主将は胸を張った。「やるべきことはやった」": "independent",
    "「もう寝なさい」": "independent",
    "式典は延期された。（新しい日取りは追って知らせる。）": "independent",
    "【東京】都は予算案を公表した。": "subheading",
    "　【ローマ＝林真一】伊政府が会見した。": "subheading",
    "＜囲碁＞新鋭が初優勝": "subheading",
    "「（妻には）感謝している」と語った。": "quotation completion",
    "「（現場の）判断に任せた」と説明した。": "quotation completion",
    "（１）鍋に水を入れる。": "symbol",
    "　（７）　前項の規定を準用する。": "symbol",
    "論点は（1）予算、（2）人手の二つだ。": "symbol symbol",
    "（株）青山電機が落札した。": "symbol",
    "異説もある［２］。": "symbol",
}


@pytest.fixture(scope="module")
def model():
    return Model.load()


def predict_labels(model, line):
    return " ".join(label for _, label in model.classify_line(line))


@pytest.mark.parametrize(
    "transform",
    [
        str,
        lambda line: unicodedata.normalize("NFKC", line),
        lambda line: unicodedata.normalize("NFD", line),
        lambda line: line.replace("。", "．").replace("、", "，"),
        lambda line: line.replace("（", " (").replace("）", ") "),
    ],
    ids=["plain", "half-width", "NFD", "academic", "spaced"],
)
def test_labels_do_not_depend_on_width_or_punctuation_style(model, transform):
    assert {line: predict_labels(model, transform(line)) for line in EXPECTED_LABELS} == EXPECTED_LABELS


def test_offsets_refer_to_the_unnormalized_line(model):
    line = unicodedata.normalize("NFD", "𠮷田が㈱で　（ふたご）と")
    [(pair, _)] = model.classify_line(line)
    assert (pair.start, pair.end) == (8, 14)


def test_empty_and_long_expressions_are_classified(model):
    assert len(model.classify_line("（）「」" + "「" + "ﷺ" * 20_000 + "」")) == 3


def test_line_with_many_pairs_is_classified(model):
    assert predict_labels(model, "山田さん（45）、" * 10_000).split() == ["supplement"] * 10_000


def test_bundled_model_is_small_and_credits_its_data(model):
    assert BUNDLED_MODEL_PATH.stat().st_size <= 3_000_000
    assert "Wikinews" in model.credit
    assert "model-labelled" in model.credit


def test_model_of_format_1_is_loaded():
    model = Model.load(FORMAT_1_PATH)
    assert (
        predict_labels(model, "【京都】森さん（40）は「楽しい」と言った。")
        == "subheading supplement quotation"
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2"),
        ({"name": "other"}, "not a bracket model"),
        ({"labels": ["cat"]}, "not a bracket model"),
        ({"weights": {"bias": [1]}}, "not a bracket model"),
        ({"weights": []}, "not a bracket model"),
    ],
)
def test_unsupported_or_damaged_model_is_refused(tmp_path, change, message):
    path = tmp_path / "model.json"
    path.write_text(json.dumps(json.loads(FORMAT_1_PATH.read_bytes()) | change))
    with pytest.raises(DistsimError, match=message):
        Model.load(path)
