-- The rows of the ranking in the table `source` that reach the minimum score.
select *
from {{ source }}
where score >= $min_score
order by {{ "word, " if per_word }}rank
