// A failed import is reported once, and not again where its name is used.

use std::collections::Hashmap; //~ E0432

use nowhere::*; //~ E0432

fn user() -> Hashmap {
    from_the_glob(Hashmap::new())
}
