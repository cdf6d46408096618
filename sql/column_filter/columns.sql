-- One row per column of a tile: a range of partners that share one lane of one word.
select
    cast(unnest(range(len($column_starts))) as integer) as column_index,
    unnest($column_starts) as partner_start,
    unnest($column_stops) as partner_stop,
    column_index // $lane_count as word,
    column_index % $lane_count * $lane_bits as lane_shift
