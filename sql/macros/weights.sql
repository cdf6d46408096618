{% from "macros/dialect.sql" import ln, pow with context %}
{# The weights of ppmi-cosine and refined. Import this file `with context`. #}

{#
The weight of a context, from the triple's `count` and `pmi` and, for ppmi-cosine, the context's `total`.
It is scaled to an integer with four decimals, so that sums of weights do not depend on the row order.
#}
{% macro weight(measure) -%}
    {% if measure == "refined" -%}
        {# Smoothing the observed and the expected count discounts chance co-occurrences. -#}
        round(1e4 * ln((count + 25e-3) / (count * exp(-pmi) + 25e-3)))
    {%- else -%}
        round(1e4 * (pmi + 0.25 * {{ ln }}(total) + (
            select {{ ln }}(sum(round(1e4 * {{ pow }}(total, 0.75))) / 1e4 / sum(total)) from {{ ref("context_totals") }}
        )))
    {%- endif %}
{%- endmacro %}

{#
The integer that stands for 1 in the vectors of refined. Their norms are at most 1, so every partial sum of a dot
product is an integer below 2^24. It is therefore exact in float32, and the sparse product equals the SQL join.
#}
{% set unit = 4000 %}

{#
The refined score, from the dot product of two refined/vectors and the cosine of the two words' contexts.
The cosine orders the pairs that have no first-order neighbour in common.
#}
{% macro refined_score(dot_product, cosine) -%}
    (cast(coalesce({{ dot_product }}, 0) as double) / {{ unit * unit }} + {{ cosine }} / 1000)
{%- endmacro %}
