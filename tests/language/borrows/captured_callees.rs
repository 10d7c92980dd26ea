//! A function pointer or `dyn Fn` keeps its signature when a closure captures it or takes it as an argument.

use std::rc::Rc;

type Trim = Box<dyn Fn(&str) -> &str>;

fn captured_pointer(trim: fn(&str) -> &str) -> impl Fn(u8) -> usize {
    move |number| {
        let digits = trim(&number.to_string()); //~ E0716
        digits.len()
    }
}

fn as_argument(trims: Vec<Trim>) {
    trims.iter().map(|trim| trim(&1.to_string())).count(); //~ E0515
}

fn nested(make: fn() -> Trim) {
    let trim = make();
    (0..3).map(|_| (0..2).map(|number| trim(&number.to_string())).count()).count(); //~ E0515
}

fn through_the_closure(trim: Trim) -> usize {
    let forward = |text| trim(text);
    let trimmed = forward(&String::new()); //~ E0716
    trimmed.len()
}

fn by_annotation() -> usize {
    let constant: Trim = Box::new(|_| "same");
    let text = constant(&1.to_string()); //~ E0716
    text.len()
}

fn keeps_what_is_lent(kept: &mut Vec<&'static str>) {
    let keep: Box<dyn FnMut(&str)> = Box::new(|text| kept.push(text)); //~ E0521
}

fn results_that_do_not_borrow(name: &dyn Fn(&str) -> &'static str, copy: fn(&str) -> String, trim: Trim) {
    let names: Vec<&str> = (0..3).map(|number| name(&number.to_string())).collect();
    let copies: Vec<String> = (0..3).map(|number| copy(&number.to_string())).collect();
    let trimmed: Vec<&str> = copies.iter().map(|text| trim(text)).collect();
}

type Parser<T> = Rc<dyn Fn(&str) -> Option<(T, &str)>>;

fn many<T: 'static>(one: Parser<T>) -> Parser<Vec<T>> {
    Rc::new(move |mut text| {
        let mut items = Vec::new();
        while let Some((item, rest)) = one(text) {
            items.push(item);
            text = rest;
        }
        Some((items, text))
    })
}

fn any<T: 'static>(choices: Vec<Parser<T>>) -> Parser<T> {
    Rc::new(move |text| choices.iter().find_map(|parser| parser(text)))
}
