-- One row per triple: a noun and a context, with the counts of its lines summed.
select noun_id, context_id, sum(cast(count as double)) as count
from {{ ref("lines") }}
where count > 0
group by noun_id, context_id
