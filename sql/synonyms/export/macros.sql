{# Whether the format can hold a word. #}
{% macro is_supported(word, format) -%}
    {% if format == "sudachi" -%}
        {# chikkarpy splits a line at every comma, quoted or not. -#}
        not regexp_matches({{ word }}, '[,"]')
    {%- else -%}
        {# Kuromoji discards the punctuation and symbols of the BMP. Lucene rejects a file if a term has no token. -#}
        regexp_matches({{ word }}, '[\pL\pM\pN\x{10000}-\x{10FFFF}]')
    {%- endif %}
{%- endmacro %}

{# A row of `rules` in Solr's syntax. `=>` replaces its left side, so a one-way rule repeats it on the right. #}
{% macro format_solr_rule(symmetric) -%}
    {% if not symmetric %}{{ escape_term("words[1]") }} || ' => ' || {% endif -%}
    array_to_string(list_transform(words, lambda word: {{ escape_term("word") }}), ', ')
{%- endmacro %}

{% macro escape_term(word) -%}
    regexp_replace(regexp_replace({{ word }}, '\\|,|=>', '\\\0', 'g'), '^#', '\\#')
{%- endmacro %}

{# Aggregates JSON values or members into an indented block, one per line. #}
{% macro join_json_lines(item, order) -%}
    coalesce(string_agg(chr(10) || '  ' || {{ item }}, ',' order by {{ order }}) || chr(10), '')
{%- endmacro %}
