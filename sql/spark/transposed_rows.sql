{% from "macros/relations.sql" import collocate_pos %}
-- One row per triple whose collocate is a verb, or an adjective, with that collocate in the noun column.
select verb as noun, particle, noun_id as verb, count
from {{ ref("triples") }}
join {{ ref("contexts") }} using (context_id)
where {{ collocate_pos("particle") }} = $pos
