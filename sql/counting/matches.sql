{% if per_word %}
{% call cte("improving_pairs", materialized=true) %}
    -- The pairs that rank before the current last neighbour of either noun. Comparing the sort keys here keeps
    -- a large number of equal scores from being buffered.
    select key_a, key_b, score, shared, improves_a, improves_b
    from (
        select
            *,
            score > threshold_a or (score = threshold_a and key_b < last_neighbour_a) as improves_a,
            score > threshold_b or (score = threshold_b and key_a < last_neighbour_b) as improves_b
        from {{ ref("block_join/scored_pairs") }}
        offset 0  -- computes the score once
    )
    where improves_a or improves_b
{% endcall %}
-- One row per noun and neighbour, as sort keys: the ranking so far, and the pairs that may enter it.
select word, neighbour, score, shared from {{ ref("block_join/ranked") }}
union all
select key_a, key_b, score, shared from {{ ref("improving_pairs") }} where improves_a
union all
select key_b, key_a, score, shared from {{ ref("improving_pairs") }} where improves_b
{% else %}
-- One row per pair, as sort keys: the ranking so far, and the pairs that may enter it.
select word_a as word, word_b as neighbour, score, shared from {{ ref("block_join/ranked") }}
union all
select least(key_a, key_b), greatest(key_a, key_b), score, shared from {{ ref("block_join/scored_pairs") }}
{% endif %}
