-- One row per partner of a tile, with its column.
select cast(unnest(range(partner_start, partner_stop)) as integer) as noun_index, column_index, word, lane_shift
from {{ ref("column_filter/columns") }}
