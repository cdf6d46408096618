-- One row per kept context of an eligible noun. The order lets a statement scan only its range of noun_index.
select noun_index, context_id
from {{ ref("beta_filter") }}
join {{ ref("block_join/indexed_nouns") }} using (noun_id)
order by noun_index
