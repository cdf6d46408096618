-- One row per noun. The totals list them all, so the input is not read again.
select noun_id, noun_id as noun
from {{ ref("noun_totals") }}
