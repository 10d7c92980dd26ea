//! Edits that could change what is inferred, moved, borrowed or evaluated while compiling.

mod inferred_from_a_use {
    fn count(limit: u64) -> usize {
        let mut seen = Vec::new();
        let big = 5_000_000_000;
        let mut step = 1;
        if big > limit {
            seen.push(1u8);
        }
        step += 2u8;
        step = step.pow(2);
        seen.len() + size_of_val(&big) + step as usize
    }
    #[test]
    fn check() {
        assert_eq!(count(1), 18);
    }
}

mod inferred_from_the_result {
    fn parse(text: &str) -> Option<u8> {
        let number = text.parse().ok()?;
        Some(number)
    }
    fn gather(text: &str) -> Vec<char> {
        let all = text.chars().collect();
        all
    }
    #[test]
    fn check() {
        assert_eq!((parse("7"), gather("a")), (Some(7), vec!['a']));
    }
}

mod moves_and_borrows {
    struct Guard<'a>(&'a mut u8);
    impl Drop for Guard<'_> {
        fn drop(&mut self) {
            *self.0 += 1;
        }
    }
    fn guarded(mut text: String) -> usize {
        let mut count = 0;
        let guard = Guard(&mut count);
        drop(guard);
        let late;
        late = count;
        loop {
            drop(text);
            break;
        }
        text = String::from("ab");
        text.len() + late as usize
    }
    #[test]
    fn check() {
        assert_eq!(guarded(String::new()), 3);
    }
}

mod reborrowed_cursor {
    struct Node(Option<Box<Node>>);
    fn append(mut node: &mut Node) {
        while let Some(ref mut next) = node.0 {
            node = next;
        }
        node.0 = Some(Box::new(Node(None)));
    }
    #[test]
    fn check() {
        let mut list = Node(None);
        append(&mut list);
        assert!(list.0.is_some());
    }
}

mod value_becomes_place {
    fn flip(mut a: i32, mut flag: bool) -> i32 {
        let kept = &-a;
        a += 10;
        match !flag {
            ref mut copy => *copy = true,
        }
        let later = {
            let copy = a;
            move || -copy
        };
        flag ^= a < 0;
        kept + a + flag as i32 + later()
    }
    #[test]
    fn check() {
        assert!(flip(0, false) == 0);
    }
}

mod promoted {
    const TWO: i32 = 2;
    fn forever() -> &'static i32 {
        &(6 * (TWO - 1) + 8 / 1)
    }
    fn table() -> &'static [(i32, bool)] {
        &[(-1, !true), (4 % 3, 1 < 2)]
    }
    #[test]
    fn check() {
        assert_eq!((*forever(), table()), (14, &[(-1, false), (1, true)][..]));
    }
}

mod constants {
    const LENGTH: usize = 1 + 2;
    const LIMIT: u8 = 200 + 50;
    const SPARE: u8 = half(LIMIT) - 125;
    const MATCHED: u8 = 3 + 4;
    static TABLE: [u8; LENGTH] = [SPARE; LENGTH];
    const fn half(a: u8) -> u8 {
        a / 2
    }
    const fn less(a: u8) -> u8 {
        a - 1
    }
    struct Wide<const N: u8>;
    impl<const N: u8> Wide<N> {
        const LESS: u8 = N - 100;
    }
    fn read(a: u8) -> u8 {
        let inline = const { 1u8 - 1 } + const { less(1) };
        match a {
            MATCHED => TABLE[0] + inline + Wide::<200>::LESS,
            _ => LIMIT,
        }
    }
    #[test]
    fn check() {
        assert_eq!(read(7), 100);
    }
}

mod constant_functions {
    const fn keep(text: String, into: &mut Vec<String>, n: u8) -> Option<String> {
        let _ = into;
        if n > 1 && n < 9 { Some(text) } else { Some(text) }
    }
    const fn empty(n: u8) -> (Vec<u8>, &'static [u8], u8) {
        (Vec::new(), &[1], n)
    }
    const MADE: u8 = {
        let made = empty(2);
        let n = made.2;
        std::mem::forget(made);
        n
    };
    #[test]
    fn check() {
        assert!(keep(String::new(), &mut vec![], MADE).is_some());
    }
}

mod overloads {
    use std::ops::{Add, Mul, Neg, Not, Sub};
    #[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
    struct Metres(f64);
    impl Add for Metres {
        type Output = Metres;
        fn add(self, other: Metres) -> Metres {
            Metres(self.0 + other.0)
        }
    }
    impl Sub for Metres {
        type Output = Metres;
        fn sub(self, other: Metres) -> Metres {
            self + -other
        }
    }
    impl Mul for Metres {
        type Output = f64;
        fn mul(self, other: Metres) -> f64 {
            self.0 * other.0
        }
    }
    impl Neg for Metres {
        type Output = Metres;
        fn neg(self) -> Metres {
            Metres(-self.0)
        }
    }
    impl Not for Metres {
        type Output = bool;
        fn not(self) -> bool {
            self == Metres(0.0)
        }
    }
    fn sum<T: Add<Output = T> + PartialEq + Copy>(a: T, b: T) -> bool {
        a + b == b
    }
    #[test]
    fn check() {
        assert_eq!(Metres(3.0) - Metres(1.0), Metres(2.0));
        assert!(sum(Metres(0.0), Metres(1.0)) && !Metres(0.0) && Metres(2.0) * Metres(2.0) == 4.0);
    }
}

mod references_and_wide_numbers {
    fn mix(a: &i128, b: &i128, flag: &bool, x: f32) -> bool {
        let mut wide = -a + *b * 3;
        wide <<= 70u8;
        wide -= b;
        !flag && a < b && wide > 0 && x % 2.0 == 1.0
    }
    #[test]
    fn check() {
        assert!(mix(&1, &2, &false, 5.0));
    }
}

mod let_chains {
    fn pick(a: Option<u8>, b: u8) -> impl Iterator<Item = u8> {
        if b > 0
            && b < 9
            && let Some(n) = a
            && n > b
        {
            return (b..n).rev();
        }
        (0..0).rev()
    }
    #[test]
    fn check() {
        assert_eq!(pick(Some(3), 1).collect::<Vec<_>>(), [2, 1]);
    }
}

mod ranges {
    fn ranged(text: &str, n: usize, top: u8) -> (bool, usize, usize) {
        let mut total = text[..n].len() + text[n..=n].len();
        for _ in 250..top {
            total += 1;
        }
        for i in 0..=n - 1 {
            total += i;
        }
        (('a'..='c').contains(&'c'), total, (0..n).enumerate().rev().count() + (0..n).len())
    }
    fn zipped(n: u32) -> usize {
        (0..n).zip(0..n).rev().count() + (0..2).flat_map(|_| 0..n).count()
    }
    #[test]
    fn check() {
        assert_eq!((ranged("abc", 1, 255), zipped(2)), ((true, 7, 2), 6));
    }
}

mod ranges_to_the_top {
    fn counted(top: u32) -> usize {
        (top - 2..top).count()
    }
    fn looped(top: i64) -> i64 {
        let mut last = 0;
        for (_, value) in (top - 2..top).enumerate() {
            last = value;
        }
        last
    }
    fn chained(top: u8) -> (Option<u8>, bool) {
        ((250..top).rev().map(|value| value / 5).max(), (250..top).any(|value| value == 255))
    }
    fn nested(top: char) -> Vec<std::ops::Range<char>> {
        ('a'..top).map(|letter| letter..top).collect()
    }
    #[test]
    fn check() {
        assert_eq!((counted(u32::MAX), looped(i64::MAX)), (2, i64::MAX - 1));
        assert_eq!((chained(255), nested('b')), ((Some(50), false), vec!['a'..'b']));
    }
}

mod jumps {
    fn search(items: &[u8]) -> u8 {
        let mut index = 0;
        let found = loop {
            index += 1;
            if items[index] == 0 {
                continue;
            }
            break items[index];
        };
        'block: {
            for &item in items {
                if item == 0 {
                    continue;
                }
                if item == found {
                    break 'block;
                }
            }
            return 0;
        }
        found
    }
    #[test]
    fn check() {
        assert_eq!(search(&[1, 0, 5]), 5);
    }
}

mod unsized_and_dynamic {
    fn boxed(a: u8) -> Box<dyn Fn(u8) -> u8> {
        Box::new(move |b| a + b)
    }
    fn tail(items: &mut [u8]) -> &mut [u8] {
        &mut items[1..]
    }
    fn name(text: &String) -> &str {
        text
    }
    #[test]
    fn check() {
        assert_eq!((boxed(2)(3), tail(&mut [1, 2]).len(), name(&"a".into())), (5, 1, "a"));
    }
}

mod enums_and_arms {
    #[derive(Debug, PartialEq)]
    enum Light {
        Red,
        Amber,
        Green,
    }
    impl Light {
        fn next(&self, log: &mut Vec<u8>) -> Self {
            match self {
                Light::Red => log.push(1),
                Light::Amber => log[0] += 1,
                Light::Green => (),
            }
            if log.iter().any(|&entry| entry > 1) || *self == Light::Green { Self::Red } else { Light::Amber }
        }
    }
    #[test]
    fn check() {
        let mut log = Vec::new();
        assert_eq!(Light::Red.next(&mut log).next(&mut log), Light::Red);
    }
}

mod equivalents {
    fn same(a: u8, b: &i8, x: f64) -> (bool, i8, f64) {
        (0 < a && a * 1 != 0, (b + 0) << 0 | -0, x * 1.0 + 0.0)
    }
    #[test]
    fn check() {
        assert!(same(1, &3, -0.0).2.is_sign_positive());
        assert_eq!([same(0, &-3, 2.0), same(2, &3, 2.0)], [(false, -3, 2.0), (true, 3, 2.0)]);
    }
}
