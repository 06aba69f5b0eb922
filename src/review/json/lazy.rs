//! JSON that is made only as it is written.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value as Json;

/// An object and one more field. As a tree of values, a large game would take gigabytes.
pub struct Object<Last>(pub Json, pub &'static str, pub Last);

impl<Last: Serialize> Serialize for Object<Last> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(fields, last_name, last) = self;
        let mut object = serializer.serialize_map(None)?;
        for (name, value) in fields.as_object().into_iter().flatten() {
            object.serialize_entry(name, value)?;
        }
        object.serialize_entry(last_name, last)?;
        object.end()
    }
}

pub struct Array<Items>(pub Items);

impl<Items: Iterator<Item: Serialize> + Clone> Serialize for Array<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
