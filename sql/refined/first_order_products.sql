-- One row per word and each of its largest dot products, with the dot product of the spellings alone.
-- The commands get these rows from the sparse product.
select
    *,
    (
        select coalesce(sum(a.weight * b.weight), 0)
        from {{ ref("refined/spelling_features", "a") }}
        join {{ ref("refined/spelling_features", "b") }} using (feature_index)
        where a.word_index = largest.word_index and b.word_index = largest.neighbour_index
    ) as spelling_product
from (
    select word_index, neighbour_index, product
    from (
        select a.word_index, b.word_index as neighbour_index, sum(a.weight * b.weight) as product
        from {{ ref("refined/features", "a") }}
        join {{ ref("refined/postings", "b") }} using (feature_index)
        group by all
    )
    join {{ ref("refined/vocabulary") }} using (word_index)
    where product > 0
    qualify row_number() over (partition by word_index order by product desc) <= product_count
) as largest
