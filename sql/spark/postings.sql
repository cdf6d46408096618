-- One row per context of a tile, with the nouns that keep it. The tile size bounds the list of a frequent context.
select signature, tile, context_id, collect_list(struct(sort_key, squared_norm{{ ", weight" if weighted }})) as nouns
from {{ ref("beta_filter") }}
join (
    select noun_id, sort_key, squared_norm, signature, pmod(hash(noun_id), tile_count) as tile
    from {{ ref("spark/indexed_nouns") }}
    join {{ ref("spark/buckets") }} using (signature)
) using (noun_id)
group by signature, tile, context_id
