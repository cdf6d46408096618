-- One row per context, with its count over the whole corpus, before any filter.
select context_id, sum(count) as total
from {{ ref("triples") }}
group by context_id
