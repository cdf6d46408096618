-- Scope: the ids of the words in requested_pairs(word, neighbour).
select noun_id
from {{ ref("nouns") }}
where noun in (select unnest([word, neighbour]) from {{ ref("requested_pairs") }})
