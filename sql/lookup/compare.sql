{% macro formula(name) -%}
    case when min_size = 0 then 'a word keeps no context' else {{ {
        "simpson-jaccard": "format('({0}/{1} + {0}/{2}) / 2', shared, union_size, min_size)",
        "jaccard": "format('{0} / ({1} + {2} - {0})', shared, contexts_a, contexts_b)",
        "simpson": "format('{} / min({}, {})', shared, contexts_a, contexts_b)",
        "ppmi-cosine": "'cosine of the weighted contexts'",
        "refined": "'cosine of the two lists of nearest words'",
    }[name] }} end
{%- endmacro %}
-- One row per fact about a pair: the score with its formula, the signatures, and the contexts.
with summary as materialized (
    select *, contexts_a + contexts_b - shared as union_size, least(contexts_a, contexts_b) as min_size
    from {{ ref("lookup/pair") }}
),

-- The values of --particles whose effect on the pair is reported.
particle_sets as (
    select unnest(names) as name, string_split(unnest(lists), ',') as particles, generate_subscripts(names, 1) as row_index
    from (select string_split($set_names, chr(10)) as names, string_split($set_particles, chr(10)) as lists)
),

ranked_contexts as (
    select
        *,
        case when kept_a and kept_b then 'shared' when kept_a then 'only_a' else 'only_b' end as section,
        -- least() ignores NULL, so a context that one word keeps is ranked by that word alone.
        least(if(kept_a, count_a * pmi_a, null), if(kept_b, count_b * pmi_b, null)) as strength,
        row_number() over (partition by section order by strength desc, particle, verb) as row_index
    from {{ ref("lookup/pair_contexts") }}
    where kept_a or kept_b
),

report(section_index, row_index, section, item, value, count_a, count_b, pmi_a, pmi_b, note) as (
    select 1, 1, 'score', $measure, score, null, null, null, null, {{ formula(measure) }}
    from summary
    {% for name in ["jaccard", "simpson"] if name != measure %}
    union all
    select 1, {{ 1 + loop.index }}, 'score', '{{ name }}', {{ name }}, null, null, null, null, {{ formula(name) }}
    from summary
    {% endfor %}
    union all
    select 2, 1, 'contexts', 'kept', null, contexts_a, contexts_b, null, null, format('a is {}, b is {}', word_a, word_b)
    from summary
    union all
    select 2, 2, 'contexts', 'shared', null, shared, shared, null, null, '' from summary
    union all
    select 3, 1, 'signature', word_a, null, null, null, null, null, signature_a from summary
    union all
    select 3, 2, 'signature', word_b, null, null, null, null, null, signature_b from summary
    union all
    select 4, row_index, 'buckets', '--particles ' || name, null, null, null, null, null,
        case
            when list_sort(list_intersect(particles, string_split(signature_a, ' ')))
                = list_sort(list_intersect(particles, string_split(signature_b, ' ')))
            then 'same bucket'
            else 'parted'
        end
    from summary, particle_sets
    union all
    select
        4 + list_position(['shared', 'only_a', 'only_b'], section), row_index, section, particle || ' ' || verb,
        null, count_a, count_b, pmi_a, pmi_b, ''
    from ranked_contexts
    where section = 'shared' or row_index <= $top
)

select section, item, value, count_a, count_b, pmi_a, pmi_b, note
from report
order by section_index, row_index
