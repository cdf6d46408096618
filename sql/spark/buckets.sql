-- One row per bucket, with the number of tiles that it is partitioned into.
select signature, cast(ceil(greatest(count(*) / $tile_nouns, sum(context_count) / $tile_contexts)) as int) as tile_count
from {{ ref("spark/indexed_nouns") }}
group by signature
