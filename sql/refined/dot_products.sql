{% macro select_vectors(side_scope) -%}
    (from {{ ref("refined/vectors") }}{{ " join %s using (noun_id)" % ref(side_scope) if side_scope }})
{%- endmacro %}
-- One row per two words whose vectors share a feature that is indexed for at least one of them.
select a.noun_id as headword_id, b.noun_id as neighbour_id, sum(cast(a.weight as integer) * b.weight) as dot_product
from {{ select_vectors(scope or neighbour_scope | default(none)) }} as b
join {{ select_vectors(scope or headword_scope | default(none)) }} as a using (feature_index)
where a.is_indexed or b.is_indexed
group by a.noun_id, b.noun_id
