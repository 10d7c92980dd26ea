//! Fills vectors with plain loops.
//!
//! The standard library specialises `collect` and `extend` for each iterator, which comes to several functions at
//! each of the engine's hundreds of calls. A loop is a fraction of that in the browser's download, and costs
//! only a few more reallocations there.

pub trait Gather: Iterator + Sized {
    /// Like `collect`, into a `Vec` or what is made from one.
    fn gather<List: From<Vec<Self::Item>>>(self) -> List {
        let mut items = Vec::new();
        items.push_all(self);
        items.into()
    }
}

impl<Items: Iterator> Gather for Items {}

pub trait PushAll<T> {
    /// Like `extend`.
    fn push_all(&mut self, items: impl IntoIterator<Item = T>);
}

impl<T> PushAll<T> for Vec<T> {
    fn push_all(&mut self, items: impl IntoIterator<Item = T>) {
        if cfg!(target_family = "wasm") {
            items.into_iter().for_each(|item| self.push(item));
        } else {
            self.extend(items);
        }
    }
}
