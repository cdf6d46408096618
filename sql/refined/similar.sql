{% from "macros/measures.sql" import score %}
{% from "macros/weights.sql" import refined_score with context %}
{% call cte("scored_words", materialized=true) %}
    select noun_id, noun, squared_norm, dot_product
    from (
        select noun_id, dot_product from {{ ref("refined/similar_candidates") }}
        union all
        select noun_id, null from {{ ref("lookup/word") }}
    )
    join {{ ref("eligible_nouns") }} using (noun_id)
{% endcall %}
{% call cte("scored_contexts", materialized=true) %}
    select noun_id, context_id, weight, dot_product is null as is_headword
    from {{ ref("beta_filter") }}
    join {{ ref("scored_words") }} using (noun_id)
{% endcall %}
{% call cte("candidate_overlaps") %}
    select a.noun_id as headword_id, b.noun_id, cast(count(*) as integer) as shared, sum(a.weight * b.weight) as overlap
    from {{ ref("scored_contexts", "b") }}
    join {{ ref("scored_contexts", "a") }} using (context_id)
    where a.is_headword and not b.is_headword
    group by all
{% endcall %}
-- The first rows of the requested word's ranking, without buckets: those of its candidates that score more than any
-- other word could. It reads the contexts of these few words only.
select word, row_number() over (order by score desc, neighbour) as rank, neighbour, score, shared
from (
    select
        a.noun as word,
        b.noun as neighbour,
        {{ refined_score("b.dot_product", score(measure, "overlap", "a.squared_norm", "b.squared_norm")) }} as score,
        shared
    from {{ ref("candidate_overlaps") }}
    join {{ ref("scored_words", "b") }} using (noun_id)
    join {{ ref("scored_words", "a") }} on a.noun_id = headword_id
)
where shared >= $min_shared
    and score > (select {{ refined_score("min(dot_product)", 1) }} from {{ ref("refined/similar_candidates") }})
order by rank
limit $top
