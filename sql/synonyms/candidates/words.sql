{% set hiragana = "ぁあぃいぅうぇえぉおかがきぎくぐけげこごさざしじすずせぜそぞただちぢっつづてでとどなにぬねのはばぱひびぴふぶぷへべぺほぼぽまみむめもゃやゅゆょよらりるれろゎわゐゑをんゔ" %}
{% set katakana = "ァアィイゥウェエォオカガキギクグケゲコゴサザシジスズセゼソゾタダチヂッツヅテデトドナニヌネノハバパヒビピフブプヘベペホボポマミムメモャヤュユョヨラリルレロヮワヰヱヲンヴ" %}
{% set full_width = "０１２３４５６７８９ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ" %}
{% set formal_nouns = "こと もの もん とき ところ とこ ため ほう かた わけ やつ なか あと のち まえ ころ ごろ うち ほか うえ もと とおり どおり たび ぶん あいだ あたり へん はず まま よう せい とも" %}
{% macro remove_affixes(word) -%}
    regexp_replace({{ word }}, '^[おご御]?(.+?)(さん|さま|様|ちゃん|くん|君|たち|達|ども|ら|等|氏)*$', '\1')
{%- endmacro %}
-- One row per word that can be in a candidate pair, with the keys that its spelling is compared by.
with spellings as (
    select
        noun_id, noun as word, total,
        nullif(reading, '') as reading,
        coalesce(nullif(normalized_form, ''), noun) as normalized_form
    from {{ ref("eligible_nouns") }}
    join {{ ref("noun_totals") }} using (noun_id)
    left join {{ ref("lexicon") }} on lexicon.word = noun
    -- A spreadsheet would convert these to numbers, dates or booleans, or strip their first character.
    where regexp_matches(noun, '\pL')
        and not regexp_matches(noun, '(?i)^(true|false|[\pN.,+-]+e[+-]?\pN+|(\pN+[年月日時分秒]){2,})$|^["'']|^# ')
)

select
    *,
    -- What an analyzer's case and width filters make of the word.
    translate(lower(word), '{{ full_width }}', '0123456789abcdefghijklmnopqrstuvwxyz') as analyzed_form,
    -- That in katakana, without middle dots and a final long-vowel mark.
    regexp_replace(translate(analyzed_form, '{{ hiragana }}・', '{{ katakana }}'), '(...)ー$', '\1') as folded_form,
    {{ remove_affixes("word") }} as stem,
    {{ remove_affixes("normalized_form") }} as normalized_stem,
    regexp_replace(word, '\P{Han}', '', 'g') as kanji,
    regexp_full_match(word, '[\p{Katakana}ー・]+') as is_katakana,
    regexp_full_match(word, '[\p{Hiragana}ー]+') as is_hiragana,
    list_contains(string_split('{{ formal_nouns }}', ' '), word) as is_formal_noun,
    -- A word in kana that could stand for several of the corpus's words: のり for 海苔 or 乗り.
    (is_hiragana or is_katakana) and reading is not null
        and count(distinct normalized_form) filter (kanji <> '') over (partition by reading) > 1 as is_ambiguous
from spellings
