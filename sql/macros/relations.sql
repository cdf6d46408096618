{# Expressions over the relation in a `particle` column. COLLOCATE_POS is that of distsim/core/relations.py. #}

{# An `order by` key: the nine case particles and the other relations in display order, then any other particle. #}
{% macro relation_order(particle) -%}
    list_position({{ COLLOCATE_POS | list }}, {{ particle }}) nulls last, {{ particle }}
{%- endmacro %}

{# The part of speech of the relation's collocate. #}
{% macro collocate_pos(particle) -%}
    case
    {%- for pos in ["noun", "adjective"] %} when {{ particle }} in ('{{ COLLOCATE_POS.items() | selectattr(1, "eq", pos) | map("first") | join("', '") }}') then '{{ pos }}'
    {%- endfor %} else 'verb' end
{%- endmacro %}
