select noun, particle, verb, count, pmi
from distsim_store.scored
join distsim_store.nouns using (noun_id)
join distsim_store.contexts using (context_id)
