{% from "macros/relations.sql" import relation_order %}
-- One row per figure: how many were read, and how many of those the settings keep.
with kept_by_context as materialized (
    select context_id, count(*) as triples, sum(count) as occurrences
    from {{ ref("beta_filter") }}
    join {{ ref("eligible_nouns") }} using (noun_id)
    group by context_id
),

read_by_context as materialized (
    select context_id, count(*) as triples, sum(count) as occurrences
    from {{ ref("triples") }}
    group by context_id
),

by_particle as materialized (
    select
        particle,
        count(*) as contexts_read, count(kept.triples) as contexts_kept,
        sum(read.triples) as triples_read, sum(kept.triples) as triples_kept,
        sum(read.occurrences) as occurrences_read, sum(kept.occurrences) as occurrences_kept
    from read_by_context as read
    join {{ ref("contexts") }} using (context_id)
    left join kept_by_context as kept using (context_id)
    group by particle
),

report(section_index, row_index, section, item, read, kept, share) as (
    {% for item in ["triples", "occurrences", "contexts"] %}
    select 1, {{ loop.index }}, 'corpus', '{{ item }}', sum({{ item }}_read), coalesce(sum({{ item }}_kept), 0), null
    from by_particle
    union all
    {% endfor %}
    select 1, 4, 'corpus', 'nouns', (select count(*) from {{ ref("nouns") }}), (select count(*) from {{ ref("eligible_nouns") }}), null
    union all
    select
        2, row_number() over (order by {{ relation_order("particle") }}), 'particle', particle,
        triples_read, coalesce(triples_kept, 0), triples_read / sum(triples_read) over ()
    from by_particle
    union all
    select 0, place, 'file', path, rows, null, null
    from {{ ref("inputs") }}
)

select
    section, item,
    cast(read as bigint) as read, cast(kept as bigint) as kept, cast(read - kept as bigint) as dropped,
    share
from report
order by section_index, row_index
