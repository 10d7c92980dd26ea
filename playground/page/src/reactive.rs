//! Leptos's effects, memos and changing views, made to end their subscriptions when their view is removed.

use leptos::html::ElementType;
use leptos::prelude::*;
use leptos::reactive::graph::{Observer, Subscriber};
use leptos::tachys::html::node_ref::NodeRefContainer;
use web_sys::Element;

/// What `run` has captured is dropped along with the view that it belongs to.
pub fn effect(run: impl FnMut() + 'static) {
    boxed_effect(Box::new(run));
}

/// Leptos would otherwise be compiled again for each closure.
fn boxed_effect(mut run: Box<dyn FnMut()>) {
    Effect::new(move || {
        unsubscribe_on_cleanup();
        run();
    });
}

pub fn memo<T: PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    boxed_memo(Box::new(compute))
}

fn boxed_memo<T: PartialEq + Send + Sync + 'static>(compute: Box<dyn Fn() -> T + Send + Sync>) -> Memo<T> {
    Memo::new(move |_| {
        unsubscribe_on_cleanup();
        compute()
    })
}

/// A view that follows the signals that it reads. Where an outer one yields another `live`, that is built anew.
pub fn live<V: IntoAny>(view: impl Fn() -> V + Send + 'static) -> AnyView {
    boxed_live(Box::new(move || view().into_any()))
}

fn boxed_live(view: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
    let view = move || {
        unsubscribe_on_cleanup();
        view()
    };
    view.into_any()
}

/// Leptos leaves a disposed reader among a signal's subscribers, so a row that is rebuilt on each edit would leak.
/// An attribute's closure gets no such care: in a view like that it should read a [`memo`] of the same view.
fn unsubscribe_on_cleanup() {
    if let Some(reader) = Observer::get() {
        on_cleanup(move || reader.clear_sources(&reader));
    }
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
