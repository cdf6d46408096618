{% from "macros/dialect.sql" import split_rows with context %}
-- Scope: the ids of the --headwords.
select noun_id
from {{ ref("nouns") }}
where noun in (select {{ split_rows("$headwords", "chr(10)") }})
