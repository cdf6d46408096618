-- Sums several sets of counts by word. Each of `parts` has its own ids, and may repeat a triple.
-- Fills staged.nouns and staged.contexts, and creates merged_triples with their ids.
insert into staged.nouns
select row_number() over (order by noun) - 1, noun
from (
    {% for part in parts %}
    select noun from {{ part.nouns }} join (select distinct noun_id from {{ part.triples }}) using (noun_id)
    {{ "union" if not loop.last }}
    {% endfor %}
);

insert into staged.contexts
select row_number() over (order by verb, particle) - 1, particle, verb
from (
    select distinct particle, verb
    from (
        {% for part in parts %}
        select particle, verb from {{ part.contexts }} join (select distinct context_id from {{ part.triples }}) using (context_id)
        {{ "union all" if not loop.last }}
        {% endfor %}
    )
);

{% for part in parts %}
create table noun_map_{{ loop.index }} as
select part.noun_id as part_noun_id, merged.noun_id
from {{ part.nouns }} as part
join staged.nouns as merged using (noun);

create table context_map_{{ loop.index }} as
select part.context_id as part_context_id, merged.context_id
from {{ part.contexts }} as part
join staged.contexts as merged using (particle, verb);

{% endfor %}
create table merged_triples as
select
    noun_id,
    context_id,
    {% if has_documents %}
    sum(count) filter (is_ingested) as ingested_count,
    {% endif %}
    sum(count) as count
from (
    {% for part in parts %}
    select noun_map.noun_id, context_map.context_id, count::double as count, {{ part.is_ingested }} as is_ingested
    from {{ part.triples }} as part
    join noun_map_{{ loop.index }} as noun_map on part.noun_id = part_noun_id
    join context_map_{{ loop.index }} as context_map on part.context_id = part_context_id
    {{ "union all" if not loop.last }}
    {% endfor %}
)
group by noun_id, context_id;

{% if has_documents %}
insert into staged.ingested_counts
select noun_id, context_id, ingested_count
from merged_triples
where ingested_count > 0
order by noun_id, context_id;
{% endif %}
