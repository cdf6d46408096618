{% if per_word %}
-- One row per noun and each of its best neighbours. Ties are ordered by the words, in code-point order.
select word, cast(rank as bigint) as rank, neighbour, score, shared
from (
    select *, row_number() over (partition by word order by score desc, neighbour) as rank
    from {{ ref("similarity_join") }}
)
where rank <= $top
order by word, rank
{% else %}
-- One row per pair among the best. Ties are ordered by the words, in code-point order.
select cast(row_number() over (order by score desc, word_a, word_b) as bigint) as rank, word_a, word_b, score, shared
from (
    select word as word_a, neighbour as word_b, score, shared
    from {{ ref("similarity_join") }}
    where word < neighbour
    order by score desc, word, neighbour
    limit $top
)
order by rank
{% endif %}
