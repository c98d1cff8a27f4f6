# ranks: 4
import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
rank, size = world.rank, world.size


def keep_larger_magnitude(given, into, datatype):
    given, into = np.frombuffer(given, "d"), np.frombuffer(into, "d")
    assert datatype.Get_size() == 8
    into[:] = np.where(abs(given) > abs(into), given, into)


op = MPI.Op.Create(keep_larger_magnitude, commute=True)
extreme = np.array([(-1.0) ** rank * rank, 1.0])
world.Allreduce(MPI.IN_PLACE, extreme, op)
op.Free()

pair = np.array([(rank * 3 % 4, rank)], dtype=np.dtype([("value", "d"), ("rank", "i")], align=True))
best = np.empty_like(pair)
world.Allreduce([pair, MPI.DOUBLE_INT], [best, MPI.DOUBLE_INT], MPI.MAXLOC)
print(extreme.tolist(), best.tolist())

half = world.Split(rank % 2, -rank)
grid = world.Create_cart(MPI.Compute_dims(size, 2), periods=[False, False])
print(half.allgather(rank), grid.Get_coords(rank), grid.neighbor_allgather(rank))
half.Free()
grid.Free()

matrix = np.arange(9.0).reshape(3, 3) + 10 * rank
column = MPI.DOUBLE.Create_vector(3, 1, 3).Commit()
edge = np.empty(3)
requests = [world.Recv_init(edge, (rank - 1) % size), world.Send_init([matrix[0, 1:], 1, column], (rank + 1) % size)]
for _ in range(2):
    MPI.Prequest.Startall(requests)
    while not MPI.Request.Testall(requests):
        pass
    matrix += 100
for request in requests:
    request.Free()
column.Free()

counters = np.zeros(size, dtype=int)
window = MPI.Win.Create(counters, counters.itemsize, comm=world)
window.Fence()
square = np.array([rank**2])
window.Put(square, 0, target=rank)
window.Fence()
window.Free()
print(edge.tolist(), counters.tolist())

try:
    world.send(None, dest=size)
except MPI.Exception as error:
    print(error.Get_error_class() == MPI.ERR_RANK)
