mod shared {
    #![macro_use]

    macro_rules! then_count {
        ($count:ident, $body:expr, $block:block) => {{
            $body
            $count += 1;
            $block
            *&mut $count += 1;
            $block
            $body
            Some($count)
        }};
    }
}

macro_rules! operand {
    ($value:expr) => {
        $value as u8 * $value
    };
}

macro_rules! function {
    ($name:ident, $body:block) => {
        fn $name() -> u8 $body
        fn after() {}
    };
}

function!(three, { 3 });

macro_rules! justified {
    (#[doc = r" SAFETY:"] $value:expr) => {
        $value
    };
}

#[test]
fn a_fragment_that_is_a_block_ends_its_statement() {
    let mut count = 0;
    assert_eq!(then_count!(count, if count == 0 { count += 10 }, { count *= 2 }), Some(46));
    assert_eq!(operand!({ three() }), 9);
}

#[test]
fn a_doc_comment_is_a_raw_string() {
    let value = justified! {
        /// SAFETY:
        4
    };
    assert_eq!(value, 4);
}

macro_rules! only_the_first {
    ($first:expr) => {{
        #[cfg(all())]
        $first
        #[cfg(any())]
        0
    }};
}

#[test]
fn a_block_from_a_fragment_needs_no_semicolon_before_an_attribute() {
    assert_eq!(only_the_first!({ 1 }) + only_the_first!(if true { 2 } else { 3 }), 3);
}

#[test]
fn only_an_expression_like_a_block_ends_its_statement() {
    macro_rules! apply {
        ($value:ident, $action:expr) => {
            let mut $value = 1;
            $action(&mut $value);
        };
    }
    apply!(doubled, |number: &mut i32| { *number *= 2; });
    assert_eq!(doubled, 2);

    macro_rules! less_one {
        ($value:expr) => {{ let _first = 0; $value - 1 }};
    }
    assert_eq!(less_one!(2 * { 3 }), 5);
}
