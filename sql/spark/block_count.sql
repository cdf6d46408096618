-- One row: the number of blocks in the buckets that have more than one tile.
select coalesce(sum(tile_count * (tile_count + 1) / 2), 0)
from {{ ref("spark/buckets") }}
where tile_count > 1
