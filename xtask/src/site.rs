//! Builds the static site.

use anyhow::Result;
use mutarium_publish::Site;
use xshell::{Shell, cmd};

use crate::wasm::{self, ENGINE, GENERATED, PAGE};
use crate::{gallery, setup};

pub const FOLDER: &str = "dist";
pub const LESSONS: &str = "lessons";

const REPORT_VIEWER: &str = "node_modules/mutation-testing-elements/dist/mutation-test-elements.js";

type Assets = Vec<(&'static str, String)>;

pub fn build(shell: &Shell, quick: bool) -> Result<Site> {
    wasm::build(shell, quick)?;
    let site = assemble(shell)?;
    shell.remove_path(FOLDER)?;
    site.export(&shell.current_dir().join(FOLDER))?;
    eprintln!("The site is in {FOLDER}/.");
    Ok(site)
}

fn assemble(shell: &Shell) -> Result<Site> {
    let (mut site, npx) = (Site::default(), setup::npx(shell)?);
    // The addresses that the sources know as `ASSET.engine` and the like. Each part names only earlier ones.
    let mut assets = Assets::new();
    let icon = site.add_asset("icon.svg", shell.read_binary_file("www/icon.svg")?);
    assets.push(("course", site.add_course(&mutarium_lessons::load(&shell.current_dir().join(LESSONS))?)?));
    assets.push(("viewer", site.add_asset("viewer.js", shell.read_binary_file(REPORT_VIEWER)?)));
    for wasm in [ENGINE, PAGE] {
        let bytes = shell.read_binary_file(wasm.file())?;
        assets.push((wasm.name, site.add_asset(&format!("{}.wasm", wasm.name), bytes)));
    }

    let bundle = |entry: &str, options: &[String]| {
        cmd!(
            shell,
            "{npx} esbuild www/{entry} --bundle --minify --target=es2022 --log-level=warning {options...}"
        )
        .args([
            &format!("--alias:@generated=./{GENERATED}"),
            "--alias:@glue=./www/src/glue.ts",
            "--external:*.svg",
        ])
        // wasm-bindgen lists a module once for each function that is imported from it.
        .arg("--log-override:duplicate-object-key=silent")
        .read()
    };
    let module = |entry: &str, folder: &str, assets: &Assets| {
        let defines = assets.iter().map(|(key, name)| format!("--define:ASSET.{key}=\"{folder}{name}\""));
        let options: Vec<_> =
            defines.chain(["--format=esm".into(), "--external:./assets/*".into()]).collect();
        bundle(entry, &options).map(Vec::from)
    };
    shell.write_file(format!("{GENERATED}/examples.txt"), gallery::examples(shell)?)?;
    shell.write_file(format!("{GENERATED}/embed-styles.txt"), bundle("styles/embed.css", &[])?)?;
    let worker = bundle("src/workers/engine.ts", &["--define:import.meta.url=location.href".into()])?;
    assets.push(("worker", site.add_asset("worker.js", worker.into())));
    // Every first visit fetches this script, and Rolldown's minifier takes another 3% off it after compression.
    shell.write_file(format!("{GENERATED}/main.js"), module("src/main.ts", "./", &assets)?)?;
    let main = cmd!(shell, "{npx} rolldown {GENERATED}/main.js --minify --logLevel silent").read()?;
    let main = site.add_asset("main.js", main.into());
    let styles = bundle("styles/site.css", &[])?.replace("../icon.svg", &format!("./{icon}"));
    let styles = site.add_asset("site.css", styles.into());

    let mut page = shell.read_file("www/index.html")?;
    for (key, name) in assets.iter().chain(&[("main", main), ("styles", styles), ("icon", icon)]) {
        page = page.replace(&format!("{{{key}}}"), &format!("assets/{name}"));
    }
    site.add("index.html", page.into());
    let kept: Vec<_> = site.assets().map(|name| format!("assets/{name}")).collect();
    let kept = format!("--define:ASSETS={}", serde_json::to_string(&kept)?);
    site.add("offline.js", bundle("src/workers/offline.ts", &[kept])?.into());

    assets.push(("snippet", site.add_asset("snippet.js", module("src/embed/snippet.ts", "./", &assets)?)));
    site.add("mutarium.js", module("src/mutarium.ts", "./assets/", &assets)?);
    // Wrapped, it leaves no global name behind where it is loaded as a classic script.
    site.add("embed.js", [b"(()=>{", &*module("src/embed.ts", "./assets/", &assets)?, b"})();"].concat());
    add_package_files(shell, &mut site)?;
    Ok(site)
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
