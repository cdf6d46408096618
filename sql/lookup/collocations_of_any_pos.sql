{% from "macros/relations.sql" import collocate_pos %}
{% call cte("predicate_contexts") %}
    -- The contexts whose collocate has the requested word's part of speech, if that is not a noun.
    select context_id, particle, total, verb = requested_word as is_requested
    from {{ ref("lookup/requested_pos") }}
    join {{ ref("contexts") }} on requested_pos = {{ collocate_pos("particle") }} and requested_pos <> 'noun'
    join {{ ref("context_totals") }} using (context_id)
{% endcall %}
{% call cte("predicate_triples") %}
    -- One row per transposed context, a particle and a noun, with its total and the requested word's count.
    select
        particle, noun_id,
        sum(count) filter (is_requested) as count,
        sum(count) as context_total,
        sum(sum(count)) over (partition by noun_id) as collocate_total,
        sum(sum(count)) over () as corpus_total
    from {{ ref("triples") }}
    join {{ ref("predicate_contexts") }} using (context_id)
    group by particle, noun_id
{% endcall %}
-- The rows of lookup/collocations.sql for a noun, a verb or an adjective. It reads the source models
-- directly, which is faster than lookup/transpose.sql and works in a macro.
select particle, verb, count, pmi, collocate_total
from {{ ref("lookup/requested_pos") }}
join {{ ref("lookup/collocations") }} on requested_pos = 'noun'
union all
select particle, noun, count, ln(count * corpus_total / (sum(count) over () * context_total)), collocate_total
from {{ ref("predicate_triples") }}
join {{ ref("nouns") }} using (noun_id)
where count is not null
