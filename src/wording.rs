//! Turns the data of findings and interface texts into sentences, through Fluent.
