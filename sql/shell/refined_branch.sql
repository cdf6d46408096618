{# The rows of `template` under refined, which needs the vectors that build or thesaurus --save has stored. #}
{% set advice = "run distsim thesaurus --measure refined --save with the same --beta, --min-count and --min-contexts" %}
{% set serves_any_pos = template == "ranking" and has_neighbours %}
select result.*
from {% if serves_any_pos %}{{ ref("lookup/requested_pos") }}, {% endif %}{{ ref(template, "result") }}
{% if serves_any_pos %}
where requested_pos = 'noun'
union all
-- Verbs and adjectives come from the neighbours that build saved.
select word, rank, neighbour, score, shared
from {{ ref("lookup/requested_pos") }}
join {{ ref("saved_neighbours") }} on word = requested_word and pos = requested_pos and pos <> 'noun'
where rank <= case
    when $top <= {{ saved_top }} and $min_shared = 1 and $particles = '' then $top
    else error('Only {{ saved_top }} neighbours of a verb or an adjective are saved, under the default options: run distsim similar')
end
{% endif %}
-- This branch has no rows. It raises the error even if the others have none either.
union all by name
select cast(null as double) as score
from {{ ref("saved_noun_settings", "saved(saved_beta, saved_min_count, saved_min_contexts)") }}
where case
    when saved_beta = $beta and saved_min_count = $min_count and saved_min_contexts = $min_contexts then false
    else error('The saved vectors of refined have other thresholds: {{ advice }}')
end
