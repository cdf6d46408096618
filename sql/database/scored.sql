-- One row per triple, sorted so that a lookup of one noun reads a single row group.
select noun_id::integer as noun_id, context_id::integer as context_id, count::bigint as count, pmi
from {{ ref("pmi") }}
order by noun_id, context_id
