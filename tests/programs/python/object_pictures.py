# ranks: 3
# buffer: {"call":"MPI_Bcast","rank":2,"role":"recv","name":"plan","after":["{'steps': 2, 'how': 'fast'}"],"sources":[[[0,0]]]}
# buffer: {"call":"MPI_Scatter","rank":0,"role":"send","name":"words","before":["'a'","'bb'","'ccc'"]}
# buffer: {"call":"MPI_Scatter","rank":1,"role":"recv","after":["'bb'"],"sources":[[[0,1]]]}
# buffer: {"call":"MPI_Scan","rank":1,"role":"recv","after":["'abb'"],"sources":[[[0,0],[1,0]]]}
# buffer: {"call":"MPI_Reduce","rank":1,"role":"recv","after":["3"],"sources":[[[0,0],[1,0],[2,0]]]}
# buffer: {"call":"MPI_Alltoall","rank":2,"role":"recv","after":["(0, 2)","(1, 2)","(2, 2)"],"sources":[[[0,2]],[[1,2]],[[2,2]]]}
# buffer: {"call":"MPI_Irecv","rank":0,"role":"recv","name":"left","after":["['ccc']"],"sources":[[[2,0]]]}
# buffer: {"call":"MPI_Sendrecv","rank":0,"role":"recv","after":["1"],"sources":[[[1,0]]]}
from mpi4py import MPI

world = MPI.COMM_WORLD
rank, size = world.rank, world.size
plan = world.bcast({"steps": 2, "how": "fast"} if rank == 0 else None)
words = ["a", "bb", "ccc"]
word = world.scatter(words)
print(plan, world.scan(word), world.exscan(word), world.reduce(len(word), op=max, root=1))
print(world.alltoall([(rank, peer) for peer in range(size)]), world.allgather(word))
request = world.irecv(source=(rank - 1) % size, tag=1)
world.send([word], dest=(rank + 1) % size, tag=1)
left = request.wait()
print(left, world.sendrecv(rank, dest=(rank - 1) % size, source=(rank + 1) % size))
