import pytest

from distsim.analysis.phrases import format_phrase


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("犬", "を", "飼う"), "犬を飼う"),
        (("犬", "まで", "走る"), "犬まで走る"),
        (("飼う", "を", "犬", "verb"), "犬を飼う"),
        (("散歩", "no_modifier", "犬"), "犬の散歩"),
        (("犬", "adjective_modifier", "白い"), "白い犬"),
        (("静か", "adjective_modifier", "部屋", "adjective"), "静かな部屋"),
        (("花", "adjective_modifier", "きれい"), "きれいな花"),
        (("人", "adjective_modifier", "同じ"), "同じ人"),
        (("予報", "compound_modifier", "天気"), "天気予報"),
        (("{0}", "{noun}", "{}"), "{0}{noun}{}"),
    ],
)
def test_phrase_has_japanese_word_order(arguments, expected):
    assert format_phrase(*arguments) == expected
