{% set a, b = ("word", "neighbour") if per_word else ("word_a", "word_b") %}
-- The ranking, with words in place of their sort keys.
select ranked.* replace (a.noun as {{ a }}, b.noun as {{ b }})
from {{ ref("block_join/ranked") }}
join {{ ref("block_join/indexed_nouns", "a") }} on a.sort_key = ranked.{{ a }}
join {{ ref("block_join/indexed_nouns", "b") }} on b.sort_key = ranked.{{ b }}
order by {{ "ranked.word, " if per_word }}rank
