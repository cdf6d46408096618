-- One row per line of a text file, or per row of a Parquet file as such a line.
-- A line stays binary, so that those which are not UTF-8 reach the validator unchanged.
{% if columns is none %}
select _metadata.file_path as file, cast(value as binary) as line
{% else %}
select
    _metadata.file_path as file,
    cast(concat_ws(
        chr(9)
        {% for column, is_fractional in columns.items() %}
        {% if is_fractional %}
        -- Spark would write ten million as 1.0E7.
        , coalesce(if({{ column }} % 1 = 0, string(try_cast({{ column }} as bigint)), null), string({{ column }}), '')
        {% else %}
        , coalesce(string({{ column }}), '')
        {% endif %}
        {% endfor %}
        {{ ", '1'" if "count" not in columns }}
    ) as binary) as line
{% endif %}
from {{ source }}
