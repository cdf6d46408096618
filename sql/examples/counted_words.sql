{% set materialized = false %}
-- One row per word of the documents that is not a stop word.
select word_id, word
from {{ ref("words") }}
where word not in (select unnest(stop_words) from {{ ref("properties") }})
