-- One row per context that a noun keeps, with only the columns that a set measure reads.
select noun_id, context_id
from {{ ref("beta_filter") }}
