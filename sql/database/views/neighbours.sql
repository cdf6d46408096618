select word, rank, neighbour, score, shared
from distsim_store.saved_neighbours
where pos = 'noun'
