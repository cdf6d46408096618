{# The expressions that differ between DuckDB and Spark. Import this file `with context`. #}

{# One row per part of a string. #}
{% macro split_rows(text, separator) -%}
    {{ "explode(split" if dialect == "spark" else "unnest(string_split" }}({{ text }}, {{ separator }}))
{%- endmacro %}

{# A query for the parts of a string, with the columns `name` and part_index. #}
{% macro split_indexed(text, separator, name) -%}
    {% if dialect == "spark" -%}
        select posexplode(split({{ text }}, {{ separator }})) as (part_index, {{ name }})
    {%- else -%}
        select unnest(parts) as {{ name }}, generate_subscripts(parts, 1) - 1 as part_index
        from (select string_split({{ text }}, {{ separator }}) as parts)
    {%- endif %}
{%- endmacro %}

{% macro string_agg(text, separator, order) -%}
    string_agg({{ text }}, {{ separator }}{{ ") within group (" if dialect == "spark" else " " }}order by {{ order }})
{%- endmacro %}

{#
Java's ln and pow differ from the C library's in the last bit, which decides a PMI that equals β.
Spark therefore calls the C library too, through the functions that distsim/spark/engine.py registers.
#}
{% set ln = "distsim_ln" if dialect == "spark" else "ln" %}
{% set pow = "distsim_pow" if dialect == "spark" else "pow" %}
