-- One row per noun.
select distinct noun as noun_id, noun
from {{ ref("count_rows") }}
