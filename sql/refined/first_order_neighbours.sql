{% from "macros/weights.sql" import unit with context %}
{% from "refined/constants.sql" import spelling_share %}
{% set materialized = false %}
{% call cte("first_order_cutoffs", materialized=true) %}
    select word_index, if(row_count = product_count, min_product, 0) as cutoff
    from (
        select word_index, count(*) as row_count, min(product) as min_product
        from {{ ref("refined/first_order_products") }}
        group by word_index
    )
    join {{ ref("refined/vocabulary") }} using (word_index)
{% endcall %}
-- One row per word and each of its nearest words, with the cosines of their contexts and of their spellings.
-- All products that tie for the last rank are dropped, so it does not matter which of them was returned.
select
    word_index,
    neighbour_index,
    greatest(cast(product as double) / first_order_prior - spelling_product, 0)
        / {{ (unit * unit * (1 - spelling_share)) | round | int }} as context_cosine,
    spelling_product / {{ (unit * unit * spelling_share) | round | int }} as spelling_cosine
from {{ ref("refined/first_order_products") }}
join {{ ref("first_order_cutoffs") }} using (word_index)
join (select word_index as neighbour_index, first_order_prior from {{ ref("refined/vocabulary") }}) using (neighbour_index)
where product > cutoff and word_index <> neighbour_index
