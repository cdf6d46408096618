{% call cte("partner_bits") %}
    -- One row per partner, with the lowest bit of its column's lane in one word, and 0 in the other words.
    select
        noun_index,
        {% for word in range(word_count) %}
        case when word = {{ word }} then lane_bit else 0 end as word_{{ word }},
        {% endfor %}
    from (
        select noun_index, word, cast(1 as bigint) << lane_shift as lane_bit
        from {{ ref("column_filter/partners") }}
    )
{% endcall %}
-- The Bloom filters of a tile's columns, as one row per slot. A column's lane is 1 if one of its partners keeps
-- a context of the slot. The words are doubles, which DuckDB sums several times as fast as 64-bit integers.
select
    context_id % $slot_count as slot,
    {% for word in range(word_count) %}
    cast(bit_or(word_{{ word }}) as double) as word_{{ word }},
    {% endfor %}
from {{ ref("block_join/entries") }}
join {{ ref("partner_bits") }} using (noun_index)
where entries.noun_index >= $tile_start and entries.noun_index < $tile_stop
group by slot
