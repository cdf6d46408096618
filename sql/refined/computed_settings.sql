create table if not exists {{ prefix }}_settings (beta double, min_count integer, min_contexts integer);

-- The thresholds of the vectors that are in memory: one row, or none.
from {{ prefix }}_settings
