{# The SQL form of normalize_word in distsim/core/words.py. #}
{% macro normalize_word(text) -%}
    nfc_normalize(trim(cast({{ text }} as varchar), concat({% for code in PADDING_CODES %}chr({{ code }}){{ ", " if not loop.last }}{% endfor %})))
{%- endmacro %}
