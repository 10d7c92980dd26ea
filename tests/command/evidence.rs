//! An explanation claims only what holds under rustc: no proof, test or reason rests on what Rust leaves open.

use mutarium_report::{Mutant, Survival};

use crate::explain::killing_test;
use crate::{mutant, run};

#[track_caller]
fn explained(source: &str, text: &str) -> Mutant {
    mutant(&run(&format!("use std::collections::*;\n{source}"), "--explain"), text).clone()
}

#[test]
fn a_sort_after_a_hash_set_gets_a_test_that_tries_many_orders() {
    for names in [r#"["alice", "bob"]"#, r#"["bob", "alice"]"#, r#"["x", "y"]"#] {
        let source = format!(
            "fn admins() -> Vec<&'static str> {{
                let mut all = Vec::from_iter(std::collections::HashSet::from({names}));
                all.sort();
                all
            }}"
        );
        assert!(killing_test(&source, "if false").contains("for _ in"), "{names}");
    }
}

#[test]
fn nothing_is_proved_of_code_that_depends_on_what_rust_leaves_open() {
    let proved = |body: &str| {
        let source = format!("fn f(n: u8) -> u64 {{ let m = if n > 7 {{ n }} else {{ 7 }}; {body} }}");
        explained(&source, "n >= 7").proved_equivalent
    };
    assert!(proved("let mut map = HashMap::new(); map.insert(m, 1); map[&m]"));
    for body in [
        "HashSet::from([m, 1]).into_iter().next().unwrap().into()",
        "BinaryHeap::from([m, 1, 2]).into_vec()[1].into()",
        "Vec::<u8>::with_capacity(m.into()).capacity() as u64",
        "f64::from(m).ln() as u64",
    ] {
        assert!(!proved(body), "{body}");
    }
}

#[test]
fn the_two_streams_are_not_the_same() {
    for branches in [
        r#"{ println!("x") } else { eprintln!("x") }"#,
        r#"{ std::io::stdout().write_all(b"x").unwrap() } else { std::io::stderr().write_all(b"x").unwrap() }"#,
    ] {
        let source = format!("use std::io::Write; fn log(n: u8) {{ if n > 7 {branches} }}");
        assert!(!explained(&source, "n >= 7").proved_equivalent, "{branches}");
    }
}

#[test]
fn no_test_pins_an_unspecified_value() {
    for (output, value) in [
        ("usize", "Vec::<u8>::with_capacity(m.into()).capacity()"),
        ("String", r#"format!("{m} {}", std::any::type_name::<HashMap<u8, u8>>())"#),
        ("u64", "{ use std::hash::*; let mut h = DefaultHasher::new(); m.hash(&mut h); h.finish() }"),
        ("Vec<u8>", "HashSet::from([m, 0, 1]).into_iter().collect()"),
        ("Vec<u8>", "BinaryHeap::from([m, 0, 1]).into_vec()"),
        ("String", r#"format!("{:?}", (0..m).map(|x| x))"#),
        (
            "String",
            r#"{ fn show(x: impl std::fmt::Debug) -> String { format!("{x:?}") } show((0..m).rev()) }"#,
        ),
        ("Option<usize>", r#""a b c d e f g".split(' ').take(m.into()).size_hint().1"#),
        ("Vec<(u8, u8)>", "{ let mut v = vec![(0, m), (0, 1)]; v.sort_unstable_by_key(|p| p.0); v }"),
    ] {
        let source = format!("fn f(flag: bool) -> {output} {{ let m = 3 + 2 * u8::from(flag); {value} }}");
        assert_eq!(explained(&source, "3 - 2").killing_test, None, "{value}");
    }
}

#[test]
fn what_does_not_depend_on_an_order_still_gets_a_test() {
    let source = "use std::collections::*;
        fn total(n: u8) -> u32 { HashSet::from([n, 1]).into_iter().map(|x| u32::from(x) * 2).sum() }
        fn least(mut v: Vec<u8>) -> Option<u8> { v.sort_unstable(); v.first().map(|x| x / 2) }
        fn room(v: &Vec<u8>) -> usize { v.capacity() }";
    killing_test(source, "u32::from(x) + 2");
    killing_test(source, "x * 2");
}

#[test]
fn a_mutant_that_is_only_slower_or_deeper_gets_no_test() {
    let slower = "fn is_prime(n: u32) -> bool {
        let (n, mut i) = (u64::from(n), 2);
        while i * i <= n { if n % i == 0 { return false; } i += 1; }
        true
    }";
    assert_eq!(explained(slower, "i + i").killing_test, None);
    let deeper = "fn steps(n: u16) -> u16 { if n > 900 { n } else { count(n) } }
        fn count(n: u16) -> u16 { if n == 0 { 0 } else { count(n - 1) + 1 } }";
    assert_eq!(explained(deeper, "n <= 900").killing_test, None);
}

#[test]
fn a_mutant_that_is_proved_endless_gets_a_test() {
    let source = "fn even_below(mut n: u32) -> u32 { while n % 2 == 1 { n -= 1 } n }";
    // rustc's build of this mutant would never end either, so it is not run.
    assert!(explained(source, "n /= 1").killing_test.unwrap().contains("even_below(1)"));
}

#[test]
fn a_result_that_cannot_be_seen_whole_is_not_said_to_stay_the_same() {
    for source in [
        "fn evens(n: u8) -> impl Iterator<Item = u8> { (0..n).filter(|x| x % 2 == 0) }
         #[test] fn some() { assert!(evens(3).count() > 0); }",
        r#"struct Secret(bool);
         impl std::fmt::Debug for Secret {
             fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { f.write_str("***") }
         }
         fn hide(x: u8) -> Secret { Secret(x % 2 == 0) }
         #[test] fn hides() { hide(3); }"#,
        "fn note(cell: &std::cell::Cell<bool>, x: u8) { cell.set(x % 2 == 0) }
         #[test] fn notes() { note(&Default::default(), 3); }",
    ] {
        assert_eq!(explained(source, "2 != 0").survival, Some(Survival::Unobserved), "{source}");
    }
}

#[test]
fn another_order_is_not_another_result() {
    let source = "fn digits(n: u8) -> HashSet<u8> {
            if n > 7 { return HashSet::<u8>::from_iter(0..10).into_iter().collect(); }
            (0..10).collect()
        }
        #[test] fn ten() { assert_eq!(digits(7).len(), 10); }";
    assert_eq!(explained(source, "n >= 7").survival, Some(Survival::Unobserved));
}
