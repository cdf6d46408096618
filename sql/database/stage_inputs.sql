{% from "database/schema.sql" import parse_rows %}
-- Appends the files in the JSON array $files to the list of inputs, and the content lengths in $sizes.
insert into staged.ingested
select * replace (place + (select count(*) from staged.ingested) as place)
from ({{ parse_rows("ingested", "$files") }});

insert into staged.ingested_sizes
select distinct * from ({{ parse_rows("ingested_sizes", "$sizes") }})
anti join staged.ingested_sizes using (sha256)
