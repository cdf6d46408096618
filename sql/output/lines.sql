-- Writes one line of TSV, CSV or JSON per row of a result to $path, without a header.
{# The readers refuse a word with a tab or a line break, so TSV need not search these columns for one. #}
{% set word_columns = ["noun", "particle", "verb", "word", "word_a", "word_b", "neighbour"] %}
{% macro format_field(column, type) %}
    {% set name = column | identifier %}
    {% if type != "VARCHAR" or (format == "tsv" and column in word_columns) %}
        {{ name }}
    {% elif format == "tsv" %}
        replace(replace(replace({{ name }}, chr(9), ' '), chr(10), ' '), chr(13), ' ')
    {% else %}
        -- A spreadsheet evaluates a cell that starts like a formula, unless an apostrophe precedes it.
        -- No kana or kanji starts a formula, which saves most rows the pattern match.
        case
            when {{ name }} between 'ぁ' and '鿿' then '"'
            when regexp_matches({{ name }}, $formula_pattern) then '"'''
            else '"'
        end || replace({{ name }}, '"', '""') || '"'
    {% endif %}
{% endmacro %}
copy (
    select
    {% if format == "json" %}
        to_json(result) || ','
    {% else %}
        {% for name, type in columns.items() %}
        {{ format_field(name, type) }}{{ "," if not loop.last }}
        {% endfor %}
    {% endif %}
    from {{ table }} as result
) to $path (
    format csv, header false, quote '', escape '', use_tmp_file false,
    {% if format == "csv" %}
    delimiter ',', new_line '\r\n'
    {% else %}
    delimiter '\t', new_line '\n'
    {% endif %}
)
