-- The ranking, with words in place of their sort keys.
{% set a, b = ("word", "neighbour") if per_word else ("word_a", "word_b") %}
select
    {% if per_word %}
    a.noun as word, rank, b.noun as neighbour,
    {% else %}
    rank, a.noun as word_a, b.noun as word_b,
    {% endif %}
    score, cast(shared as int) as shared
from {{ ref("ranking") }}
join {{ ref("spark/indexed_nouns", "a") }} on a.sort_key = ranking.{{ a }}
join {{ ref("spark/indexed_nouns", "b") }} on b.sort_key = ranking.{{ b }}
order by {{ "word, " if per_word }}rank
