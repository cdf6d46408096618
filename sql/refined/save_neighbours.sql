{% from "refined/comments.sql" import describe_table %}
-- Copies the ranking of each part of speech into the attached database.
create or replace table store.distsim_store.saved_neighbours as
{% for pos in parts_of_speech %}
select '{{ pos }}' as pos, word, cast(rank as integer) as rank, neighbour, score, shared
from memory.main.{{ pos }}_neighbours
{{ ";" if loop.last else "union all" }}
{% endfor %}
{{ describe_table(
    "store.distsim_store.saved_neighbours",
    "One row per word and each of its best neighbours under refined.",
    "pos word rank neighbour score shared"
) }}
