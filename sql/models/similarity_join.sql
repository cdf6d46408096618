{% from "macros/measures.sql" import score %}
{% from "macros/weights.sql" import refined_score with context %}
{#
The definition of the join. sql/column_filter/, sql/counting/ and sql/spark/ are tuned plans for the same rows.
A lookup sets `headword_scope`, and optionally `neighbour_scope`, to restrict either side to a few nouns.
#}
{% call cte("overlaps_by_pair") %}
    -- The signature-bucketed self-join: one row per two nouns of a bucket that share a context.
    select
        a.noun_id as headword_id,
        b.noun_id as neighbour_id,
        a.squared_norm as norm_a,
        b.squared_norm as norm_b,
        cast(count(*) as integer) as shared,
        {{ "sum(a.weight * b.weight)" if weighted else "count(*)" }} as overlap
    from {{ ref("eligible_contexts", "b", scope=neighbour_scope | default(none)) }}
    join {{ ref("eligible_contexts", "a", scope=headword_scope | default(none)) }} using (signature, context_id)
    where a.noun_id <> b.noun_id
    group by a.noun_id, b.noun_id, a.squared_norm, b.squared_norm
{% endcall %}
-- One row per noun and neighbour, with their score.
select
    headwords.noun as word,
    neighbours.noun as neighbour,
    {% set context_score = score(measure, "overlap", "norm_a", "norm_b") %}
    {{ refined_score("dot_product", context_score) if measure == "refined" else context_score }} as score,
    shared
from {{ ref("overlaps_by_pair") }}
{% if measure == "refined" %}
left join {{ ref("refined/dot_products") }} using (headword_id, neighbour_id)
{% endif %}
join {{ ref("nouns", "headwords") }} on headwords.noun_id = headword_id
join {{ ref("nouns", "neighbours") }} on neighbours.noun_id = neighbour_id
where shared >= $min_shared
