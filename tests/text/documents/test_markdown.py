import pytest


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("*猫*が__鳴く__、~~犬~~が`ls`を使う", "猫が鳴く、犬がlsを使う"),
        ("この**「画面」**を_保存_する", "この「画面」を保存する"),
        ("新しい_PC_とsnake_caseを`*x*`に", "新しいPCとsnake_caseを*x*に"),
        ("10~20円と5~6円、$5と$6", "10~20円と5~6円、$5と$6"),
        ('[表](/犬が走る "題")と[図][1]を![犬が走る](a.png)見る\n\n[1]: /犬', "表と図を見る"),
        ("猫[^1]が\\#1と&amp;と`<b>`", "猫が#1と&と<b>"),
        ("<ruby>猫<rt>ねこ</rt></ruby>が<!-- 犬 --><b>鳴く</b>", "猫が鳴く"),
        ("値$x_1$を{{ name }}求める", "値を求める"),
        ("`{{ name }}`を使う", "{{ name }}を使う"),
    ],
)
def test_inline_markup_is_removed(read_file, source, expected):
    assert read_file("a.md", source) == [(1, expected)]


DOCUMENT = """\
---
title: 犬が走る
---
# 見出し #

猫が
鳴く。

~~~python
犬が走る
~~~

    犬が走る

| 名前 | 説明 |
| --- | --- |
| 鳥が | 飛ぶ |

> [!NOTE]
> - [x] 馬が
>   1. 走る

:::note warn
牛が鳴く
:::

!!! note "補足"

    羊が鳴く

<details><summary>詳細</summary>
<pre>犬が走る</pre></details>

$$
犬が走る
$$

[^1]: 注を書く

・魚が泳ぐ
・虫が鳴く
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_blocks_are_separate_and_keep_source_lines(read_file, line_end):
    assert read_file("a.markdown", DOCUMENT.replace("\n", line_end).encode("utf-8-sig")) == [
        (4, "見出し"),
        (6, "猫が\n鳴く。"),
        (15, "名前"),
        (15, "説明"),
        (17, "鳥が"),
        (17, "飛ぶ"),
        (20, "馬が"),
        (21, "走る"),
        (24, "牛が鳴く"),
        (27, "補足"),
        (29, "羊が鳴く"),
        (31, "詳細"),
        (38, "注を書く"),
        (40, "・魚が泳ぐ\n・虫が鳴く"),
    ]


@pytest.mark.parametrize("opening", ['+++\ntitle = "犬が走る"\n+++\n', "---\n\n\n"])
def test_text_after_toml_front_matter_or_a_rule_is_read(read_file, opening):
    assert read_file("a.md", f"{opening}猫が鳴く\n") == [(4, "猫が鳴く")]
