-- One row per context, with a dense index. Frequent contexts come first, which makes the sparse product faster.
select context_id, cast(row_number() over (order by total desc, context_id) - 1 as integer) as context_index
from {{ ref("context_totals") }}
