-- The columns of beta_filter that a search reads, for materializing.
select noun_id, context_id, weight
from {{ ref("beta_filter") }}
