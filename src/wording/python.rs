//! Says MPI's names as mpi4py spells them, so that one set of messages serves both languages.

/// The class behind each prefix of a C name, and what programs usually call its instances.
const CLASSES: &[(&str, &str)] = &[
    ("Comm_", "comm"),
    ("Type_", "datatype"),
    ("Group_", "group"),
    ("Request_", "request"),
    ("Win_", "win"),
    ("File_", "file"),
    ("Op_", "op"),
    ("Info_", "info"),
    ("Status_", "status"),
    ("Errhandler_", "errhandler"),
];

/// The names that mpi4py does not derive from C's by a rule.
const IRREGULAR: &str = "Comm_rank=comm.Get_rank Comm_size=comm.Get_size Comm_group=comm.Get_group \
    Comm_remote_size=comm.Get_remote_size Comm_remote_group=comm.Get_remote_group Comm_test_inter=comm.Is_inter \
    Cart_create=comm.Create_cart Cart_shift=comm.Shift Cart_sub=comm.Sub Cart_coords=comm.Get_coords \
    Cart_rank=comm.Get_cart_rank Cart_get=comm.Get_topo Cartdim_get=comm.Get_dim Topo_test=comm.Get_topology \
    Graph_create=comm.Create_graph Graph_neighbors=comm.Get_neighbors Graph_neighbors_count=comm.Get_neighbors_count \
    Dist_graph_create=comm.Create_dist_graph Dist_graph_create_adjacent=comm.Create_dist_graph_adjacent \
    Dist_graph_neighbors=comm.Get_dist_neighbors Dist_graph_neighbors_count=comm.Get_dist_neighbors_count \
    Intercomm_create=comm.Create_intercomm Intercomm_merge=comm.Merge Dims_create=MPI.Compute_dims \
    Type_contiguous=datatype.Create_contiguous Type_vector=datatype.Create_vector Type_indexed=datatype.Create_indexed \
    Type_size=datatype.Get_size Type_size_x=datatype.Get_size Type_get_extent_x=datatype.Get_extent \
    Type_create_struct=MPI.Datatype.Create_struct Pack=datatype.Pack Unpack=datatype.Unpack \
    Pack_size=datatype.Pack_size Group_size=group.Get_size Group_rank=group.Get_rank Op_create=MPI.Op.Create \
    Reduce_local=op.Reduce_local Get_count=status.Get_count Get_elements=status.Get_elements Cancel=request.Cancel \
    Wait=request.Wait wait=request.wait Test=request.Test test=request.test Start=request.Start \
    Startall=MPI.Prequest.Startall Test_cancelled=status.Is_cancelled Mrecv=message.Recv mrecv=message.recv \
    Imrecv=message.Irecv imrecv=message.irecv Put=win.Put Get=win.Get Rput=win.Rput Rget=win.Rget \
    Accumulate=win.Accumulate Raccumulate=win.Raccumulate Get_accumulate=win.Get_accumulate \
    Rget_accumulate=win.Rget_accumulate Fetch_and_op=win.Fetch_and_op Compare_and_swap=win.Compare_and_swap \
    Win_create=MPI.Win.Create Win_allocate=MPI.Win.Allocate Win_allocate_shared=MPI.Win.Allocate_shared \
    Win_create_dynamic=MPI.Win.Create_dynamic File_open=MPI.File.Open File_delete=MPI.File.Delete \
    Buffer_attach=MPI.Attach_buffer Buffer_detach=MPI.Detach_buffer Initialized=MPI.Is_initialized \
    Finalized=MPI.Is_finalized Init_thread=MPI.Init 2INT=MPI.TWOINT";

/// The module's own functions, and its classes.
const IN_MODULE: &str = "Init Finalize Wtime Wtick Get_address Get_processor_name Get_version Alloc_mem Free_mem \
    Query_thread Open_port Close_port Publish_name Unpublish_name Lookup_name \
    Comm Datatype Group Request Op Win File Info Status Message Errhandler";

/// `comm.Reduce` for `MPI_Reduce`, and `MPI.INT` for `MPI_INT`.
pub fn python_name(c_name: &str) -> String {
    let Some(name) = c_name.strip_prefix("MPI_") else { return c_name.into() };
    if let Some(spelled) = IRREGULAR.split_whitespace().find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')) {
        return spelled.into();
    }
    if !name.contains(char::is_lowercase) || IN_MODULE.split_whitespace().any(|known| known == name) {
        return format!("MPI.{name}");
    }
    if ["wait", "test"].iter().any(|start| name.to_lowercase().starts_with(start)) {
        return format!("MPI.Request.{name}");
    }
    match CLASSES
        .iter()
        .find_map(|(prefix, instance)| Some((instance, name.strip_prefix(prefix)?.split_at_checked(1)?)))
    {
        Some((instance, (first, rest))) => format!("{instance}.{}{rest}", first.to_uppercase()),
        None => format!("comm.{name}"),
    }
}

/// `sentence` with each of MPI's names respelled. What stands in backticks is the program's own, and stays.
pub fn in_python(sentence: &str) -> String {
    let is_boundary = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let respell = |piece: &str| {
        let word = piece.trim_end_matches(is_boundary);
        python_name(word) + &piece[word.len()..]
    };
    let parts = sentence.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.split_inclusive(is_boundary).map(respell).collect(),
        _ => part.to_owned(),
    });
    parts.collect::<Vec<String>>().join("`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_those_of_mpi4py() {
        let c =
            "MPI_Reduce MPI_reduce MPI_Comm_split MPI_Type_commit MPI_Waitall MPI_wait MPI_Win_fence MPI_Cart_shift";
        let python =
            "comm.Reduce comm.reduce comm.Split datatype.Commit MPI.Request.Waitall request.wait win.Fence comm.Shift";
        assert_eq!(in_python(c), python);
    }

    #[test]
    fn only_whole_names_outside_backticks_change() {
        let sentence = "`MPI_data` は MPI_INTで、OMPI_X (MPI_2INT): MPI_Finalize.";
        assert_eq!(in_python(sentence), "`MPI_data` は MPI.INTで、OMPI_X (MPI.TWOINT): MPI.Finalize.");
    }
}
