-- One row per sense and each of its typical contexts, best first.
-- $senses lists the sense of each candidate, by rank, and 0 for one that was not selected.
with members as (
    select rank, sense, count(*) over (partition by sense) as sense_size
    from (select cast($senses as integer[]) as senses), unnest(senses) with ordinality as listed(sense, rank)
),

mean_weights as (
    select
        sense,
        context_id,
        ceil(sum(weight) / any_value(sense_size)) as mean_weight,
        any_value(headword_weight * ln(1 + headword_count)) as headword_strength
    from {{ ref("senses/vectors") }}
    join members using (rank)
    group by sense, context_id
),

-- A context belongs to the sense that has most of it, and is less typical the more the other senses have.
typicalities as (
    select sense, context_id, headword_strength * mean_weight * mean_weight / sum(mean_weight) over senses as typicality
    from mean_weights
    window senses as (partition by context_id)
    qualify mean_weight = max(mean_weight) over senses
),

-- A collocate is listed once, in its most typical relation.
collocates as (
    select sense, particle, verb, typicality
    from typicalities
    join {{ ref("contexts") }} using (context_id)
    qualify row_number() over (partition by sense, verb order by typicality desc, particle) = 1
)

select sense, row_number() over (partition by sense order by typicality desc, particle, verb) as rank, particle, verb
from collocates
qualify rank <= $context_count
order by sense, rank
