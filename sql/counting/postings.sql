-- One row per context of a tile, with its posting list: the nouns that keep it, as offsets into the tile.
select context_id, list(cast(noun_index - $tile_start as usmallint)) as partner_offsets
from {{ ref("block_join/entries") }}
where noun_index >= $tile_start and noun_index < $tile_stop
group by context_id
