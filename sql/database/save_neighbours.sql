{% from "database/schema.sql" import add_comments, public_relations %}
-- Stores a thesaurus in the database in use, with the settings that produced it.
{% for name in obsolete_views %}
drop view main.{{ name }};
{% endfor %}
create or replace table main.neighbours as from memory.main.{{ thesaurus }};
{{ add_comments("table", "main.neighbours", public_relations["neighbours"]) }}
create or replace table main.neighbours_settings as select $settings as settings;
{{ add_comments("table", "main.neighbours_settings", public_relations["neighbours_settings"]) }}
