//! Leptos's effects, memos, changing views and element references, each behind one type.
//!
//! Leptos is generic over every closure and tag that it is given, so each use would add a copy of its machinery
//! to the download. These box the closure first.

use leptos::html::ElementType;
use leptos::prelude::*;
use leptos::tachys::html::node_ref::NodeRefContainer;
use web_sys::Element;

/// What `run` has captured is dropped along with the view that it belongs to.
pub fn effect(run: impl FnMut() + 'static) {
    #[inline(never)]
    fn boxed(run: Box<dyn FnMut()>) {
        Effect::new(run);
    }
    boxed(Box::new(run));
}

pub fn memo<T: PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    #[inline(never)]
    fn boxed<T: PartialEq + Send + Sync + 'static>(compute: Box<dyn Fn() -> T + Send + Sync>) -> Memo<T> {
        Memo::new(move |_| compute())
    }
    boxed(Box::new(compute))
}

/// A view that follows the signals that it reads. Where an outer one yields another `live`, that is built anew.
pub fn live<V: IntoAny>(view: impl Fn() -> V + Send + 'static) -> AnyView {
    #[inline(never)]
    fn boxed(view: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        view.into_any()
    }
    boxed(Box::new(move || view().into_any()))
}

/// A `node_ref` for an element of any tag.
#[derive(Clone, Copy, Default)]
pub struct ElementRef(RwSignal<Option<Element>>);

impl ElementRef {
    pub fn get(self) -> Option<Element> {
        self.0.get()
    }

    /// Runs `act` as an effect, once there is an element.
    pub fn follow(self, act: impl Fn(&Element) + 'static) {
        effect(move || self.get().iter().for_each(&act));
    }
}

impl<E: ElementType> NodeRefContainer<E> for ElementRef {
    fn load(self, element: &Element) {
        self.0.set(Some(element.clone()));
    }
}
