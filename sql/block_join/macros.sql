{#
The smallest overlap with which sets of `small` and `large` contexts score `threshold`: `score` of
macros/measures.sql, solved for the overlap. It increases with both sizes. The margin absorbs rounding errors.
#}
{% macro min_overlap(measure, threshold, small, large) -%}
    {% set size_sum = "(%s + %s)" % (small, large) -%}
    {% set linear_term = "(%s + %s * (1 + 2 * %s))" % (size_sum, small, threshold) -%}
    greatest($min_shared, cast(ceil(
    {%- if measure == "simpson-jaccard" -%}
        ({{ linear_term }} - sqrt({{ linear_term }} ** 2 - 8 * {{ threshold }} * {{ small }} * {{ size_sum }})) / 2
    {%- elif measure == "jaccard" -%}
        {{ threshold }} * {{ size_sum }} / (1 + {{ threshold }})
    {%- else -%}
        {{ threshold }} * {{ small }}
    {%- endif %} - 1e-4) as integer))
{%- endmacro %}

{#
The number whose addition sets the top bit of a lane if its counter is at least `required_hits`. It has the
`type` of the packed counters, so that shifting or multiplying it into the lanes cannot overflow.
#}
{% macro lane_bias(required_hits, type="hugeint") -%}
    cast(greatest($lane_top_bit - {{ required_hits }}, 0) as {{ type }})
{%- endmacro %}

{#
Tests all lanes of `counters` at once, given their packed biases, and returns the top bits of those that pass.
A carry from the next lower lane can cause a false positive, but no false negative.
#}
{% macro test_lanes(biases) -%}
    (((counters + {{ biases }}) | counters) & $all_top_bits)
{%- endmacro %}
