-- One row per eligible noun, with the score at rank $top of {{ "its" if per_word else "the" }} ranking so far, which a new pair must reach.
select
    noun_index, sort_key, bucket, context_count,
    {{ "coalesce(neighbour, 0) as last_neighbour," if per_word }}
    coalesce(score, 0) as score_threshold
from {{ ref("block_join/indexed_nouns") }}
left join (from {{ ref("block_join/ranked") }} where rank = $top) on {{ "word = sort_key" if per_word else "true" }}
order by noun_index
