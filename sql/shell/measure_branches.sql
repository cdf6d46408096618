{# A macro with a `measure` argument. The argument is a constant, so DuckDB plans only the branch that it selects. #}
select *
from (
    {% for measures, branch in branches.items() %}
    select * from (
        {{ branch }}
    )
    where $measure in ('{{ measures | join("', '") }}')
    union all{{ " by name" if loop.last }}
    {% endfor %}
    -- This branch has no rows. It validates the argument even if the others have none either.
    select cast(null as double) as score where $measure = ''
)
{{ "order by rank" if is_ranking }}
