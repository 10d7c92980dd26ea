//! Builds the static site.

use std::path::Path;

use anyhow::{Context, Result};
use mutarium_lessons::Course;
use mutarium_publish::Site;
use xshell::{Shell, cmd};

use crate::wasm::{self, ENGINE, GENERATED, PAGE};
use crate::{gallery, parts, setup, shelf};

pub const FOLDER: &str = "dist";
pub const LESSONS: &str = "lessons";

const CHUNKS: &str = "target/web/chunks";
const REPORT_VIEWER: &str = "node_modules/mutation-testing-elements/dist/mutation-test-elements.js";

type Assets = Vec<(String, String)>;

/// `command` prepares the shelf.
pub fn build(shell: &Shell, quick: bool, command: &Path) -> Result<Site> {
    wasm::build(shell, quick)?;
    let site = assemble(shell, command)?;
    shell.remove_path(FOLDER)?;
    site.export(&shell.current_dir().join(FOLDER))?;
    eprintln!("The site is in {FOLDER}/.");
    Ok(site)
}

fn assemble(shell: &Shell, command: &Path) -> Result<Site> {
    let (mut site, npx) = (Site::default(), setup::npx(shell)?);
    // The addresses that the sources know as `ASSET.engine` and the like. Each file names only earlier ones.
    let mut assets = Assets::new();
    let icon = site.add_asset("icon.svg", shell.read_binary_file("www/icon.svg")?);
    // Many a course of somebody's own is in a folder of the same name as ours.
    let course =
        Course { name: "mutarium".into(), ..mutarium_lessons::load(&shell.current_dir().join(LESSONS))? };
    assets.push(("course".into(), site.add_course(&course)?));
    assets.push(("viewer".into(), site.add_asset("viewer.js", shell.read_binary_file(REPORT_VIEWER)?)));
    for wasm in [ENGINE, PAGE] {
        let bytes = shell.read_binary_file(wasm.file())?;
        assets.push((wasm.name.into(), site.add_asset(&format!("{}.wasm", wasm.name), bytes)));
    }

    assets.push(("shelf".into(), site.add_shelf(shelf::files(shell, command)?)?));
    let parts = add_parts(shell, &mut site, &mut assets)?;

    let bundle = |entry: &str, options: &[String]| {
        cmd!(
            shell,
            "{npx} esbuild www/{entry} --bundle --minify --target=es2022 --log-level=warning {options...}"
        )
        .args([
            &format!("--alias:@generated=./{GENERATED}"),
            "--alias:@glue=./www/src/glue.ts",
            "--alias:@supply=./www/src/workers/supply.ts",
            "--external:*.svg",
        ])
        // wasm-bindgen lists a module once for each function that is imported from it.
        .arg("--log-override:duplicate-object-key=silent")
        .read()
    };
    let module = |entry: &str, folder: &str, assets: &Assets| {
        // The loader's comments tell a user's bundler which import to leave alone.
        let keeps_comments = (entry == "src/embed.ts").then(|| "--minify-whitespace=false".into());
        bundle(entry, &[module_options(folder, assets), Vec::from_iter(keeps_comments)].concat())
            .map(Vec::from)
    };
    let examples = gallery::examples(shell)?;
    shell.write_file(
        format!("{GENERATED}/first-snippet.txt"),
        examples[0]["source"].as_str().unwrap_or_default(),
    )?;
    shell.write_file(format!("{GENERATED}/gallery.js"), format!("export default {examples};"))?;
    shell.write_file(format!("{GENERATED}/embed-styles.txt"), bundle("styles/embed.css", &[])?)?;
    shell.write_file(format!("{GENERATED}/source-styles.txt"), bundle("styles/source-view.css", &[])?)?;
    let worker = bundle("src/workers/engine.ts", &["--define:import.meta.url=location.href".into()])?;
    assets.push(("worker".into(), site.add_asset("worker.js", worker.into())));
    shell.remove_path(CHUNKS)?;
    let splitting =
        ["--splitting".into(), format!("--outdir={CHUNKS}"), "--chunk-names=[name]-[hash]".into()];
    bundle("src/main.ts", &[module_options("./", &assets), splitting.into()].concat())?;
    let (main, preloads) = add_chunks(shell, &mut site)?;
    let styles = bundle("styles/site.css", &[])?.replace("../icon.svg", &format!("./{icon}"));
    let styles = site.add_asset("site.css", styles.into());

    let watch = site.add_asset("watch.js", bundle("src/watch.ts", &[])?.into());

    let mut page = shell.read_file("www/index.html")?.replace("    {preloads}\n", &preloads);
    let own =
        [("main".into(), main), ("styles".into(), styles), ("icon".into(), icon), ("watch".into(), watch)];
    for (key, name) in assets.iter().chain(&own) {
        page = page.replace(&format!("{{{key}}}"), &format!("assets/{name}"));
    }
    site.add("index.html", page.into());
    let kept = [
        define_list("ASSETS", site.assets().filter(|name| !Site::is_of_shelf(name))),
        define_list("PARTS", parts.iter().map(String::as_str)),
    ];
    site.add("offline.js", bundle("src/workers/offline.ts", &kept)?.into());

    assets.push((
        "snippet".into(),
        site.add_asset("snippet.js", module("src/embed/snippet.ts", "./", &assets)?),
    ));
    let rustdoc = site.add_asset("rustdoc.js", module("src/rustdoc/pages.ts", "./", &assets)?);
    assets.push(("rustdoc".into(), rustdoc));
    site.add("mutarium.js", module("src/mutarium.ts", "./assets/", &assets)?);
    // Wrapped, it leaves no global name behind where it is loaded as a classic script.
    site.add("embed.js", [b"(()=>{", &*module("src/embed.ts", "./assets/", &assets)?, b"})();"].concat());
    add_package_files(shell, &mut site)?;
    Ok(site)
}

fn module_options(folder: &str, assets: &Assets) -> Vec<String> {
    let defines = assets.iter().map(|(key, name)| format!("--define:ASSET.{key}=\"{folder}{name}\""));
    defines.chain(["--format=esm".into(), "--external:./assets/*".into()]).collect()
}

/// Adds the page's script and those that it imports. Gives the name of the first, and the links that fetch the code which it
/// shares with the later ones.
fn add_chunks(shell: &Shell, site: &mut Site) -> Result<(String, String)> {
    let (main, mut preloads) = (shell.read_file(format!("{CHUNKS}/main.js"))?, String::new());
    for file in shell.read_dir(CHUNKS)?.into_iter().filter(|file| !file.ends_with("main.js")) {
        let name =
            file.file_name().and_then(|name| name.to_str()).context("esbuild gives its files plain names")?;
        site.add(&format!("assets/{name}"), shell.read_binary_file(&file)?);
        if name.starts_with("chunk-") && main.contains(name) {
            preloads += &format!("    <link rel=\"modulepreload\" href=\"assets/{name}\" />\n");
        }
    }
    Ok((site.add_asset("main.js", main.into()), preloads))
}

/// Adds the engine's parts, writes the module that lists their addresses, and gives their names among the assets.
fn add_parts(shell: &Shell, site: &mut Site, assets: &mut Assets) -> Result<Vec<String>> {
    let (mut files, mut addresses) = (Vec::new(), String::new());
    for (name, module) in parts::modules(shell)? {
        let file = site.add_asset(&format!("part-{name}.wasm"), module);
        // A user's bundler finds a file only by an expression of exactly this form.
        addresses += &format!("{name}: new URL(ASSET.part_{name}, import.meta.url),");
        assets.push((format!("part_{name}"), file.clone()));
        files.push(file);
    }
    shell.write_file(format!("{GENERATED}/parts.js"), format!("export default {{{addresses}}};"))?;
    Ok(files)
}

/// The option with which esbuild makes `constant` the addresses of these assets.
fn define_list<'a>(constant: &str, names: impl Iterator<Item = &'a str>) -> String {
    let addresses: serde_json::Value = names.map(|name| format!("assets/{name}")).collect();
    format!("--define:{constant}={addresses}")
}

/// With these, the site is also an npm package.
fn add_package_files(shell: &Shell, site: &mut Site) -> Result<()> {
    let npx = setup::npx(shell)?;
    cmd!(
        shell,
        "{npx} tsc --noEmit false --declaration --emitDeclarationOnly --rootDir www/src --outDir {GENERATED}"
    )
    .quiet()
    .run()?;
    for declarations in ["mutarium.d.ts", "embed.d.ts", "report.d.ts"] {
        site.add(declarations, shell.read_binary_file(format!("{GENERATED}/{declarations}"))?);
    }
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        site.add(licence, shell.read_binary_file(licence)?);
    }
    let manifest = shell.read_file("www/npm-package.json")?.replace("{version}", env!("CARGO_PKG_VERSION"));
    site.add("package.json", manifest.into());
    Ok(())
}
