-- One row per feature and each of its 200 strongest words. The limit makes the join linear in the rows. The order
-- and the prior favour frequent words, whose vectors are reliable.
select word_index, feature_index, cast(round(weight * first_order_prior) as integer) as weight
from (
    select word_index, feature_index, weight
    from {{ ref("refined/features") }}
    join {{ ref("refined/vocabulary") }} using (word_index)
    qualify row_number() over (partition by feature_index order by weight * sqrt(total) desc, word_index) <= 200
)
join {{ ref("refined/vocabulary") }} using (word_index)
