use std::collections::HashMap;
use std::fmt::{self, Debug, Display};
use std::ops::{Add, Deref, DerefMut, Mul, Neg, Not};
use std::rc::Rc;

trait Animal {
    const LEGS: u32;
    type Food: Debug + Default;
    fn name(&self) -> String;
    fn eats(&self) -> Self::Food {
        Default::default()
    }
}

struct Hen;

impl Animal for Hen {
    const LEGS: u32 = 2;
    type Food = (u8, bool);
    fn name(&self) -> String {
        "hen".into()
    }
}

fn menu<A: Animal>(animal: &A) -> String {
    format!("{} on {} legs eats {:?}", animal.name(), A::LEGS, animal.eats())
}

#[test]
fn associated_items_through_a_bound() {
    assert_eq!(menu(&Hen), "hen on 2 legs eats (0, false)");
    assert_eq!(<Hen as Animal>::LEGS, Hen::LEGS);
}

trait Named {
    fn name(&self) -> &'static str;
}
trait Greeter: Named {
    fn greet(&self) -> String {
        format!("hello, {}", self.name())
    }
}
impl Named for u8 {
    fn name(&self) -> &'static str {
        "byte"
    }
}
impl<T: Named + ?Sized> Greeter for T {}

#[test]
fn blanket_impls_and_upcasting() {
    let greeter: Box<dyn Greeter> = Box::new(1u8);
    assert_eq!(greeter.greet(), "hello, byte");
    let named: Box<dyn Named> = greeter;
    assert_eq!(Named::name(&*named), "byte");
}

trait Shelf {
    type Item<'a>
    where
        Self: 'a;
    fn first<'a>(&'a self) -> Self::Item<'a>;
    fn labels(&self) -> impl Iterator<Item = impl Display>;
    fn count(&self) -> impl Debug {
        self.labels().count()
    }
}

impl Shelf for Vec<String> {
    type Item<'a> = &'a str;
    fn first<'a>(&'a self) -> &'a str {
        &self[0]
    }
    fn labels(&self) -> impl Iterator<Item = impl Display> {
        self.iter().map(|label| label.len())
    }
}

fn joined(shelf: &impl Shelf) -> String {
    shelf.labels().map(|label| label.to_string()).collect()
}

#[test]
fn generic_associated_types_and_impl_trait_in_traits() {
    let shelf = vec!["tea".to_string(), "rice".to_string()];
    assert_eq!(Shelf::first(&shelf), "tea");
    assert_eq!(joined(&shelf), "34");
    assert_eq!(format!("{:?}", Shelf::count(&shelf)), "2");
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Metres(f64);

impl Add for Metres {
    type Output = Metres;
    fn add(self, other: Metres) -> Metres {
        Metres(self.0 + other.0)
    }
}
impl Mul<Metres> for f64 {
    type Output = Metres;
    fn mul(self, other: Metres) -> Metres {
        Metres(self * other.0)
    }
}
impl Neg for &Metres {
    type Output = f64;
    fn neg(self) -> f64 {
        -self.0
    }
}
impl Not for Metres {
    type Output = bool;
    fn not(self) -> bool {
        self.0 == 0.0
    }
}

#[test]
fn overloaded_operators() {
    assert_eq!(2.0 * Metres(1.5) + Metres(1.0), Metres(4.0));
    assert_eq!((-&Metres(2.0), !Metres(0.0)), (-2.0, true));
    let (a, b) = (&3, &4);
    assert_eq!((a + b, a * 2, 10 - b, a < b), (7, 6, 6, true));
}

struct Counting<T>(T, std::cell::Cell<u8>, u8);

impl<T> Deref for Counting<T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.1.set(self.1.get() + 1);
        &self.0
    }
}
impl<T> DerefMut for Counting<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.2 += 1;
        &mut self.0
    }
}

#[test]
fn the_use_of_a_place_picks_deref_or_deref_mut() {
    let mut counted = Counting(vec![vec![1], vec![2]], Default::default(), 0);
    counted[0].push(5);
    counted[1][0] += 1;
    let [ref mut only] = counted[1][..] else { panic!() };
    *only += 1;
    assert_eq!(counted.len(), 2);
    assert_eq!((counted.1.get(), counted.2), (1, 3));
    assert_eq!(counted.0, [vec![1, 5], vec![4]]);
}

fn double(n: i32) -> i32 {
    n * 2
}

#[test]
fn branches_find_a_common_type() {
    let steps = [double, i32::abs, |n| n + 1];
    assert_eq!(steps.iter().fold(-4, |n, step| step(n)), 9);
    let (owned, mut other) = (String::from("a"), 1);
    let text = if other == 1 { &owned } else { "b" };
    let number = match text {
        "a" => &mut other,
        _ => &7,
    };
    assert_eq!((text, *number), ("a", 1));
}

#[test]
fn expected_types_reach_inside() {
    let shown: Vec<Rc<dyn Display>> = vec![Rc::new(1), Rc::new("two")];
    let optional: Option<Box<dyn Fn(&str) -> usize>> = Some(Box::new(|text| text.len()));
    let pair: (&[u8], &str) = (&[1, 2], &String::from("x"));
    assert_eq!(
        format!("{}{}{}{:?}", shown[0], shown[1], optional.unwrap()("four"), pair),
        "1two4([1, 2], \"x\")"
    );
}

fn countdown(n: u32) -> Box<dyn Iterator<Item = u32>> {
    if n == 0 { Box::new(std::iter::empty()) } else { Box::new(std::iter::once(n).chain(countdown(n - 1))) }
}

fn compose<A, B, C>(first: impl Fn(A) -> B, second: impl Fn(B) -> C) -> impl Fn(A) -> C {
    move |value| second(first(value))
}

#[test]
fn closures_learn_their_types_late() {
    let mut groups = HashMap::new();
    countdown(4).for_each(|n| groups.entry(n % 2).or_insert_with(Vec::new).push(n));
    assert_eq!(groups[&0], [4, 2]);
    assert_eq!(compose(double, |n| n.to_string())(21), "42");
}

struct Grid<const W: usize, const UP: bool = true>([i8; W]);

impl<const W: usize, const UP: bool> Display for Grid<W, UP> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{W} {UP} {}", self.0.len())
    }
}

const fn squared(n: usize) -> usize {
    n * n
}

#[test]
fn constants_in_types() {
    let grid: Grid<{ squared(2) + 1 }> = Grid([0; 5]);
    assert_eq!(grid.to_string(), "5 true 5");
    assert_eq!(Grid::<_, false>([1, 2]).to_string(), "2 false 2");
}

mod without_imports {
    pub struct Celsius(pub f32);

    impl std::fmt::Display for Celsius {
        fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            self.0.fmt(formatter)
        }
    }
}

#[test]
fn a_trait_is_in_scope_inside_its_impl() {
    assert_eq!(format!("{:.1}", without_imports::Celsius(21.04)), "21.0");
}

trait Twins {
    type Same;
    #[allow(non_snake_case)]
    fn Same() -> Self::Same;
}

impl Twins for () {
    type Same = u8;
    fn Same() -> u8 {
        2
    }
}

#[test]
fn a_type_and_a_function_may_share_a_name() {
    assert_eq!(<()>::Same(), 2);
}

#[test]
fn a_long_chain_over_an_untyped_number() {
    let odd = (0..9).filter(|n| n % 2 == 1).filter(|_| true).filter(|_| true).filter(|_| true).filter(|_| true);
    let odd = odd.filter(|_| true).filter(|_| true).filter(|_| true).filter(|_| true).filter(|_| true);
    let odd = odd.filter(|_| true).filter(|_| true).filter(|_| true).filter(|_| true).filter(|_| true);
    let odd = odd.filter(|_| true).filter(|_| true).filter(|_| true).filter(|_| true).filter(|_| true);
    assert_eq!(odd.count(), 4);
}

#[test]
fn type_names_give_the_defining_crate() {
    assert_eq!(std::any::type_name::<Option<String>>(), "core::option::Option<alloc::string::String>");
}
