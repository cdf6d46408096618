-- No rows, and the columns of models/ranking.sql, with sort keys in place of words.
select
    {% if per_word %}
    0 as word, cast(0 as bigint) as rank, 0 as neighbour,
    {% else %}
    cast(0 as bigint) as rank, 0 as word_a, 0 as word_b,
    {% endif %}
    cast(0 as double) as score,
    0 as shared
limit 0
