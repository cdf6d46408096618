{% from "macros/weights.sql" import refined_score with context %}
{#
A float32 dot product of n non-negative terms is at least (1 - 2^-24)^(n + 2) of its true value: each term is rounded
in its two factors, in its product and in at most n - 1 sums. Two more factors cover the rounding of doubles.
#}
{% set max_cosine = "cutoff / pow(1 - pow(2, -24), context_count + 4)" %}
-- One row per searched word whose ranking could still change: a pair that is not yet scored could reach the last
-- score of the ranking. is_exhausted means that the matrix holds no further candidate for the word.
select word_index, cutoff = 0 as is_exhausted
from {{ ref("weighted/cutoffs") }}
join {{ ref("weighted/words") }} using (word_index)
left join (select word_key, score as last_score from batch_pairs where rank = $top)
    on {{ "word_key = sort_key" if per_word else "true" }}
{% if entries == "vectors" %}
where coalesce(last_score, 0) <= {{ refined_score("cutoff", 1) }}
{% elif measure == "refined" %}
where coalesce(last_score, 0) <= {{ refined_score(0, max_cosine) }}
{% else %}
where coalesce(last_score, 0) <= {{ max_cosine }}
{% endif %}
