//! Builds the static site. Every file under `assets/` has its content's hash in its name, so that a
//! cached file can never meet one of another release.

use std::path::Path;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::content;
use crate::setup::{self, WasmToolchain};

pub const FOLDER: &str = "dist";
pub const PROFILE: &str = "web";
const QUICK_PROFILE: &str = "web-quick";

/// What the TypeScript imports as `@generated`.
const GENERATED: &str = "target/web/generated";

const REPORT_VIEWER: &str = "node_modules/mutation-testing-elements/dist/mutation-test-elements.js";

pub struct WasmCrate {
    pub package: &'static str,
    name: &'static str,
}

pub const PAGE: WasmCrate = WasmCrate { package: "mutarium-playground", name: "page" };
pub const ENGINE: WasmCrate = WasmCrate { package: "mutarium-worker", name: "engine" };

pub fn build(shell: &Shell, quick: bool) -> Result<()> {
    let toolchain = WasmToolchain::install(shell)?;
    if !quick {
        compile(shell, &toolchain, PROFILE, &[ENGINE, PAGE])?;
    } else {
        if !shell.path_exists(format!("{GENERATED}/{}.js", ENGINE.name)) {
            compile(shell, &toolchain, PROFILE, &[ENGINE])?;
        }
        compile(shell, &toolchain, QUICK_PROFILE, &[PAGE])?;
    }
    shell.write_file(format!("{GENERATED}/content.txt"), content::json(shell)?)?;
    bundle(shell)?;
    eprintln!("The site is in {FOLDER}/.");
    Ok(())
}

/// Builds the crates, each to a wasm file and the JavaScript that binds it.
fn compile(shell: &Shell, toolchain: &WasmToolchain, profile: &str, crates: &[WasmCrate]) -> Result<()> {
    let packages = crates.iter().flat_map(|wasm| ["--package", wasm.package]);
    toolchain.cargo(shell, "build", profile)?.args(packages).run()?;
    let root = shell.current_dir();
    for wasm in crates {
        let built = WasmToolchain::output(profile, &format!("{}.wasm", wasm.package.replace('-', "_")));
        Bindgen::new()
            .input_path(root.join(built))
            .out_name(wasm.name)
            .web(true)?
            .omit_default_module_path(true)
            .demangle(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(root.join(GENERATED))?;
    }
    Ok(())
}

fn bundle(shell: &Shell) -> Result<()> {
    shell.remove_path(FOLDER)?;
    let assets = &format!("{FOLDER}/assets");
    let npx = setup::npx()?;
    let esbuild = |entries: &[&str]| {
        cmd!(shell, "{npx} esbuild {entries...} --bundle --minify --target=es2022 --log-level=warning")
            .args(["--loader:.wasm=file", "--loader:.svg=file", "--loader:.asset.js=file"])
            .arg("--alias:@glue=./www/src/glue.ts")
            // wasm-bindgen lists a module once for each function that is imported from it.
            .arg("--log-override:duplicate-object-key=silent")
            .arg(format!("--alias:@generated=./{GENERATED}"))
            .quiet()
    };

    // These two scripts are loaded by address, so to the bundles below they are files like the wasm.
    shell.copy_file(REPORT_VIEWER, format!("{GENERATED}/viewer.asset.js"))?;
    let worker = format!("--outfile={GENERATED}/worker.asset.js");
    esbuild(&["www/src/workers/engine.ts"])
        .args(["--format=iife", "--define:import.meta.url=location.href", &worker])
        .run()?;
    let hashed = ["--entry-names=[name]-[hash]", "--asset-names=[name]-[hash]"];
    esbuild(&["www/src/main.ts", "www/styles/site.css"])
        .args(["--format=esm", &format!("--outdir={assets}")])
        .args(hashed)
        .run()?;
    esbuild(&["www/src/mutarium.ts"])
        .args(["--format=esm", &format!("--outdir={FOLDER}"), "--asset-names=assets/[name]-[hash]"])
        .run()?;
    cmd!(shell, "{npx} tsc --noEmit false --declaration --emitDeclarationOnly --rootDir www/src")
        .args(["--outDir", GENERATED])
        .quiet()
        .run()?;
    for declarations in ["mutarium.d.ts", "report.d.ts"] {
        shell.copy_file(format!("{GENERATED}/{declarations}"), FOLDER)?;
    }

    let files = shell.read_dir(assets)?;
    let names: Vec<String> = files.iter().filter_map(|file| address_of(file)).collect();
    let mut page = shell.read_file("www/index.html")?;
    for stem in ["main", "site", "icon"] {
        let prefix = format!("assets/{stem}-");
        let name = names.iter().find(|name| name.starts_with(&prefix));
        page = page.replace(&format!("{{{stem}}}"), name.with_context(|| format!("no {prefix}* was built"))?);
    }
    shell.write_file(format!("{FOLDER}/index.html"), page)?;

    esbuild(&["www/src/workers/offline.ts"])
        .arg(format!("--define:ASSETS={}", serde_json::to_string(&names)?))
        .arg(format!("--outfile={FOLDER}/offline.js"))
        .run()?;
    Ok(())
}

fn address_of(asset: &Path) -> Option<String> {
    Some(format!("assets/{}", asset.file_name()?.to_str()?))
}
