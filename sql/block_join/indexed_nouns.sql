{% call cte("buckets") %}
    -- One row per signature. A large bucket is a partition of its own. Small buckets are packed into shared
    -- partitions, so that hundreds of them do not cost a statement each.
    select
        signature,
        cast(row_number() over (order by signature) as integer) as bucket,
        case
            when noun_count >= $min_partition_nouns then -bucket
            else sum(noun_count) filter (noun_count < $min_partition_nouns) over (order by signature)
                // (2 * $min_partition_nouns)
        end as partition_id
    from (select signature, count(*) as noun_count from {{ ref("eligible_nouns") }} group by signature)
{% endcall %}
-- One row per eligible noun, numbered twice. noun_index orders the nouns by partition and set size, so that a
-- range of it holds nouns of similar size. sort_key orders them by code point, and replaces the word in rankings.
select
    cast(row_number() over (order by partition_id, context_count, noun_id) - 1 as integer) as noun_index,
    cast(row_number() over (order by noun) as integer) as sort_key,
    noun_id,
    noun,
    bucket,
    cast(partition_id as integer) as partition_id,
    cast(context_count as integer) as context_count
from {{ ref("eligible_nouns") }}
join {{ ref("buckets") }} using (signature)
order by noun_index
