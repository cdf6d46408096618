{% from "synonyms/export/macros.sql" import is_supported %}
-- One row per pair, or per headword and neighbour, with whether the format can hold it.
with checked_links as (
    select *, {{ is_supported("word", format) }} and {{ is_supported("neighbour", format) }} as is_supported
    from (
        {% if symmetric %}
        select word_a as word, rank, word_b as neighbour
        {% else %}
        select word, rank, neighbour, score
        {% endif %}
        from {{ source }}
    )
)

select
    word, rank, neighbour, is_supported,
    {% if format != "sudachi" %}
    false
    {% elif symmetric %}
    -- Each pair is a group, and a word stays in its first $max_groups.
    rank in (
        select rank
        from (select rank, unnest([word, neighbour]) as member from checked_links where is_supported)
        qualify row_number() over (partition by member order by rank) > $max_groups
    )
    {% else %}
    -- A word stays in its own group, and in those in which it has the highest scores.
    is_supported and row_number() over (partition by neighbour, is_supported order by score desc, word) >= $max_groups
    {% endif %}
    as exceeds_group_limit
from checked_links
