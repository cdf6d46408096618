-- The rows of `thesaurus` under the default thresholds, from the neighbours that build saved.
select word, cast(rank as bigint) as rank, neighbour, score, shared
from {{ ref("saved_neighbours") }}
where pos = $pos and rank <= $top
order by word, rank
