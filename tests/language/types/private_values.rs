//! A value of a private type is refused outside its module, even where the type is not named.

mod bank {
    #[derive(Debug, Default, PartialEq)]
    struct Key;
    trait Sealed {}
    impl Sealed for u8 {}

    pub type Alias = Key;

    #[derive(Debug, Default)]
    pub struct Vault {
        pub key: Key,
        pub coins: u8,
    }

    pub enum Door {
        Locked(Key),
        Open,
    }

    pub fn find() -> Option<Key> {
        None
    }

    pub fn hand_in(_: Option<Key>) {}

    pub fn sealed() -> impl Sealed {
        1
    }

    pub fn hidden() -> impl std::fmt::Debug + PartialEq {
        Key
    }

    pub fn accept(_: impl Sealed) {}
}

struct Ring(Vec<bank::Alias>); //~ error

fn result() {
    let found = bank::find(); //~ error
}

fn argument() {
    bank::hand_in(None); //~ error
}

fn field(vault: &bank::Vault) {
    let _ = &vault.key; //~ error
}

fn pattern(door: bank::Door) -> bool {
    matches!(door, bank::Door::Locked(_)) //~ error
}

fn promise() {
    bank::sealed(); //~ error
}

fn around_it(door: bank::Door) -> bool {
    let bank::Vault { coins, .. } = bank::Vault::default();
    println!("{:?}", bank::hidden());
    bank::accept(coins);
    matches!(door, bank::Door::Locked(..) | bank::Door::Open)
}
