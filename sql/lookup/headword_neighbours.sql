{% from "macros/dialect.sql" import split_rows with context %}
-- One row per neighbour of the --headwords, out of the thesaurus in the table `source`.
select word, neighbour, score, shared
from {{ source }}
where word in (select {{ split_rows("$headwords", "chr(10)") }})
{% if not per_word %}
-- The ranking of pairs reads each pair with the smaller word first, whichever of the two is the headword.
union
select neighbour, word, score, shared
from {{ source }}
where word in (select {{ split_rows("$headwords", "chr(10)") }})
{% endif %}
