{% set materialized = false %}
-- One row per probe and later partner of a candidate column, with their exact number of shared contexts.
select probe_index, partner_index, cast(count(*) as integer) as shared
from (
    select probe_index, column_index, context_id
    from {{ ref("block_join/entries") }}
    join {{ ref("column_filter/candidates") }} on noun_index = probe_index
    where noun_index >= $probe_start and noun_index < $tile_stop
)
join (
    select noun_index as partner_index, column_index, context_id
    from {{ ref("block_join/entries") }}
    join {{ ref("column_filter/partners") }} using (noun_index)
    where entries.noun_index >= $tile_start and entries.noun_index < $tile_stop
) using (column_index, context_id)
where probe_index < partner_index
group by probe_index, partner_index
