{% from "block_join/macros.sql" import lane_bias, min_overlap, test_lanes %}
{% from "macros/measures.sql" import score %}
{% call cte("probe_sums") %}
    -- The self-join, for many partners per row: one row per probe, with the sum of the slots of its contexts.
    -- Each lane is then an upper bound of the probe's overlap with every partner of that column.
    select
        noun_index,
        [{% for word in range(word_count) %}sum(word_{{ word }}){{ ", " if not loop.last }}{% endfor %}] as words
    from {{ ref("block_join/entries") }}
    join {{ ref("column_filter/filters") }} on slot = context_id % $slot_count
    where noun_index >= $probe_start and noun_index < $tile_stop
    group by noun_index
{% endcall %}
{% call cte("probes") %}
    select
        noun_index,
        context_count as probe_size,
        {{ min_overlap(measure, "$threshold", "context_count", "greatest(context_count, $min_partner_size)") }} as required_hits
    from {{ ref("block_join/indexed_nouns") }}
    where noun_index >= $probe_start and noun_index < $tile_stop
{% endcall %}
{% call cte("flagged_words") %}
    -- One row per probe and word in which some lane has enough hits for the smallest partner of the tile.
    select probe_index, probe_size, word, counters
    from (
        select
            noun_index as probe_index,
            probe_size,
            {{ lane_bias("required_hits", "bigint") }} * $all_low_bits as biases,
            generate_subscripts(words, 1) - 1 as word,
            cast(unnest(words) as bigint) as counters
        from {{ ref("probe_sums") }}
        join {{ ref("probes") }} using (noun_index)
    )
    where {{ test_lanes("biases") }} <> 0
{% endcall %}
{% call cte("lanes") %}
    select
        probe_index,
        column_index,
        partner_stop,
        cast(probe_size as double) as small,
        cast(greatest(probe_size, context_count) as double) as large,
        (counters >> lane_shift) & (2 * $lane_top_bit - 1) as hits
    from {{ ref("flagged_words") }}
    join (
        from {{ ref("block_join/indexed_nouns") }}
        join {{ ref("column_filter/columns") }} on noun_index = partner_start
    ) using (word)
    offset 0  -- computes each value once, and not again for each use in the filter
{% endcall %}
-- One row per probe and column in which a later partner may reach $threshold, up to $max_candidates rows.
select probe_index, column_index
from {{ ref("lanes") }}
where probe_index < partner_stop - 1 and hits >= $min_shared and {{ score(measure, "hits", "small", "large") }} >= $threshold
limit $max_candidates
