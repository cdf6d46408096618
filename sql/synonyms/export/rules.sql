-- One row per rule. Its key is the words that trigger it, so an id derived from the key is stable.
{% if symmetric %}
select row_number() over (order by rank) as rule_index, word || chr(9) || neighbour as rule_key, [word, neighbour] as words
{% else %}
select row_number() over (order by word) as rule_index, word as rule_key, [word] || list(neighbour order by rank) as words
{% endif %}
from {{ ref("synonyms/export/links") }}
where is_supported and not exceeds_group_limit
{% if not symmetric %}
group by word
{% endif %}
