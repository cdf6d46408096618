{% from "macros/weights.sql" import weight with context %}
{% set materialized = false %}
-- One row per context that a noun keeps.
select noun_id, context_id, count, pmi{{ ", weight" if weighted }}
{% if weighted %}
from (
    select noun_id, context_id, count, pmi, {{ weight(measure) }} as weight
    from {{ ref("pmi") }}
    {% if measure == "ppmi-cosine" %}
    join {{ ref("context_totals") }} using (context_id)
    {% endif %}
)
{% else %}
from {{ ref("pmi") }}
{% endif %}
{% if scope %}
join {{ ref(scope) }} using (noun_id)
{% endif %}
where pmi >= $beta and count >= $min_count{{ " and weight > 0" if weighted }}
