-- The probability that a noun keeps a given context of another noun, estimated from every $sample_step-th noun.
with sampled_nouns as materialized (
    select noun_index, 1 / context_count as share
    from {{ ref("block_join/indexed_nouns") }}
    where noun_index % $sample_step = 0
)

select (sum(shares * (noun_count - 1)) + 1) / (select count(*) ** 2 from sampled_nouns)
from (
    select sum(share) as shares, count(*) as noun_count
    from {{ ref("block_join/entries") }}
    join sampled_nouns using (noun_index)
    group by cast(context_id as double)  -- an integer key would allocate an array over all contexts
)
