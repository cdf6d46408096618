{% call cte("cells") %}
    select
        word_index,
        {{ "cast(dense_rank() over (order by feature_index, bucket) - 1 as integer) as " if bucketed }}feature_index,
        weight{{ ", is_indexed" if entries == "vectors" }}
    {% if entries == "vectors" %}
    from {{ ref("refined/vectors") }}
    {% else %}
    from (
        select noun_id, context_index as feature_index, cast(weight as bigint) as weight
        from {{ ref("beta_filter") }}
        join {{ ref("weighted/context_indexes") }} using (context_id)
    )
    {% endif %}
    join {{ ref("weighted/words") }} using (noun_id)
{% endcall %}
-- One row per cell of the word-by-feature matrix of `entries`: the weighted contexts, or the vectors of refined.
-- Each bucket has its own columns, so the product compares only words with equal signatures.
select word_index, feature_index, weight
from {{ ref("cells") }}
{% if indexed_only | default(false) %}
where is_indexed
{% endif %}
