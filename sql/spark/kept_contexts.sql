-- The columns of the β filter that the join reads.
select noun_id, context_id{{ ", weight" if weighted }}
from {{ ref("beta_filter") }}
