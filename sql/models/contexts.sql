-- One row per context: a particle and a verb.
select distinct concat(particle, chr(9), verb) as context_id, particle, verb
from {{ ref("count_rows") }}
