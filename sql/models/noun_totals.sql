-- One row per noun, with its count over the whole corpus, before any filter.
select noun_id, sum(count) as total
from {{ ref("triples") }}
group by noun_id
