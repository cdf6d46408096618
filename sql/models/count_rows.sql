{% from "macros/relations.sql" import collocate_pos %}
{% from "macros/words.sql" import normalize_word %}
-- One row per row of counts(noun, particle, verb, count), with its words trimmed and in NFC.
{% if pos != "noun" %}
-- The {{ pos }}s are the headwords, so they take the noun column.
select verb as noun, particle, noun as verb, count
{% else %}
select noun, particle, verb, count
{% endif %}
from (
    select
        {% for column in ["noun", "particle", "verb"] %}
        {{ normalize_word(column) }} as {{ column }},
        {% endfor %}
        count
    from counts
)
{% if pos != "noun" %}
where {{ collocate_pos("particle") }} = $pos
{% endif %}
