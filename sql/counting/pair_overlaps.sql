{% set materialized = false %}
-- One row per flagged lane of a cell: a pair that may reach a threshold, with its number of shared contexts.
select
    first_probe + lane as probe_index,
    partner_index,
    cast((counters >> lane_shift) & lane_mask as integer) as shared
from {{ ref("counting/cells") }}
join (
    -- Most cells flag a single lane, so there are few distinct patterns to decode.
    select
        lane_bits,
        lane_flags,
        cast(lane as integer) as lane,
        cast(lane * lane_bits as hugeint) as lane_shift,
        cast((cast(1 as bigint) << lane_bits) - 1 as hugeint) as lane_mask
    from (select distinct lane_bits, lane_flags from {{ ref("counting/cells") }}), range($max_lanes) as lanes(lane)
    where (lane_flags >> ((lane + 1) * lane_bits - 1)) & 1 = 1
) using (lane_bits, lane_flags)
