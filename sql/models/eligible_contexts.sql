{% set materialized = false %}
-- One row per kept context of an eligible noun: either side of the self-join.
select noun_id, signature, squared_norm, context_id{{ ", weight" if weighted }}
from {{ ref("beta_filter", scope=scope) }}
join {{ ref("eligible_nouns", scope=scope) }} using (noun_id)
