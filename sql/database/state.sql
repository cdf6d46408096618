-- One row that changes whenever counts or documents are written. Format 1 has no write_id.
select (select write_id from {{ ref("properties") }}), count(*), max(ingested_at)::varchar
from {{ ref("inputs") }}
