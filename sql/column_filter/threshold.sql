{% from "block_join/macros.sql" import min_overlap %}
-- The score at rank $top so far, and the share of their contexts with which two large, equal sets reach it.
select threshold, {{ min_overlap(measure, "threshold", "1e6", "1e6") }} / 1e6
from (
    select if(count(*) = $top, min(score), 0) as threshold
    from (select score from {{ ref("similarity_join") }} order by score desc limit $top)
)
