{% set materialized = true %}
{% call cte("word_hubness") %}
    -- Hubness is the mean of a word's ten best cosines. A hub is close to many words, so being close to it says little.
    select word_index, total, coalesce(best_sum, 0) / 1e7 + 1e-2 as hubness
    from {{ ref("refined/vocabulary") }}
    left join (
        select word_index, list_sum(max(cast(1e6 * context_cosine as integer), 10)) as best_sum
        from {{ ref("refined/first_order_neighbours") }}
        group by word_index
    ) using (word_index)
{% endcall %}
-- One row per word and first-order neighbour, with an integer weight. A common kanji counts for more where the
-- contexts agree too, which separates 冒険 and 探検 from 冒険 and 感冒.
select word_index, neighbour_index, cast(round(factor * similarity * similarity) as bigint) as weight
from (
    select word_index, neighbour_index, context_cosine + spelling_cosine * (bonus + 3e-1 * context_cosine) as similarity
    from {{ ref("refined/first_order_neighbours") }}
    join (select word_index, 0.2 * sqrt(hubness) as bonus from {{ ref("word_hubness") }}) using (word_index)
)
join (
    select word_index as neighbour_index, 1e2 * pow(total, 0.15) / (hubness * hubness) as factor
    from {{ ref("word_hubness") }}
) using (neighbour_index)
