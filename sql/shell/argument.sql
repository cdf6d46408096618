{% from "macros/words.sql" import normalize_word %}
{# The macro argument `name` as the value that the models read, validated as the command line validates it. #}
{% set text = "cast(%s as varchar)" % name %}
{% set number = "try_cast(%s as double)" % text %}
{% macro reject(rule, value=text) -%}
    error('{{ name }} must be {{ rule }}, not ' || coalesce({{ value }}, 'NULL'))
{%- endmacro %}
{% if kind == "word" %}
{{ normalize_word(name) }}
{% elif kind == "number" %}
case when {{ text }} = 'default' then {{ default }} when isfinite({{ number }}) then {{ number }}
else {{ reject("a finite number, such as 2.5") }} end
{% elif kind == "integer" %}
case when {{ text }} = 'default' then {{ default }} when {{ number }} >= 1 and {{ number }} % 1 = 0 then {{ number }}
else {{ reject("an integer, 1 or more") }} end
{% elif kind == "measure" %}
case when {{ text }} in ('{{ measures | join("', '") }}') then {{ text }}
{% if "refined" not in measures %}
when {{ text }} = 'refined' then error('measure refined requires saved vectors: run distsim thesaurus --measure refined --save')
{% endif %}
else {{ reject("one of " ~ measures | join(", ")) }} end
{% else %}
(
    select coalesce(string_agg(
        case
            when list_contains({{ case_particles }}, listed) then listed
            when listed in (select particle from {{ ref("contexts") }} where not list_contains({{ case_particles }}, particle)) then listed
            else {{ reject("0, 4, 6, 9 or particles of the corpus, as in ''を,に,へ''", "listed") }}
        end,
        ',' order by list_position({{ case_particles }}, listed) nulls last, listed
    ), '')
    from (
        select distinct unnest(regexp_extract_all(
            case {{ text }}
                {% for count in presets %}
                when '{{ count }}' then '{{ case_particles[:count] | join(",") }}'
                {% endfor %}
                else coalesce(nfc_normalize({{ text }}), 'NULL')
            end,
            '[^\s\x{3000},、，\[\]]+'
        )) as listed
    )
)
{% endif %}
