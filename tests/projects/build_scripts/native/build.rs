use std::env;
use std::process::Command;

fn main() {
    let version = Command::new(env::var("RUSTC").unwrap()).arg("--version").output().unwrap();
    assert!(version.stdout.starts_with(b"rustc 1."));
    println!("cargo::rustc-check-cfg=cfg(eight)");
    if env::var("CARGO_FEATURE_WIDE").is_ok() {
        println!("cargo::rustc-cfg=eight");
        println!("cargo::metadata=lanes=8");
    }
}
