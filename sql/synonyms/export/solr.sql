{% from "synonyms/export/macros.sql" import format_solr_rule %}
-- One row: the file, with one rule per line.
select coalesce(string_agg({{ format_solr_rule(symmetric) }} || chr(10), '' order by rule_index), '')
from {{ ref("synonyms/export/rules") }}
