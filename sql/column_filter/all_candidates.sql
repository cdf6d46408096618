-- The candidates of a tile without a filter: each of its nouns, for its only column.
select cast(range as integer) as probe_index, 0 as column_index
from range($tile_start, $tile_stop)
