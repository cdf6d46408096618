{% from "macros/dialect.sql" import split_indexed with context %}
-- One row per set of the case particles, from the signatures under all nine and the unbucketed top pairs.
-- A set is a bit mask, and a noun's bucket is its own bits under that mask.
with particle_flags as (
    select particle, 1 << part_index as flag
    from (
        {{ split_indexed("$case_particles", "','", "particle") }}
    )
),

sets as (
    select mask, count(*) as particles, string_agg(particle, ',' order by flag) as particle_set
    from (select unnest(generate_series(1, bit_or(flag))) as mask from particle_flags)
    join particle_flags on (mask & flag) <> 0
    group by mask
),

noun_flags as materialized (
    select noun, coalesce(bit_or(flag) filter (list_contains(string_split(signature, ' '), particle)), 0) as flags
    from {{ ref("eligible_nouns") }}
    cross join particle_flags
    group by noun
),

buckets as (
    select mask, cast(sum(nouns) as bigint) as noun_count
    from sets
    cross join (select flags, count(*) as nouns from noun_flags group by flags)
    group by mask, flags & mask
),

costs as (
    select
        mask,
        count(*) as buckets,
        cast(sum(noun_count * (noun_count - 1) // 2) as bigint) as compared,
        sum(noun_count) * (sum(noun_count) - 1) / 2 / nullif(compared, 0) as saving
    from buckets
    group by mask
),

-- A pair survives if its nouns differ in no particle of the set.
retention as (
    select mask, count(*) filter ((xor(a.flags, b.flags) & mask) = 0) as survivors, survivors / count(*) as survival
    from unbucketed_pairs
    join noun_flags as a on a.noun = word_a
    join noun_flags as b on b.noun = word_b
    cross join sets
    group by mask
),

outcomes as materialized (
    select mask, particle_set, particles, buckets, compared, saving, survivors, survival
    from sets
    join costs using (mask)
    join retention using (mask)
),

-- A rival dominates a set: it is no worse in pairs compared or in survivors, and better in one of them.
dominance as (
    select
        own.mask,
        count(rival.mask) as beaten_by,
        first(rival.particle_set order by rival.survivors desc, rival.compared, rival.mask) as best_rival
    from outcomes as own
    left join outcomes as rival
        on rival.compared <= own.compared
        and rival.survivors >= own.survivors
        and (rival.compared < own.compared or rival.survivors > own.survivors)
    group by own.mask
)

select
    row_number() over (order by beaten_by, survivors desc, compared, mask) as rank,
    particle_set, particles, buckets, compared, saving, survivors, survival, beaten_by, best_rival
from outcomes
join dominance using (mask)
order by rank
