-- One row per metric that has cases but no value.
select gold, metric, judged, total
from evaluation
where value is null and total > 0
