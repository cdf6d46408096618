{% from "synonyms/export/macros.sql" import is_supported %}
-- One row per word that the format cannot hold.
select distinct member
from (select unnest([word, neighbour]) as member from {{ ref("synonyms/export/links") }} where not is_supported)
where not ({{ is_supported("member", format) }})
order by member
