-- One row per pair of requested_pairs(word, neighbour) whose nouns are both eligible.
select word, neighbour, coalesce(score, 0) as score, coalesce(shared, 0) as shared
from {{ ref("requested_pairs") }}
semi join {{ ref("eligible_nouns", "a", scope=headword_scope) }} on a.noun = word
semi join {{ ref("eligible_nouns", "b", scope=headword_scope) }} on b.noun = neighbour
left join {{ ref("similarity_join") }} using (word, neighbour)
