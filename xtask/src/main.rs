//! The repository's chores. Each one installs what it needs, so a fresh clone takes no step by hand.

mod checks;
mod content;
mod setup;
mod site;

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use flags::XtaskCmd;

mod flags {
    xflags::xflags! {
        cmd xtask {
            /// Build the playground and serve it on loopback.
            cmd serve {
                /// By default, the first free port from 8000.
                optional --port port: u16
                /// Build the page without optimisation, and keep the engine of the last build.
                optional --quick
            }
            /// Build the static site into dist/.
            cmd site {
                /// Build the page without optimisation, and keep the engine of the last build.
                optional --quick
            }
            /// Run the format check, the linters, the type checks and every test.
            cmd test {}
            /// Run the browser tests alone, on the site and the command as they were last built.
            cmd browser {
                /// Passed on to Playwright: a file's name, say.
                repeated arguments: String
            }
        }
    }
}

fn main() -> Result<()> {
    let task = flags::Xtask::from_env_or_exit().subcommand;
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent folder")?);
    setup::npm_packages(&shell)?;
    match task {
        XtaskCmd::Serve(serve) => {
            site::build(&shell, serve.quick)?;
            serve_site(&shell, serve.port)
        }
        XtaskCmd::Site(site) => site::build(&shell, site.quick),
        XtaskCmd::Test(_) => checks::all(&shell),
        XtaskCmd::Browser(browser) => checks::in_browsers(&shell, &browser.arguments),
    }
}

fn serve_site(shell: &Shell, port: Option<u16>) -> Result<()> {
    let port = port.map(|port| port.to_string()).unwrap_or_default();
    let (npx, site) = (setup::npx()?, site::FOLDER);
    let mut server = Command::from(cmd!(shell, "{npx} esbuild --servedir={site} --serve=127.0.0.1:{port}"))
        .stdin(Stdio::piped())
        .stderr(std::io::stdout())
        .spawn()?;
    // The server runs until its input closes, so it ends with this process, however that ends.
    let _input = server.stdin.take();
    ensure!(server.wait()?.success(), "the server has stopped");
    Ok(())
}
