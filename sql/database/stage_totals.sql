-- Stages the totals of the new counts, and returns the total of the corpus.
insert into staged.noun_totals from {{ ref("noun_totals") }} order by noun_id;
insert into staged.context_totals from {{ ref("context_totals") }} order by context_id;
select sum(total) from staged.noun_totals
