//! The page: Yew components over one reducer.
