{% from "macros/dialect.sql" import split_rows with context %}
-- One row per listed value that `column` of `model` lacks.
select word
from (select {{ split_rows("$listed", "chr(10)") }} as word)
anti join {{ ref(model) }} on word = {{ column }}
order by word
