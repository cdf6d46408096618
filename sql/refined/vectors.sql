{% from "macros/weights.sql" import unit with context %}
{% from "refined/constants.sql" import spelling_share %}
{% call cte("neighbour_norms") %}
    -- The neighbours of a rare word are less reliable, so fewer of them are kept.
    select word_index, sqrt(cast(sum(weight * weight) as double)) as norm, norm * 0.04 * sqrt(greatest(1, 60 / any_value(total))) as min_weight
    from {{ ref("refined/neighbour_weights") }}
    join {{ ref("refined/vocabulary") }} using (word_index)
    group by word_index
{% endcall %}
{% call cte("unit_vectors", materialized=true) %}
    -- Of the squared norm, the neighbours have 53%, the word itself 38% and its spelling 9%.
    select word_index, neighbour_index as feature_index, sqrt(0.53) * weight / norm as weight
    from {{ ref("refined/neighbour_weights") }}
    join {{ ref("neighbour_norms") }} using (word_index)
    where weight > min_weight
    union all
    select word_index, word_index, sqrt(0.38)
    from {{ ref("refined/vocabulary") }}
    union all
    select word_index, feature_index, sqrt(0.09 / {{ spelling_share }}) * weight / {{ unit }}
    from {{ ref("refined/spelling_features") }}
{% endcall %}
{% call cte("indexed_cells") %}
    -- A feature is indexed for its 40 strongest words and for the word that it names. This keeps the join linear in the rows.
    select word_index, feature_index, true as is_strong
    from {{ ref("unit_vectors") }}
    join {{ ref("refined/vocabulary") }} using (word_index)
    where word_index <> feature_index
    qualify row_number() over (partition by feature_index order by weight * total desc, word_index) <= 40
{% endcall %}
-- One row per word and feature of its refined vector.
select
    noun_id,
    feature_index,
    cast(round({{ unit }} * weight * second_order_prior) as smallint) as weight,
    coalesce(is_strong, word_index = feature_index) as is_indexed
from {{ ref("unit_vectors") }}
join {{ ref("refined/vocabulary") }} using (word_index)
left join {{ ref("indexed_cells") }} using (word_index, feature_index)
