-- One row: the sum of all counts, whether any known relation occurs, and the first error row's message.
select
    sum(total),
    bool_or(array_contains(split($relations, ','), particle)),
    (select min(noun_id) from {{ ref("triples") }} where context_id = chr(9))
from {{ ref("context_totals") }}
join {{ ref("contexts") }} using (context_id)
