//! The dialog that chooses operators, fuel and edition.

use leptos::prelude::*;
use mutarium_abi::operator::{Operator, OperatorSet};
use mutarium_report::Edition;

use crate::draft::{Draft, Settings};
use crate::widgets::{Icon, dialog_tool, with_code_spans};

pub fn settings(draft: Draft) -> AnyView {
    let settings = draft.settings;
    dialog_tool(Icon::Settings, "Settings", "Operators and fuel", move || {
        let chosen = Memo::new(move |_| settings.read().operators.parse().unwrap_or(OperatorSet::NONE));
        let presets = OperatorSet::PRESETS.map(|(name, ..)| (name.to_owned(), name.to_owned()));
        let fuels = [1, 10, 100, 1000].map(|factor| (format!("× {factor}"), factor));
        let editions = [("2024".to_owned(), Edition::E2024), ("2021".to_owned(), Edition::E2021)];
        view! {
            <div class="settings">
                {choice("Preset", presets.into(), settings, |settings| &mut settings.operators)}
                {choice("Fuel", fuels.into(), settings, |settings| &mut settings.fuel)}
                {choice("Edition", editions.into(), settings, |settings| &mut settings.edition)}
            </div>
            <p class="aside">"Each operator makes one kind of mutant. Fuel is how long a test may run before it is stopped."</p>
            <div class="operators" role="group" aria-label="Operators">
                {Operator::ALL.iter().map(|&each| operator(each, chosen, settings)).collect_view()}
            </div>
        }
        .into_any()
    })
}

/// A list of labelled values for one field. It reads "custom" while the field holds none of them.
fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(String, T)>,
    settings: RwSignal<Settings>,
    field: fn(&mut Settings) -> &mut T,
) -> AnyView {
    let (labels, values): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let values = StoredValue::new(values);
    let current =
        Memo::new(move |_| values.read_value().iter().position(|value| value == field(&mut settings.get())));
    let choose = move |event| {
        if let Ok(position) = event_target_value(&event).parse::<usize>() {
            *field(&mut settings.write()) = values.read_value()[position].clone();
        }
    };
    let option = move |(position, label): (usize, String)| {
        view! { <option value=position prop:selected=move || current.get() == Some(position)>{label}</option> }
    };
    view! {
        <label>
            {label}
            <select on:change=choose>
                {labels.into_iter().enumerate().map(option).collect_view()}
                <option hidden prop:selected=move || current.get().is_none()>"custom"</option>
            </select>
        </label>
    }
    .into_any()
}

fn operator(operator: Operator, chosen: Memo<OperatorSet>, settings: RwSignal<Settings>) -> AnyView {
    let is_chosen = move || chosen.get().contains(operator);
    let toggle = move |_| {
        let others =
            Operator::ALL.iter().copied().filter(|&each| chosen.get().contains(each) != (each == operator));
        settings.write().operators = name_of(OperatorSet::of(&others.collect::<Vec<_>>()));
    };
    let is_last = move || chosen.get() == OperatorSet::of(&[operator]);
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
