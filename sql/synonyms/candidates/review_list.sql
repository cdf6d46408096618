{% set ranking = "synonyms/candidates/ranking" %}
-- One row per ranked candidate, with its evidence and an empty decision.
with shared_contexts as (
    -- The packed key keeps the optimizer from joining the two words on context_id first, as in the whole self-join.
    select rank, a.context_id, least(a.count * a.pmi, b.count * b.pmi) as strength
    from {{ ref("beta_filter", "a") }}
    join {{ ref(ranking) }} on id_a = a.noun_id
    join {{ ref("beta_filter", "b") }}
        on cast(b.noun_id as bigint) << 32 | b.context_id = cast(id_b as bigint) << 32 | a.context_id
),

context_summaries as (
    select rank, count(*) as shared, list(verb order by strength desc, verb) as collocates
    from shared_contexts
    join {{ ref("contexts") }} using (context_id)
    group by rank
)

select
    rank, word_a, word_b,
    confidence,
    concat_ws(
        '; ',
        case
            when same_normalized_form or same_folded_form then 'spelling variant' || if(equal_readings, '; same reading', '')
            when same_reading then 'same reading'
            when caveat = 'affix' then null
            when clipped_end or clipped_start or contraction then 'abbreviation'
            when kanji_overlap > 0 then 'shared kanji'
        end,
        caveat,
        coalesce(
            format('{} shared context{} ({})', shared, if(shared = 1, '', 's'), array_to_string(
                list_filter(collocates[:9], lambda collocate, position: list_position(collocates, collocate) = position)[:3], ' '
            )),
            'no shared context'
        ),
        case
            when coordination_count = 1 then 'coordinated once'
            when coordination_count > 1 then format('coordinated {} times', cast(coordination_count as bigint))
            when not same_normalized_form and exists (from {{ ref("contexts") }} where particle = 'coordinate') then 'never coordinated'
        end
    ) as evidence,
    cast(null as varchar) as decision
from {{ ref(ranking) }}
left join context_summaries using (rank)
order by rank
