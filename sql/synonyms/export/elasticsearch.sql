{% from "synonyms/export/macros.sql" import format_solr_rule, join_json_lines %}
-- One row: the request body of PUT _synonyms/NAME.
select '{"synonyms_set": [' || {{ join_json_lines("rule", "rule_index") }} || ']}' || chr(10)
from (
    select rule_index, json_object('id', left(sha256(rule_key), 16), 'synonyms', {{ format_solr_rule(symmetric) }}) as rule
    from {{ ref("synonyms/export/rules") }}
)
