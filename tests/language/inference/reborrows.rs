//! A closure that passes on a shared reference captures what it refers to, and so can outlive the variable.

struct Shelf(Vec<u8>);

impl Shelf {
    fn get(&self, index: usize) -> u8 {
        self.0[index]
    }

    fn all(&self) -> impl Iterator<Item = u8> {
        (0..self.0.len()).map(|index| self.get(index))
    }
}

fn length(text: &str) -> usize {
    text.len()
}

fn as_argument(text: &str) -> impl Fn() -> usize {
    || length(text)
}

fn as_field<'a>(pair: (&'a str, u8)) -> impl Fn() -> usize + 'a {
    || length(pair.0)
}

fn as_declared_value(text: &str) -> impl Fn() -> usize {
    || {
        let same: &str = text;
        same.len()
    }
}

fn as_callee(function: &dyn Fn() -> usize) -> impl Fn() -> usize {
    || function()
}

fn as_generic_callee<F: Fn() -> usize>(function: &F) -> impl Fn() -> usize {
    || function()
}

fn in_a_future(text: &str) -> impl Future<Output = usize> {
    async { length(text) }
}

#[test]
fn the_closures_outlive_their_functions() {
    assert_eq!(Shelf(vec![4, 5]).all().collect::<Vec<_>>(), [4, 5]);
    let (first, second, third) = (as_argument("a"), as_field(("ab", 0)), as_declared_value("abc"));
    let (fourth, fifth) = (as_callee(&|| 4), as_generic_callee(&|| 5));
    assert_eq!([first(), second(), third(), fourth(), fifth()], [1, 2, 3, 4, 5]);
    drop(in_a_future("a"));
}

#[test]
fn only_the_target_is_captured() {
    let mut text = "a";
    let before = || length(text);
    text = "ab";
    assert_eq!((before(), text.len()), (1, 2));
}
