-- One row: the number of pairs that share a bucket, and the share of the unbucketed top pairs that are retained.
with buckets as (
    select count(*) as noun_count
    from {{ ref("eligible_nouns") }}
    group by signature
),

costs as (
    select
        cast(coalesce(sum(noun_count), 0) as bigint) as nouns,
        count(*) as buckets,
        cast(coalesce(sum(noun_count * (noun_count - 1) // 2), 0) as bigint) as compared
    from buckets
),

retention as (
    select count(top_pairs.rank) / nullif(count(*), 0) as survival
    from unbucketed_pairs
    left join top_pairs using (word_a, word_b)
)

select
    nouns,
    buckets,
    compared,
    nouns * (nouns - 1) / 2 / nullif(compared, 0) as saving,
    (select count(*) from top_pairs) as pairs,
    survival
from costs
cross join retention
