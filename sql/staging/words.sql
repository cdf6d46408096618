-- Creates nouns, contexts and inputs from the vocabularies, and returns the sum of all counts.
-- A word whose counts are all 0 is left out.
create table nouns as
select id as noun_id, word as noun
from noun_vocabulary
semi join {{ ref("noun_totals") }} on noun_id = id;

{% for column in ["particle", "verb"] %}
create table {{ column }}s as
select id as {{ column }}_id, word as {{ column }}
from {{ column }}_vocabulary;
{% endfor %}

create table context_parts as
select context_id, context_id % $particle_count as particle_id, context_id // $particle_count as verb_id
from {{ ref("context_totals") }};

create view contexts as
select context_id, particle, verb
from context_parts
join particles using (particle_id)
join verbs using (verb_id);

create table inputs as
select generate_subscripts($paths, 1) as place, unnest($paths) as path, unnest($rows) as rows;

select coalesce(sum(total), 0) from {{ ref("noun_totals") }}
