{# A verdict is true, false, or null if the gold file cannot judge the pair. #}

{# The rows of `pairs`, with the verdict of the group files on the columns `a` and `b`. #}
{% macro judge_by_groups(pairs, a, b) -%}
    select {{ pairs }}.*, list_has_any(gold_a.group_ids, gold_b.group_ids) as verdict
    from {{ pairs }}
    left join gold_words as gold_a on gold_a.word = {{ pairs }}.{{ a }}
    left join gold_words as gold_b on gold_b.word = {{ pairs }}.{{ b }}
{%- endmacro %}

{# The verdict of a judgement: all but 4, unrelated, are correct. #}
{% macro is_correct(judgement) -%}
    {{ judgement }} <= 3
{%- endmacro %}

{# The metric columns for a column named verdict. Pass a column as `cases` if an outer join may add a null row. #}
{% macro aggregate_verdicts(cases="*") -%}
    count(*) filter (verdict) / nullif(count(verdict), 0) as value,
    count(verdict) / nullif(count({{ cases }}), 0) as coverage,
    count(*) filter (verdict) / nullif(count({{ cases }}), 0) as strict,
    count(*) filter (verdict) as correct,
    count(verdict) as judged,
    count({{ cases }}) as total
{%- endmacro %}
