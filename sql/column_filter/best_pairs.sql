-- The best pairs of one tile, as sort keys.
select least(key_a, key_b) as word, greatest(key_a, key_b) as neighbour, score, shared
from {{ ref("block_join/scored_pairs") }}
where score >= $threshold
order by score desc, word, neighbour
limit $top
