use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rustc-check-cfg=cfg(fast, level, values(none(), \"high\"))");
    println!("cargo::rustc-cfg=fast");
    println!("cargo::rustc-cfg=level=\"high\"");
    println!("cargo::rustc-env=LANES={}", env::var("DEP_NATIVE_LANES").unwrap());
    let code = format!("pub fn square(n: usize) -> u32 {{ {:?}[n] + 0 }}", tables::squares(4));
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("squares.rs"), code).unwrap();
}
