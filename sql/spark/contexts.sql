-- One row per context, split out of the id that models/lines.sql gave it.
select context_id, split_part(context_id, chr(9), 1) as particle, split_part(context_id, chr(9), 2) as verb
from {{ ref("context_totals") }}
