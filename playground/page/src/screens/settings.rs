//! The dialog that chooses operators, fuel and edition.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_abi::operator::{Operator, OperatorSet};
use mutarium_report::Edition;

use crate::draft::{Draft, Settings};
use crate::reactive::memo;
use crate::storage::Storage;
use crate::widgets::{Icon, dialog_tool, with_code_spans};
use crate::workbench::{VIM_KEYS, has_vim_keys};

/// One entry of a list, and the change that picking it makes.
struct Choice {
    label: String,
    apply: Box<dyn Fn(&mut Settings) + Send + Sync>,
}

pub fn settings(draft: Draft) -> AnyView {
    let settings = draft.settings;
    dialog_tool(Icon::Settings, "Settings", "Operators and fuel", move || dialog(settings))
}

fn dialog(settings: RwSignal<Settings>) -> AnyView {
    let preset = |&(name, ..): &(&'static str, _, _)| {
        Choice::new(name.to_owned(), move |settings| settings.operators = name.to_owned())
    };
    let fuel = |factor| Choice::new(format!("× {factor}"), move |settings| settings.fuel = factor);
    let edition =
        |year: &str, edition| Choice::new(year.to_owned(), move |settings| settings.edition = edition);
    view! {
        <div class="settings">
            {select("Preset", OperatorSet::PRESETS.iter().map(preset).collect(), settings)}
            {select("Fuel", [1, 10, 100, 1000].into_iter().map(fuel).collect(), settings)}
            {select("Edition", vec![edition("2024", Edition::E2024), edition("2021", Edition::E2021)], settings)}
        </div>
        {vim_switch()}
        <p class="aside">"Each operator makes one kind of mutant. Fuel is how long a test may run before it is stopped."</p>
        <div class="operators" role="group" aria-label="Operators">
            {Operator::ALL.iter().map(|&each| operator(each, settings)).collect_view()}
        </div>
    }
    .into_any()
}

/// This is the visitor's choice for every editor, and no part of a draft or a link.
fn vim_switch() -> AnyView {
    let storage = expect_context::<Storage>();
    let is_on = memo(move || has_vim_keys(storage));
    view! {
        <label class="toggle">
            <input type="checkbox" prop:checked=move || is_on.get() on:change=move |_| storage.set(VIM_KEYS, &!is_on.get()) />
            "Vim keys in the editor"
        </label>
    }
    .into_any()
}

impl Choice {
    fn new(label: String, apply: impl Fn(&mut Settings) + Send + Sync + 'static) -> Self {
        Self { label, apply: Box::new(apply) }
    }

    fn applied_to(&self, mut settings: Settings) -> Settings {
        (self.apply)(&mut settings);
        settings
    }
}

/// A drop-down list, which reads "custom" while the settings match none of its choices.
fn select(label: &'static str, choices: Vec<Choice>, settings: RwSignal<Settings>) -> AnyView {
    let choices = Arc::new(choices);
    let (for_current, for_choosing, custom) = (choices.clone(), choices.clone(), choices.len());
    let is_in_force = move |choice: &Choice| choice.applied_to(settings.get()) == settings.get();
    let current = memo(move || for_current.iter().position(is_in_force).unwrap_or(custom));
    let choose = move |event| {
        let label = event_target_value(&event);
        if let Some(choice) = for_choosing.iter().find(|choice| choice.label == label) {
            settings.set(choice.applied_to(settings.get()));
        }
    };
    let option = move |(position, label): (usize, &str)| {
        let is_current = move || current.get() == position;
        view! { <option hidden={position == custom} prop:selected=is_current>{label.to_owned()}</option> }
    };
    let labels = choices.iter().map(|choice| choice.label.as_str()).chain(["custom"]);
    view! { <label>{label}<select on:change=choose>{labels.enumerate().map(option).collect_view()}</select></label> }
        .into_any()
}

fn operator(operator: Operator, settings: RwSignal<Settings>) -> AnyView {
    let chosen = move || settings.read().operators.parse().unwrap_or(OperatorSet::NONE);
    let is_chosen = move || chosen().contains(operator);
    let toggle = move |_| {
        let others =
            Operator::ALL.iter().copied().filter(|&each| chosen().contains(each) != (each == operator));
        let operators = name_of(OperatorSet::of(&others.collect::<Vec<_>>()));
        settings.set(Settings { operators, ..settings.get() });
    };
    let is_last = move || chosen() == OperatorSet::of(&[operator]);
    let (before, after) = operator.example();
    view! {
        <label title=format!("{before}  →  {after}")>
            <input type="checkbox" prop:checked=is_chosen disabled=is_last on:change=toggle />
            <code>{operator.name()}</code>
            <span class="aside">{with_code_spans(operator.explanation())}</span>
        </label>
    }
    .into_any()
}

fn name_of(set: OperatorSet) -> String {
    match OperatorSet::PRESETS.iter().find(|(.., preset)| *preset == set) {
        Some((name, ..)) => (*name).to_owned(),
        None => set.iter().map(Operator::name).collect::<Vec<_>>().join(","),
    }
}
