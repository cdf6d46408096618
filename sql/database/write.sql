-- Copies the staged tables to the database in use.
create schema if not exists distsim_store;

{% for name in obsolete_tables %}
drop table {{ name }};
{% endfor %}

{% for name in replaced_tables %}
create or replace table distsim_store.{{ name }} as from memory.staged.{{ name }};
{% endfor %}

{% if edits_text_tables %}
-- The largest tables are edited in place. Only the new sentences and occurrences are staged.
{% for name in ["sentences", "occurrences"] %}
delete from distsim_store.{{ name }} where block_id not in (select block_id from memory.staged.blocks);
insert into distsim_store.{{ name }} from memory.staged.{{ name }};
{% endfor %}

delete from distsim_store.words where word_id not in (select word_id from memory.staged.words);
insert into distsim_store.words
from memory.staged.words
where word_id > (select coalesce(max(word_id), 0) from distsim_store.words);
{% endif %}
