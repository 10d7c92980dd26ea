//! A borrow is followed through a function pointer or a `dyn Fn`.

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap()
}

fn greeting(_: &str) -> &'static str {
    "hello"
}

fn through_a_pointer_argument(pick: fn(&str) -> &str) -> usize {
    let word;
    {
        let text = String::from("a b");
        word = pick(&text); //~ E0597
    }
    word.len()
}

fn through_a_coerced_function() -> usize {
    let pick: fn(&str) -> &str = first_word;
    let mut text = String::from("a b");
    let word = pick(&text);
    text.clear(); //~ E0502
    word.len()
}

fn through_a_table(which: usize) -> usize {
    let mut table: Vec<fn(&str) -> &str> = Vec::new();
    table.push(greeting);
    table.push(first_word);
    let text = String::from("a b");
    let word = table[which](&text);
    drop(text); //~ E0505
    word.len()
}

fn through_a_borrowed_object(pick: &dyn Fn(&[u8]) -> &u8) -> u8 {
    let mut bytes = vec![1];
    let byte = pick(&bytes);
    bytes.push(2); //~ E0502
    *byte
}

struct Picker {
    pick: Box<dyn FnMut(&str) -> &str>,
}

fn through_a_field(picker: &mut Picker) -> &'static str {
    let text = String::from("a b");
    (picker.pick)(&text) //~ E0515
}

fn through_a_boxed_closure() -> usize {
    let pick: Box<dyn Fn(&str) -> &str> = Box::new(|text| &text[1..]);
    let text = String::from("a b");
    let word = pick(&text);
    drop(text); //~ E0505
    word.len()
}

fn through_an_adaptor(pick: fn(&str) -> &str) -> usize {
    let text = String::from("a b");
    let word = Some(text.as_str()).map(pick);
    drop(text); //~ E0505
    word.map_or(0, str::len)
}

fn into_a_named_lifetime<'a>(keep: &mut dyn FnMut(&'a str)) {
    let text = String::from("a b");
    keep(&text); //~ E0597
}

fn each_number(visit: &mut dyn FnMut(&u8)) {
    visit(&1);
}

fn a_visitor_keeps_what_is_lent() {
    let mut kept = Vec::new();
    each_number(&mut |number| kept.push(number)); //~ E0521
}

fn a_visitor_keeps_a_copy<'a>(label: &'a str) -> (Vec<(&'a str, u8)>, Box<dyn Fn(&str) -> &'a str + 'a>) {
    let mut kept = Vec::new();
    each_number(&mut |number| kept.push((label, *number)));
    (kept, Box::new(move |_| label))
}

fn a_static_result_holds_nothing(pick: fn(&str) -> &'static str, other: &dyn Fn(&str) -> &'static str) -> usize {
    let text = String::from("a b");
    let words = [pick(&text), other(&text)];
    drop(text);
    words.concat().len()
}

fn only_the_named_argument_is_held(pick: for<'a> fn(&'a str, &str) -> &'a str) -> usize {
    let (kept, passing) = (String::from("a"), String::from("b"));
    let word = pick(&kept, &passing);
    drop(passing);
    word.len()
}

fn each_call_has_its_own_lifetime(pick: &dyn Fn(&mut String) -> &str) -> usize {
    let mut text = String::new();
    let first = pick(&mut text).len();
    first + pick(&mut text).len()
}

fn a_longer_result_may_be_mixed_with_a_shorter_one() -> usize {
    let pick: fn(&str) -> &str = greeting;
    let fallback = String::from("a");
    None.map(pick).unwrap_or(&fallback).len()
}
