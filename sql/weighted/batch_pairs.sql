{% call cte("scored_pairs") %}
    -- A pair may be scored in several rounds. Under refined, the search by contexts leaves out the dot product of
    -- the vectors, so the largest score is the true one.
    select
        {{ "word_key" if per_word else "least(word_key, neighbour_key)" }} as word_key,
        {{ "neighbour_key" if per_word else "greatest(word_key, neighbour_key)" }} as neighbour_key,
        max(score) as score,
        max(shared) as shared
    from (
        from {{ ref("weighted/scored_candidates") }}
        union all
        select word_key, neighbour_key, score, shared
        from ranked_pairs
        {% if per_word %}
        where word_key in (from {{ ref("weighted/batch_words") }})
        {% endif %}
    )
    group by all
{% endcall %}
{% if per_word %}
-- One row per word of the batch and each of its best neighbours so far.
select *, row_number() over (partition by word_key order by score desc, neighbour_key) as rank
from {{ ref("scored_pairs") }}
qualify rank <= $top
{% else %}
-- One row per pair among the best so far.
select *, row_number() over (order by score desc, word_key, neighbour_key) as rank
from (from {{ ref("scored_pairs") }} order by score desc, word_key, neighbour_key limit $top)
{% endif %}
