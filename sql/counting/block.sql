{% from "block_join/macros.sql" import lane_bias, min_overlap, test_lanes %}
-- One block of the self-join: a range of probes against a tile of partners. Each pair is counted once, with
-- the lower noun_index, and so the smaller set, as its probe.
--
-- Aggregation costs much more per group than per row. So $lane_count consecutive probes form one probe group,
-- and each counts its hits in its own lane of $lane_bits bits of one sum. A cell is a probe group and a partner.
-- The result has one row per cell in which some lane may reach a threshold.
with probes as materialized (
    select
        noun_index,
        cast((noun_index - $probe_start) // $lane_count as usmallint) as probe_group,
        (noun_index - $probe_start) % $lane_count * $lane_bits as lane_shift,
        {{ min_overlap(measure, "score_threshold", "context_count", "greatest(context_count, $min_partner_size)") }} as required_hits
    from {{ ref("counting/thresholds") }}
    where noun_index >= $probe_start and noun_index < $probe_stop
),

-- One row per context of a probe, with the number to add to its group's sum.
probe_entries as (
    select * exclude (noun_index)
    from {{ ref("block_join/entries") }}
    join (
        select
            noun_index,
            cast(greatest(noun_index + 1 - $tile_start, 0) as usmallint) as min_partner_offset,
            probe_group % cast($group_count as usmallint) as probe_group,  -- changes no value: see counted_cells
            cast(1 as hugeint) << lane_shift as increment
        from probes
    ) using (noun_index)
    where entries.noun_index >= $probe_start and entries.noun_index < $probe_stop
),

-- The self-join: one row per probe, partner and shared context. The right table is the hash join's build side.
cooccurrences as (
    select probe_group, increment, {{ "min_partner_offset, " if diagonal }}unnest(partner_offsets) as partner_offset
    from probe_entries
    join query_table($postings) using (context_id)
),

-- A remainder tells DuckDB the range of a key. With both ranges known, it aggregates into an array.
counted_cells as (
    select
        probe_group,
        partner_offset{{ " % cast($tile_stop - $tile_start as usmallint)" if dense }} as cell_partner,
        sum(increment) as counters
    from cooccurrences
    {{ "where partner_offset >= min_partner_offset" if diagonal }}
    group by probe_group, cell_partner
),

-- The cells that reach $min_shared, with the top bit of each lane that may also reach a threshold.
flagged_cells as (
    select
        probe_group,
        cell_partner,
        counters,
        {{ test_lanes("probe_biases") }}{{ " | " ~ test_lanes("partner_biases") if per_word }} as lane_flags
    from (from counted_cells where {{ test_lanes(lane_bias("$min_shared") ~ " * $all_low_bits") }} <> 0)
    join (
        select probe_group, bit_or({{ lane_bias("required_hits") }} << lane_shift) as probe_biases
        from probes
        group by probe_group
    ) using (probe_group)
    {% if per_word %}
    -- A pair that misses the probe's threshold may still rank among the partner's neighbours.
    join (
        select
            cast(noun_index - $tile_start as usmallint) as cell_partner,
            {{ lane_bias(min_overlap(measure, "score_threshold", "$min_probe_size", "context_count")) }} * $all_low_bits as partner_biases
        from {{ ref("counting/thresholds") }}
        where noun_index >= $tile_start and noun_index < $tile_stop
    ) using (cell_partner)
    {% endif %}
    offset 0  -- keeps the last filter out of these joins, which then remain array lookups
)

-- A cell's probes are consecutive from first_probe.
select
    $probe_start + cast(probe_group as integer) * $lane_count as first_probe,
    $tile_start + cast(cell_partner as integer) as partner_index,
    $lane_bits as lane_bits,
    counters,
    lane_flags
from flagged_cells
where lane_flags <> 0
