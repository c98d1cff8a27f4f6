# ranks: 4
# note: misunderstanding
# says: PYTHONHASHSEED
# prints: agree False
# lab-only: the hashes are random on a cluster
from mpi4py import MPI

world = MPI.COMM_WORLD
owners = [abs(hash(word)) % world.size for word in ["a", "the", "name", "and", "key", "value"]]  # <- here
print("agree", all(theirs == owners for theirs in world.allgather(owners)))
