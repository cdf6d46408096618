"""Closed classes of words that the dictionary's parts of speech do not distinguish, by normalised form."""


def _parse_words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Nouns that can modify a predicate without a particle, in addition to those that the dictionary marks.
ADVERBIAL_NOUNS = _parse_words("""
    基本 普段 正直 絶対 普通 本当 大体 結構 最初 最後 最悪 実質 原則 通常 一生 一日 次回 週末 休日 平日 毎回
    一瞬 大抵 大概 一体 突然 偶然 当然 勿論 実際 一応 是非 相当 随分 散々 直接 再度 今度 早速 即 急遽 至急
    断然 一見 一層 一旦 万一 所詮 終日 多少 若干 沢山 一杯 一寸 丁度 案外 存外 生憎 土日 今頃 最低限 極力
""")

# Nouns that are adverbs before に.
ADVERB_STEMS = _parse_words("""
    因み 無性 偶 たま 本当 絶対 実際 流石 さすが 序で ついで 咄嗟 不意 一気 一斉 徐々 次第 矢鱈 滅多 無闇 遂
    仮 現 実 別 特 急 直 互い 逆 余り あまり 一向 途端 頻り 早々 同時 大幅 主 一概 久々 久し振り
    何気 地味 普通 最高 非常 一途 一様 一心 格別 無下 存分 矢庭 常 真 誠 正 既 未だ 今 割 割り やけ 自棄
""")

# Nouns with a grammatical function. They count only with a case particle, and on either side of の.
FUNCTION_NOUNS = _parse_words("""
    こと 事 もの 為 ため ところ 訳 わけ 筈 はず とき ほう 方 侭 まま 積もり つもり 度 たび 際 様 よう 程
    くらい 途端 通り 限り 以上 以下 以外 以来 以降 以後 以内 未満 他 一方 せい 所為 自体 同士 同 対 初 放題
    なし 無し 有り 故 とも 共 一緒 実 本当 某 只 唯 ただ 其々 それぞれ いつも 幾ら 一番 一杯
    感じ 奴 やつ 等 由 儘 代わり
""")

# Nouns that are only ever part of a fixed expression.
BOUND_NOUNS = _parse_words("因み 無性 勿体 御免 於 ごめん 幾ら 幾つ いつも 何時も しょう 私自身")

# Nouns that make the clause before them adverbial: 寝る前に.
CONJUNCTIVE_NOUNS = _parse_words("前 後 間 時 中 内 上 頃 場合 瞬間 結果 所 気 末")

# Nouns that make the clause before them act as a main clause: 建てることを決めた.
CLAUSE_NOUNS = _parse_words("こと 事 為 予定 方針 見通し 見込み")

# Nouns that form a postposition with the と before them: 犬と同様.
COMITATIVE_NOUNS = _parse_words("同時 同様 同じ 一所 反対 並行")

# Nouns that take a complement, by its particle: 若者を中心に, 予定より前, 日本に特有の, 本体とは別に.
COMPLEMENT_NOUNS = {
    "を": _parse_words("""
        中心 対象 前提 条件 理由 目的 目標 目処 背景 舞台 テーマ 念頭 契機 切っ掛け 機 皮切り 最後 境 ピーク
        筆頭 基 もと はじめ 始め 初め
    """),
    "より": _parse_words("前 後 昔 先 上 下 以前 以上"),
    "に": _parse_words("特有 固有"),
    "と": _parse_words("別 逆 反対"),
}

# Nouns that form an adjective with a directly following いい or ない.
ADJECTIVE_STEMS = _parse_words("格好 勿体 申し訳 仕方 仕様 間違い 違い 相違 気持ち 心地 半端 何気")

# Nouns that Sudachi tags as suffixes after an adverb or a pronoun: 基本|家にいる, 私|犬を飼う.
FREE_SUFFIXES = frozenset(
    "家犬猫車店手水雨風本肉酒駅海山町村歯耳足花魚鳥道外米卵薬服絵歌音色金紙船馬顔首声箱"
)

# Prefixes that are determiners or adverbs, and not part of the noun.
DETERMINER_PREFIXES = frozenset("今各同約第当某計現故該翌毎昨来本超其此")
