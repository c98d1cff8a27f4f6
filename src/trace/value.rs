//! One element of a buffer, as the report shows it.

use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Value {
    Number(f64),
    /// A number that JSON cannot hold exactly, or the `repr` of a Python object.
    Text(String),
    /// A pair, a complex number or a struct.
    Fields(Vec<Value>),
    /// Nothing has set it. JSON gets `null`.
    Unset,
}

impl Value {
    /// How many numbers it holds.
    pub fn weight(&self) -> usize {
        if let Value::Fields(fields) = self { fields.iter().map(Value::weight).sum() } else { 1 }
    }
}

/// JSON gets the bare value; postcard, between workers, needs the variant too.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match (self, to.is_human_readable()) {
            (Value::Number(number), true) => number.serialize(to),
            (Value::Text(text), true) => text.serialize(to),
            (Value::Fields(fields), true) => fields.serialize(to),
            (Value::Unset, true) => to.serialize_none(),
            (Value::Unset, false) => to.serialize_unit_variant("Value", 3, "Unset"),
            (Value::Number(number), false) => to.serialize_newtype_variant("Value", 0, "Number", number),
            (Value::Text(text), false) => to.serialize_newtype_variant("Value", 1, "Text", text),
            (Value::Fields(fields), false) => to.serialize_newtype_variant("Value", 2, "Fields", fields),
        }
    }
}
