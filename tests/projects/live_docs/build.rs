fn main() {
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    std::fs::write(folder.join("seats.rs"), "pub const SEATS: u32 = 40;").unwrap();
}
