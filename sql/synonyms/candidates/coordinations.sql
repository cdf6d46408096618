-- One row per two normalized forms that are coordinated (犬と猫), in both orders, with their count.
select
    coalesce(a.normalized_form, noun) as form_a,
    coalesce(b.normalized_form, verb) as form_b,
    sum(count) as count
from {{ ref("triples") }}
join {{ ref("contexts") }} using (context_id)
join {{ ref("nouns") }} using (noun_id)
left join {{ ref("lexicon", "a") }} on a.word = noun
left join {{ ref("lexicon", "b") }} on b.word = verb
where particle = 'coordinate'
group by form_a, form_b
having form_a <> form_b
