{% from "macros/weights.sql" import unit with context %}
{% from "refined/constants.sql" import context_share %}
{% set self_weight = "3e4" %}
{% call cte("self_contexts") %}
    -- A word counts as coordinated with itself, so 犬と猫 gives 犬 and 猫 the common context (coordinate, 猫).
    select noun_id, context_id, {{ self_weight }} as weight
    from {{ ref("refined/vocabulary") }}
    join {{ ref("contexts") }} on particle = 'coordinate' and verb = noun
    anti join {{ ref("beta_filter") }} using (noun_id, context_id)
{% endcall %}
-- One row per word and first-order feature: a context, a class of collocates, or a feature of its spelling.
-- The dot product of two words is a weighted sum of the three cosines.
select word_index, context_index as feature_index, cast(round(weight * scale) as integer) as weight
from (select noun_id, context_id, weight from {{ ref("beta_filter") }} union all from {{ ref("self_contexts") }})
join (
    select noun_id, word_index, {{ unit }} * sqrt({{ context_share }} / (squared_norm + {{ self_weight }} * {{ self_weight }})) as scale
    from {{ ref("refined/vocabulary") }}
) using (noun_id)
join {{ ref("weighted/context_indexes") }} using (context_id)
union all
from {{ ref("refined/class_features") }}
union all
from {{ ref("refined/spelling_features") }}
