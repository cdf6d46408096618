-- No rows, and the columns of block.sql.
select
    0 as first_probe, 0 as partner_index, 0 as lane_bits,
    cast(0 as hugeint) as counters, cast(0 as hugeint) as lane_flags
limit 0
