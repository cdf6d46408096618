{% set words = "synonyms/candidates/words" %}
{% macro is_listed(word, parameter) %}{{ word }} in (select unnest(string_split({{ parameter }}, chr(10)))){% endmacro %}
-- One row per candidate pair: a word and one of its nearest neighbours, or two spelling variants.
with links as (
    select least(word, neighbour) as word_a, greatest(word, neighbour) as word_b, rank, score, shared
    from {{ ref("synonyms/neighbours") }}
    {% for key in ["normalized_form", "folded_form"] %}
    union all
    select a.word, b.word, null, 0, 0
    from {{ ref(words, "a") }}
    join {{ ref(words, "b") }} on a.{{ key }} = b.{{ key }} and a.word < b.word
    {% endfor %}
)

select
    word_a, word_b, max(score) as score, max(shared) as shared,
    -- The ranks of the two words in each other's lists. A word that is not in the list has twice the last rank.
    coalesce(min(rank), 2 * $neighbour_count) as best_rank,
    if(count(rank) = 2, max(rank), 2 * $neighbour_count) as worst_rank
from links
where true
    {% if has_words %}
    and {{ is_listed("word_a", "$words") }} and {{ is_listed("word_b", "$words") }}
    {% endif %}
    {% if has_headwords %}
    and ({{ is_listed("word_a", "$headwords") }} or {{ is_listed("word_b", "$headwords") }})
    {% endif %}
group by word_a, word_b
