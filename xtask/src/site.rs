//! Builds the static site.

use anyhow::Result;
use mutarium_publish::Site;
use xshell::{Shell, cmd};

use crate::wasm::{self, ENGINE, GENERATED, PAGE};
use crate::{gallery, parts, setup};

pub const FOLDER: &str = "dist";
pub const LESSONS: &str = "lessons";

const REPORT_VIEWER: &str = "node_modules/mutation-testing-elements/dist/mutation-test-elements.js";

type Assets = Vec<(String, String)>;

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
    // The addresses that the sources know as `ASSET.engine` and the like. Each file names only earlier ones.
    let mut assets = Assets::new();
    let icon = site.add_asset("icon.svg", shell.read_binary_file("www/icon.svg")?);
    assets.push((
        "course".into(),
        site.add_course(&mutarium_lessons::load(&shell.current_dir().join(LESSONS))?)?,
    ));
    assets.push(("viewer".into(), site.add_asset("viewer.js", shell.read_binary_file(REPORT_VIEWER)?)));
    for wasm in [ENGINE, PAGE] {
        let bytes = shell.read_binary_file(wasm.file())?;
        assets.push((wasm.name.into(), site.add_asset(&format!("{}.wasm", wasm.name), bytes)));
    }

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
        let defines = assets.iter().map(|(key, name)| format!("--define:ASSET.{key}=\"{folder}{name}\""));
        let options: Vec<_> =
            defines.chain(["--format=esm".into(), "--external:./assets/*".into()]).collect();
        // The loader's comments tell a user's bundler which import to leave alone.
        let keeps_comments = (entry == "src/embed.ts").then(|| "--minify-whitespace=false".into());
        bundle(entry, &[options, Vec::from_iter(keeps_comments)].concat()).map(Vec::from)
    };
    shell.write_file(format!("{GENERATED}/examples.txt"), gallery::examples(shell)?)?;
    shell.write_file(format!("{GENERATED}/embed-styles.txt"), bundle("styles/embed.css", &[])?)?;
    shell.write_file(format!("{GENERATED}/source-styles.txt"), bundle("styles/source-view.css", &[])?)?;
    let worker = bundle("src/workers/engine.ts", &["--define:import.meta.url=location.href".into()])?;
    assets.push(("worker".into(), site.add_asset("worker.js", worker.into())));
    let main = site.add_asset("main.js", module("src/main.ts", "./", &assets)?);
    let styles = bundle("styles/site.css", &[])?.replace("../icon.svg", &format!("./{icon}"));
    let styles = site.add_asset("site.css", styles.into());

    let watch = site.add_asset("watch.js", bundle("src/watch.ts", &[])?.into());

    let mut page = shell.read_file("www/index.html")?;
    let own =
        [("main".into(), main), ("styles".into(), styles), ("icon".into(), icon), ("watch".into(), watch)];
    for (key, name) in assets.iter().chain(&own) {
        page = page.replace(&format!("{{{key}}}"), &format!("assets/{name}"));
    }
    site.add("index.html", page.into());
    let kept = [define_list("ASSETS", site.assets()), define_list("PARTS", parts.iter().map(String::as_str))];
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
