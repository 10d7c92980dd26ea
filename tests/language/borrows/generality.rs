//! Functions and closures that take a borrow of one lifetime, where a bound asks for any.

fn call(measure: impl Fn(&str) -> usize) {}
fn call_object(measure: &dyn Fn(&str) -> usize) {}
fn call_with<'a>(measure: impl Fn(&'a str) -> usize) {}

fn generic<T>(_: T) -> usize {
    1
}

fn only_static(_: &'static str) -> usize {
    1
}

fn functions() {
    call(generic); //~ error
    call(only_static); //~ error
    call(str::len);
    call_with(generic);
}

fn behind_a_reference() {
    let one = |_| 1;
    call(&one); //~ error
}

fn as_object() {
    let one = |_| 1;
    call_object(&one); //~ error
}

fn as_pointer() {
    let one = |_| 1;
    let pointer: fn(&str) -> usize = one; //~ E0308
}

fn returned() -> impl Fn(&str) -> usize {
    let one = |_| 1;
    one //~ error
}

fn to_the_library(numbers: &mut Vec<u8>) {
    let all = |_| true;
    numbers.retain(all); //~ error
}

fn before_a_method() -> usize {
    let all = |_| true;
    let taken = (0..3).take_while(all);
    taken.count() //~ E0599
}

fn typed_or_expected(numbers: &mut [u8]) -> Box<dyn Fn(&str) -> usize> {
    let (typed, partly, untyped) = (|text: &str| text.len(), |_: &_| 1, |_| 1);
    call(typed);
    call(partly);
    call(|_| 1);
    call_with(untyped);
    call_object(&|_| 1);
    let is_one = |number| number == &1;
    numbers.iter().any(is_one);
    numbers.sort_by(Ord::cmp);
    [Some(1)].into_iter().filter(Option::is_some).count();
    let pointers: [fn(&str); 2] = [|_| (), |_| ()];
    Box::new(|_| 1)
}
