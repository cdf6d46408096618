{% from "macros/relations.sql" import collocate_pos %}
-- The source models with verbs or adjectives as the headwords, and (particle, noun) as their contexts.
create table {{ pos }}_relations as
select particle, cast(row_number() over (order by particle) - 1 as integer) as relation_index,
    cast(count(*) over () as integer) as relation_count
from (select distinct particle from {{ ref("contexts") }})
where {{ collocate_pos("particle") }} = $pos;

create table {{ pos }}_nouns as
select cast(row_number() over (order by verb) - 1 as integer) as noun_id, verb as noun
from (select distinct verb from {{ ref("contexts") }} semi join {{ pos }}_relations using (particle));

create table {{ pos }}_collocates as
select context_id, noun_id as headword_id, relation_index, relation_count
from {{ ref("contexts") }}
join {{ pos }}_relations using (particle)
join {{ pos }}_nouns on noun = verb;

create table {{ pos }}_noun_totals as
select headword_id as noun_id, sum(total) as total
from {{ pos }}_collocates
join {{ ref("context_totals") }} using (context_id)
group by headword_id;

-- A table, because a query reads it several times, and only a table's statistics allow array joins.
create table {{ pos }}_triples as
select headword_id as noun_id, triples.noun_id * relation_count + relation_index as context_id, count
from {{ ref("triples") }}
join {{ pos }}_collocates using (context_id);

create table {{ pos }}_context_totals as
select context_id, sum(cast(count as double)) as total
from {{ pos }}_triples
group by context_id;

-- A table, because DuckDB plans a nested-loop join when this query is inlined as a view.
create table {{ pos }}_contexts as
with decoded as materialized (
    select context_id, context_id % relation_count as relation_index, context_id // relation_count as noun_id
    from {{ pos }}_context_totals, (select any_value(relation_count) as relation_count from {{ pos }}_relations)
)

select context_id, particle, noun as verb
from decoded
join {{ pos }}_relations using (relation_index)
join {{ ref("nouns") }} using (noun_id)
