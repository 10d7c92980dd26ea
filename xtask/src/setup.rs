//! Finds the tools that the other chores need, and installs those that are missing.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use which::which;
use xshell::{Cmd, Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

const MDBOOK: &str = "0.5.2";
const TOOLS: &str = "target/tools";

/// conda-forge has no wasm32 library for the workspace's own version of Rust.
const CONDA_RUST: &str = "1.96.0";

/// A Rust toolchain that can build for the browser.
pub struct WasmToolchain {
    /// The programs of a private toolchain, where the machine's own will not do.
    private_programs: Option<PathBuf>,
}

impl WasmToolchain {
    /// Takes the machine's own toolchain if it has the target, else one from conda-forge where micromamba
    /// is at hand (rustup may have no network there), else has rustup add the target.
    pub fn install(shell: &Shell) -> Result<Self> {
        let target_library = cmd!(shell, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
        if shell.path_exists(target_library) {
            return Ok(Self { private_programs: None });
        }
        let private = shell.current_dir().join(TOOLS).join(format!("rust-{CONDA_RUST}"));
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST}")];
        if !private.join("lib/rustlib").join(WASM_TARGET).exists() && !from_conda(shell, &private, &packages)?
        {
            cmd!(shell, "rustup target add {WASM_TARGET}").run()?;
            return Ok(Self { private_programs: None });
        }
        Ok(Self { private_programs: Some(private.join("bin")) })
    }

    /// A cargo command that builds for the browser, in a target folder of its own.
    pub fn cargo<'a>(&self, shell: &'a Shell, subcommand: &str, profile: &str) -> Result<Cmd<'a>> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path =
            env::join_paths(self.private_programs.clone().into_iter().chain(env::split_paths(&inherited)))?;
        let cargo = which::which_in("cargo", Some(&path), shell.current_dir())?;
        let command = cmd!(shell, "{cargo} {subcommand} --target-dir target/web --target {WASM_TARGET}");
        Ok(command.args(["--profile", profile]).env("PATH", path))
    }

    pub fn output(profile: &str, file: &str) -> PathBuf {
        Path::new("target/web").join(WASM_TARGET).join(profile).join(file)
    }
}

fn node_program(name: &str) -> Result<PathBuf> {
    which(name).with_context(|| format!("`{name}` is not on PATH: install Node.js 20.19 or later"))
}

pub fn npm() -> Result<PathBuf> {
    node_program("npm")
}

/// The program that runs the tools of `package.json`, once they are installed.
pub fn npx(shell: &Shell) -> Result<PathBuf> {
    const INSTALLED: &str = "node_modules/.installed-lock.json";
    let wanted = shell.read_file("package-lock.json")?;
    if shell.read_file(INSTALLED).ok().as_ref() != Some(&wanted) {
        let npm = npm()?;
        cmd!(shell, "{npm} ci --ignore-scripts --no-audit --no-fund").run()?;
        shell.write_file(INSTALLED, wanted)?;
    }
    node_program("npx")
}

/// A private copy, since its protocol for preprocessors changes between versions.
pub fn mdbook(shell: &Shell) -> Result<PathBuf> {
    let private = shell.current_dir().join(TOOLS).join(format!("mdbook-{MDBOOK}"));
    let find = || which::which_in("mdbook", Some(private.join("bin")), &private);
    if find().is_err() && !from_conda(shell, &private, &[format!("mdbook={MDBOOK}")])? {
        cmd!(shell, "cargo install mdbook --locked --debug --version {MDBOOK} --root {private}").run()?;
    }
    Ok(find()?)
}

/// Installs packages of conda-forge in a folder of their own, and says whether micromamba was there to do it.
fn from_conda(shell: &Shell, folder: &Path, packages: &[String]) -> Result<bool> {
    let Ok(micromamba) = which("micromamba") else { return Ok(false) };
    shell.remove_path(folder)?;
    cmd!(shell, "{micromamba} create --yes --quiet --prefix {folder} -c conda-forge {packages...}").run()?;
    Ok(true)
}

/// Adds rustfmt, clippy and the documentation, which tests compare our library with, to a toolchain that lacks them.
pub fn rust_components(shell: &Shell) -> Result<()> {
    let sysroot = PathBuf::from(cmd!(shell, "rustc --print sysroot").read()?);
    if !sysroot.join("share/doc/rust/html/std").is_dir() {
        cmd!(shell, "rustup component add rust-docs").run()?;
    }
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cmd!(shell, "cargo {subcommand} --version").ignore_stderr().read().is_err() {
            cmd!(shell, "rustup component add {component}").run()?;
        }
    }
    Ok(())
}

pub struct Browser {
    /// Holds the program's path, for a user to set and for the browser tests to read.
    pub variable: &'static str,
    programs: &'static [&'static str],
    debian_package: &'static str,
    download: &'static str,
}

pub const BROWSERS: [Browser; 2] = [
    Browser {
        variable: "MUTARIUM_CHROMIUM",
        programs: &["chromium", "chromium-browser", "google-chrome"],
        debian_package: "chromium",
        download: "chrome@stable",
    },
    Browser {
        variable: "MUTARIUM_FIREFOX",
        programs: &["firefox-esr", "firefox"],
        debian_package: "firefox-esr",
        download: "firefox@stable",
    },
];

impl Browser {
    /// The path of the machine's own browser, else of Debian's, else of a private download.
    pub fn install(&self, shell: &Shell) -> Result<PathBuf> {
        if self.find().is_none() && may_use_apt(shell) {
            from_apt(shell, &[self.debian_package, "fonts-dejavu-core"])?;
        }
        if let Some(program) = self.find() {
            return Ok(program);
        }
        let (npx, download, folder) = (npx(shell)?, self.download, shell.current_dir().join(TOOLS));
        let install = cmd!(shell, "{npx} browsers install {download} --path {folder}");
        let printed = install.args(["--format", "{{path}}"]).read()?;
        Ok(printed.lines().last().context("the download named no program")?.into())
    }

    fn find(&self) -> Option<PathBuf> {
        let on_path = || self.programs.iter().find_map(|program| which(program).ok());
        env::var_os(self.variable).map(PathBuf::from).or_else(on_path)
    }
}

/// Holds the path of WebKit's WebDriver, for a user to set and for the browser tests to read.
pub const WEBKIT_VARIABLE: &str = "MUTARIUM_WEBKIT_DRIVER";

/// The WebDriver of WebKitGTK, if it and `xvfb-run`, which gives it a display, are there or can be installed.
///
/// There is no download to fall back on, so a developer's machine may go without. Continuous integration may not.
pub fn webkit_driver(shell: &Shell) -> Result<Option<PathBuf>> {
    const PACKAGES: [&str; 3] = ["webkit2gtk-driver", "xvfb", "xauth"];
    let find = || {
        which("xvfb-run").ok()?;
        env::var_os(WEBKIT_VARIABLE).map(PathBuf::from).or_else(|| which("WebKitWebDriver").ok())
    };
    if find().is_none() && may_use_apt(shell) {
        from_apt(shell, &PACKAGES)?;
    }
    let driver = find();
    if driver.is_none() {
        let lack = format!(
            "WebKit cannot be tested here: that needs Linux with `WebKitWebDriver` and `xvfb-run` on PATH. \
             On Debian or Ubuntu, run `sudo apt-get install {}`",
            PACKAGES.join(" ")
        );
        ensure!(env::var_os("CI").is_none(), lack);
        eprintln!("warning: {lack}. The WebKit test is skipped.");
    }
    Ok(driver)
}

fn from_apt(shell: &Shell, packages: &[&str]) -> Result<()> {
    cmd!(shell, "apt-get update --quiet=2").run()?;
    let install = cmd!(shell, "apt-get install --yes --quiet=2 --no-install-recommends {packages...}");
    Ok(install.env("DEBIAN_FRONTEND", "noninteractive").run()?)
}

/// Only root on Debian, as in a container: nobody is asked for a password.
fn may_use_apt(shell: &Shell) -> bool {
    shell.read_file("/etc/os-release").is_ok_and(|release| release.lines().any(|line| line == "ID=debian"))
        && cmd!(shell, "id -u").read().is_ok_and(|user| user == "0")
}
