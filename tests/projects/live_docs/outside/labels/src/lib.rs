use proc_macro::TokenStream;

#[proc_macro_derive(Label)]
pub fn label(item: TokenStream) -> TokenStream {
    let name = item.into_iter().nth(1).unwrap();
    format!("impl {name} {{ fn label() -> &'static str {{ \"{name}\" }} }}").parse().unwrap()
}
