//! Moves plain data between Rust and JavaScript.
//!
//! The browser parses all JSON. A struct is then read by asking for its fields in turn, which leaves out most of
//! the code that serde derives: through `serde_json`, reading was a fifth of the page's wasm.

use std::cell::RefCell;
use std::{fmt, ptr};

use js_sys::{Array, JSON, Object};
use serde::Serialize;
use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use wasm_bindgen::prelude::*;

use crate::glue;

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    JSON::parse(&to_json(value)).unwrap_or(JsValue::NULL)
}

pub fn stringify(value: &JsValue) -> String {
    JSON::stringify(value).map(String::from).unwrap_or_default()
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Option<T> {
    from_js(JSON::parse(json).ok()?)
}

/// A field that may be absent needs `#[serde(default)]`, even an `Option`.
pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    T::deserialize(Reader(value)).ok()
}

thread_local! {
    /// Each struct's field names as JavaScript strings, which are slow to make.
    static FIELD_NAMES: RefCell<Vec<(&'static [&'static str], Array)>> = RefCell::default();
}

/// The data has another shape than the type. Nobody is shown how, so no message is built.
#[derive(Debug)]
struct Mismatch;

struct Reader(JsValue);

/// The elements of an array, the fields of a struct, or a map's keys and values by turns.
struct Items {
    array: Array,
    next: u32,
}

impl Reader {
    fn text(self) -> Result<String, Mismatch> {
        self.0.as_string().ok_or(Mismatch)
    }

    #[inline(never)]
    fn elements(self) -> Result<Items, Mismatch> {
        Ok(Items { array: self.0.dyn_into().map_err(|_| Mismatch)?, next: 0 })
    }

    #[inline(never)]
    fn entries(self) -> Result<Items, Mismatch> {
        let object = Object::try_from(&self.0).ok_or(Mismatch)?;
        Ok(Items { array: Object::entries(object).flat(1), next: 0 })
    }

    #[inline(never)]
    fn fields(self, names: &'static [&'static str]) -> Result<Items, Mismatch> {
        let object = Object::try_from(&self.0).ok_or(Mismatch)?;
        FIELD_NAMES.with_borrow_mut(|known| {
            let position = known.iter().position(|(each, _)| ptr::eq(*each, names)).unwrap_or_else(|| {
                known.push((names, names.iter().copied().map(JsValue::from_str).collect()));
                known.len() - 1
            });
            Ok(Items { array: glue::values_of(object, &known[position].1), next: 0 })
        })
    }
}

impl Items {
    #[inline(never)]
    fn take(&mut self) -> Option<Reader> {
        let item = self.array.get(self.next);
        self.next += 1;
        (!item.is_undefined()).then_some(Reader(item))
    }
}

impl<'de> de::Deserializer<'de> for Reader {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Mismatch> {
        Err(Mismatch)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_bool(self.0.as_bool().ok_or(Mismatch)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_f64(self.0.as_f64().ok_or(Mismatch)?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let whole = self.0.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
        visitor.visit_u64(whole.ok_or(Mismatch)? as u64)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_seq(self.elements()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_seq(self.fields(fields)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_enum(Variant::of(self, variants)?)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u16 f32 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        self.take().map(|item| seed.deserialize(item)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Items {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        seed.deserialize(self.take().ok_or(Mismatch)?)
    }
}

/// A variant is its name, or an object whose one key is the name and whose value holds the fields.
struct Variant {
    index: u32,
    content: Option<Reader>,
}

impl Variant {
    #[inline(never)]
    fn of(value: Reader, names: &[&str]) -> Result<Self, Mismatch> {
        let (name, content) = if value.0.is_string() {
            (value.text()?, None)
        } else {
            let mut entry = value.entries()?;
            (entry.take().ok_or(Mismatch)?.text()?, entry.take())
        };
        let index = names.iter().position(|each| *each == name).ok_or(Mismatch)?;
        Ok(Self { index: index as u32, content })
    }
}

impl<'de> de::EnumAccess<'de> for Variant {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Mismatch> {
        Ok((seed.deserialize(U32Deserializer::new(self.index))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<(), Mismatch> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mismatch> {
        seed.deserialize(self.content.ok_or(Mismatch)?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_seq(self.content.ok_or(Mismatch)?.elements()?)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_seq(self.content.ok_or(Mismatch)?.fields(fields)?)
    }
}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

impl std::error::Error for Mismatch {}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the data has an unexpected shape")
    }
}
