-- The number of nouns of each partition and set size, in the order of noun_index.
select partition_id, context_count, count(*) as noun_count
from {{ ref("block_join/indexed_nouns") }}
group by partition_id, context_count
order by partition_id, context_count
