-- One row per row of counts(noun, particle, verb, count), with each word as its own id.
select noun as noun_id, concat(particle, chr(9), verb) as context_id, count
from {{ ref("count_rows") }}
