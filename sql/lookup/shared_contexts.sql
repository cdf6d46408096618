-- One row per context that both requested words keep, ordered by the weaker of the two associations.
select particle, verb, count_a, count_b, pmi_a, pmi_b
from {{ ref("lookup/pair_contexts") }}
where kept_a and kept_b
order by least(count_a * pmi_a, count_b * pmi_b) desc, particle, verb
