{% set materialized = true %}
-- One row per word that has one of the $candidate_count largest dot products with the requested word.
select neighbour_id as noun_id, dot_product
from {{ ref("refined/dot_products") }}
{% if has_words %}
semi join {{ ref("eligible_nouns") }} on noun_id = neighbour_id
{% endif %}
where neighbour_id <> headword_id
order by dot_product desc
limit $candidate_count
