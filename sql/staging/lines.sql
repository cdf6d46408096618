-- One row per line read, for one range of nouns, with its context_id under the final $particle_count.
select
    noun_id,
    context_id // particle_count * cast($particle_count as integer) + context_id % particle_count as context_id,
    count
from staged_rows
where noun_id >= cast($start_id as integer) and noun_id < cast($end_id as integer)
