-- Replaces the rows of ranked_pairs that batch_pairs has ranked again.
delete from ranked_pairs
{% if per_word %}
where word_key in (from {{ ref("weighted/batch_words") }})
{% endif %};

insert into ranked_pairs by name
from batch_pairs
