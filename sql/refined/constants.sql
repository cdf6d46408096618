{# The constants that several steps of refined share. #}

{# The shares of the three kinds of first-order features in a word's squared norm. #}
{% set context_share = 0.74 %}
{% set class_share = 0.185 %}
{% set spelling_share = 0.075 %}

{# A list of the kanji in a string. #}
{% macro extract_kanji(text) -%}
    regexp_extract_all({{ text }}, '[\x{3400}-\x{9FFF}\x{F900}-\x{FAFF}\x{20000}-\x{3FFFF}]')
{%- endmacro %}
