{% set materialized = false %}
-- One row per occurrence after this update: those of the stored blocks that remain, and the new ones.
from {{ ref("occurrences") }} semi join staged.blocks using (block_id)
union all
from staged.occurrences
