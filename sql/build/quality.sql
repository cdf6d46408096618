{# How suitable a sentence is as a dictionary example: 100, less a penalty for each defect. #}
{% macro sentence_quality(text) -%}
    100
    -- 20 to 40 characters show a word's use and are read at a glance.
    - 2 * greatest(20 - length({{ text }}), 0)
    - least(greatest(length({{ text }}) - 40, 0) // 2, 100)
    -- A fragment: no final punctuation, a start in mid-sentence, or half of a quotation.
    - if(regexp_matches({{ text }}, '[。．！？!?][」』]*$'), 0, 20)
    - if(regexp_matches({{ text }}, '^(?:[、，。ーっをがはにも…―]|と[、言云い思])'), 15, 0)
    - if(contains({{ text }}, '「') <> contains({{ text }}, '」'), 15, 0)
    -- It refers to the previous sentence.
    - if(regexp_matches({{ text }}, '^「?(?:[そこあ][のれこん]|そ[しう]|しかし|だ[がか]|でも|で、|けれど|また|すると)'), 8, 0)
    -- Noise: symbols, emoji, markup, addresses, asides in brackets, long numbers and Latin text.
    - if(regexp_matches({{ text }}, '[\pS\pC#@*/\\_%&()\[\]{}（）〔〕【】［］※＊＃＠／…‥―]|[a-zA-Zａ-ｚ]{12}|[0-9０-９]{5}|[wｗー！？!?、。]{3}|笑$'), 25, 0)
    -- Obsolete kana.
    - if(regexp_matches({{ text }}, '[ゐゑゝゞヽヾ〳-〵]'), 8, 0)
{%- endmacro %}
