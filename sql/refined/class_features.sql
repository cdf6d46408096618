{% from "macros/weights.sql" import unit with context %}
{% from "refined/constants.sql" import class_share, extract_kanji %}
{% call cte("class_names") %}
    -- A collocate is in one class for each of its kanji, or in its own if it has none. Only the nouns of a
    -- database built from text have classes.
    select context_id, total, unnest(if(len(kanji) > 0, list_distinct(kanji), [verb])) as class_name
    from (select context_id, verb, {{ extract_kanji("verb") }} as kanji from {{ ref("contexts") }})
    join {{ ref("context_totals") }} using (context_id)
    where $pos = 'noun' and exists (from {{ ref("lexicon") }})
{% endcall %}
{% call cte("classes") %}
    select
        class_name,
        cast(row_number() over (order by class_name) as integer) as class_index,
        sum(total) / (select sum(total) from {{ ref("context_totals") }}) as probability
    from {{ ref("class_names") }}
    group by class_name
{% endcall %}
{% call cte("class_counts") %}
    select noun_id, class_index, sum(cast(count as double)) as count
    from {{ ref("pmi") }}
    join (select context_id, class_index from {{ ref("class_names") }} join {{ ref("classes") }} using (class_name)) using (context_id)
    semi join (from {{ ref("refined/vocabulary") }} where not is_rare) using (noun_id)
    group by noun_id, class_index
{% endcall %}
{% call cte("class_weights", materialized=true) %}
    select word_index, class_index, round(1e4 * ln((count + 3e-1) / (total * probability + 3e-1))) as weight
    from {{ ref("class_counts") }}
    join {{ ref("refined/vocabulary") }} using (noun_id)
    join {{ ref("classes") }} using (class_index)
    where weight > 0
    qualify row_number() over (partition by word_index order by weight desc, class_index) <= 100
{% endcall %}
-- One row per word that is not rare and each of its 100 strongest classes of collocates, in any relation. Classes
-- relate words whose exact contexts are too sparse to match. Their indexes follow those of the contexts.
select
    word_index,
    class_index + cast((select count(*) from {{ ref("context_totals") }}) as integer) as feature_index,
    cast(round(weight * scale) as integer) as weight
from {{ ref("class_weights") }}
join (
    select word_index, {{ unit }} * sqrt({{ class_share }} / sum(weight * weight)) as scale
    from {{ ref("class_weights") }}
    group by word_index
) using (word_index)
