{% from "macros/dialect.sql" import split_rows with context %}
-- One row per noun that is compared. Nouns with the same signature form a bucket.
select noun_id, noun, context_count, squared_norm, signature
from {{ ref("signatures", scope=scope) }}
join {{ ref("nouns") }} using (noun_id)
where context_count >= $min_contexts
{% if has_words %}
    and noun in (select {{ split_rows("$words", "chr(10)") }})
{% endif %}
