{#
The score of a pair. Every command, macro and export takes it from here.

For a set measure, `overlap` is the number of shared contexts, and `a` and `b` are the sizes of the two sets.
For a weighted measure, `overlap` is the dot product, and `a` and `b` are the squared norms. All three are
integers, `a` and `b` held in doubles, so that a score is rounded once and equal fractions tie exactly.

Pruning relies on two properties of each set measure: it increases with `overlap`, and it does not increase
when the larger set grows.
#}
{% macro score(measure, overlap, a, b) -%}
    {% set union = "(%s + %s - %s)" % (a, b, overlap) -%}
    {% set smaller = "least(%s, %s)" % (a, b) -%}
    {% if measure is not string -%}
        {# A stored macro chooses among several measures at run time. -#}
        case $measure {% for name in measure %}when '{{ name }}' then {{ score(name, overlap, a, b) }} {% endfor %}end
    {%- elif measure == "simpson-jaccard" -%}
        {{ overlap }} * ({{ union }} + {{ smaller }}) / (2 * {{ union }} * {{ smaller }})
    {%- elif measure == "jaccard" -%}
        {{ overlap }} / {{ union }}
    {%- elif measure == "simpson" -%}
        {{ overlap }} / {{ smaller }}
    {%- else -%}
        {{ overlap }} / sqrt({{ a }} * {{ b }})
    {%- endif %}
{%- endmacro %}
