//! What is known of one call of an mpi4py method.

use super::arrays::Array;
use super::news::Begin;

#[derive(Default)]
pub struct MethodCall {
    pub begin: Begin,
    pub index: u64,
    /// Of a call on objects, as `objects::call_name` gives it.
    pub name: Option<&'static str>,
    pub arrays: Vec<Array>,
    pub pickled: Vec<String>,
    pub unpickled: Vec<String>,
    pub op: Option<String>,
}
