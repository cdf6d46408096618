{% from "synonyms/export/macros.sql" import join_json_lines %}
-- One row: a JSON object that maps each word to a list. Solr replaces a word with its list, so the list starts with it.
with entries as (
    {% if symmetric %}
    select min(rule_index) as rule_index, [word] || list(synonym order by rule_index) as words
    from (
        select rule_index, unnest(words) as word, unnest(list_reverse(words)) as synonym
        from {{ ref("synonyms/export/rules") }}
    )
    group by word
    {% else %}
    select rule_index, words
    from {{ ref("synonyms/export/rules") }}
    {% endif %}
)

select '{' || {{ join_json_lines("to_json(words[1]) || ': ' || to_json(words)", "rule_index, words[1]") }} || '}' || chr(10)
from entries
