{% from "macros/dialect.sql" import split_rows with context %}
{% call cte("context_masks") %}
    select noun_id, bit_or(cast(1 as bigint) << (47 - context_index)) as context_mask
    from {{ ref("beta_filter") }}
    join (from {{ ref("weighted/context_indexes") }} where context_index < 48) using (context_id)
    group by noun_id
{% endcall %}
-- One row per eligible word, with a dense index. Words are ordered by which of the most frequent contexts they keep.
-- Those contexts are most of the sparse product's work, which then updates runs of adjacent cells.
select
    cast(row_number() over (order by context_mask desc, context_count desc, noun) - 1 as integer) as word_index,
    cast(row_number() over (order by noun) as integer) as sort_key,
    dense_rank() over (order by signature) as bucket,
    {% if has_headwords %}
    noun in (select {{ split_rows("$headwords", "chr(10)") }}) as is_headword,
    {% else %}
    true as is_headword,
    {% endif %}
    noun_id, noun, context_count, squared_norm
from {{ ref("eligible_nouns") }}
left join {{ ref("context_masks") }} using (noun_id)
order by word_index
