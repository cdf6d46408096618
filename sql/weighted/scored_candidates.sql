{% from "macros/measures.sql" import score %}
{% from "macros/weights.sql" import refined_score with context %}
{% set cosine = score(measure, "cast(overlap as double)", "a.squared_norm", "b.squared_norm") %}
-- One row per pair of the table products that may be in the ranking, with its exact score.
select
    a.sort_key as word_key,
    b.sort_key as neighbour_key,
    {% if measure == "refined" %}
    {{ refined_score("product" if entries == "vectors" else 0, cosine) }} as score,
    {% else %}
    {{ cosine }} as score,
    {% endif %}
    shared
from products
join {{ ref("weighted/words", "a") }} using (word_index)
join {{ ref("weighted/words", "b") }} on b.word_index = neighbour_index
where a.word_index <> neighbour_index and shared >= $min_shared
