-- The rows of models/ranking.sql, from the finished search.
select
    {{ "a.noun as word, rank, b.noun as neighbour" if per_word else "rank, a.noun as word_a, b.noun as word_b" }},
    score,
    shared
from ranked_pairs
join {{ ref("weighted/words", "a") }} on a.sort_key = word_key
join {{ ref("weighted/words", "b") }} on b.sort_key = neighbour_key
order by {{ "word_key, rank" if per_word else "rank" }}
