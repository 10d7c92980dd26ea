//! Builds the site's two wasm files, and the JavaScript that binds each.
//!
//! What counts is their size after compression, which falls when code repeats itself. Inlining and most of
//! wasm-opt make a file shorter and more varied, and gain nothing.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::setup::{self, WasmToolchain};
use crate::{parts, split};

pub const PROFILE: &str = "web";
const QUICK_PROFILE: &str = "web-quick";

/// What the TypeScript imports as `@generated`.
pub const GENERATED: &str = "target/web/generated";

const WASM_OPT_PASSES: [&str; 8] = [
    // Leptos brings the streams of its server functions, which nothing calls.
    "--remove-exports=*intounderlying*",
    "--duplicate-function-elimination",
    "--dae",
    "--remove-unused-module-elements",
    // The copies of a generic function come to lie side by side.
    "--reorder-functions-by-name",
    "--reorder-locals",
    "--strip-debug",
    "--strip-producers",
];

/// The parts that are code, each with the Rust modules that a first snippet does not need.
pub const LATE_CODE: [(&str, &[&str]); 5] = [
    ("code_editor", &["mutarium_assist", "prettyplease"]),
    ("code_wat", &["mutarium_wat", "wast", "wasmparser::validator"]),
    ("code_manifest", &["mutarium_lab::manifest", "semver", "toml", "toml_datetime", "toml_parser"]),
    (
        "code_second",
        &[
            "core::fmt::float",
            "core::num::imp::dec2flt",
            "core::slice::sort::stable::quicksort",
            "mutarium_borrow::conflicts",
            "mutarium_borrow::names",
            "mutarium_compiler::probes",
            "mutarium_front::lower::assign",
            "mutarium_front::macros::outside",
            "mutarium_front::macros::procedural::annotated",
            "mutarium_front::macros::procedural::written",
            "mutarium_front::resolve::explain",
            "mutarium_front::tokens::unbalanced",
            "mutarium_ir::show::Show",
            "mutarium_lab::package",
            "mutarium_lower::evaluate",
            "mutarium_sandbox::machine::tree",
            "mutarium_types::debug_text",
            "mutarium_types::infer::errors",
            "mutarium_types::infer::offers",
            "mutarium_sandbox::Sandbox::run_threaded",
            "mutarium_sandbox::machine::Machine::reply",
            "pulldown_cmark",
            "unicase",
            "wasmparser::readers::core::operators::Operator as core::fmt::Debug>",
        ],
    ),
    (
        "code",
        &[
            "mutarium_endless",
            "mutarium_front::macros::procedural::configure",
            "mutarium_front::macros::procedural::receive",
            "mutarium_front::macros::procedural::send",
            "mutarium_lab::explain",
            "mutarium_lower::state_machine",
            "mutarium_sandbox::stackless",
            "mutarium_search",
        ],
    ),
];

pub struct WasmCrate {
    pub package: &'static str,
    pub name: &'static str,
}

pub const PAGE: WasmCrate = WasmCrate { package: "mutarium-playground", name: "page" };
pub const ENGINE: WasmCrate = WasmCrate { package: "mutarium-worker", name: "engine" };

/// A quick build leaves the page unoptimised, and keeps the engine of the last build.
pub fn build(shell: &Shell, is_quick: bool) -> Result<()> {
    let toolchain = WasmToolchain::install(shell)?;
    if !is_quick || !shell.path_exists(ENGINE.file()) {
        ENGINE.build_small(shell, &toolchain)?;
    }
    if is_quick { PAGE.build(shell, &toolchain, QUICK_PROFILE) } else { PAGE.build_small(shell, &toolchain) }
}

fn shrink(shell: &Shell, file: &Path) -> Result<()> {
    let npx = setup::npx(shell)?;
    Ok(cmd!(shell, "{npx} wasm-opt {file} {WASM_OPT_PASSES...} --output {file}").quiet().run()?)
}

impl WasmCrate {
    pub fn file(&self) -> PathBuf {
        Path::new(GENERATED).join(format!("{}_bg.wasm", self.name))
    }

    fn build_small(&self, shell: &Shell, toolchain: &WasmToolchain) -> Result<()> {
        self.build(shell, toolchain, PROFILE)?;
        if self.name == ENGINE.name {
            for (number, (name, listed)) in (0..).zip(LATE_CODE) {
                let [early, late] = split::split(&shell.read_binary_file(self.file())?, number, listed)?;
                shell.write_file(self.file(), early)?;
                shell.write_file(parts::file(name), late)?;
                shrink(shell, &parts::file(name))?;
            }
            shell.write_file(
                format!("{GENERATED}/code-parts.txt"),
                LATE_CODE.map(|(name, _)| name).join(" "),
            )?;
        }
        shrink(shell, &self.file())
    }

    fn build(&self, shell: &Shell, toolchain: &WasmToolchain, profile: &str) -> Result<()> {
        let messages = toolchain
            .cargo(shell, "build", profile)?
            .args(["--package", self.package, "--message-format", "json-render-diagnostics"])
            .read()?;
        let is_engine = self.name == ENGINE.name;
        if is_engine {
            parts::collect(shell, &messages)?;
        }
        let built = WasmToolchain::output(profile, &format!("{}.wasm", self.package.replace('-', "_")));
        let root = shell.current_dir();
        Bindgen::new()
            .input_path(root.join(built))
            .out_name(self.name)
            .web(true)?
            .omit_default_module_path(true)
            // The worker starts the engine anew when a call needs a part that has yet to be fetched.
            .reset_state_function(is_engine)
            .demangle(false)
            .generate(root.join(GENERATED))
    }
}
