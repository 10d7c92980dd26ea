// Misspelt macros, derives and attributes.

#[derive(Debgu)] //~ error
struct Misspelt;

#[tset] //~ error
fn calls() {
    printn!("a"); //~ error
}
