//! The repository's chores. Each one installs what it needs, so a fresh clone takes no step by hand.

mod bench;
mod checks;
mod gallery;
mod manual;
mod package;
mod parts;
mod setup;
mod shelf;
mod site;
mod split;
mod wasm;

use std::net::Ipv4Addr;
use std::path::Path;
use std::{io, process};

use anyhow::{Context, Result, bail};
use mutarium_publish::{Server, Site, book};
use xshell::Shell;

use flags::XtaskCmd;

mod flags {
    use std::path::PathBuf;

    use crate::bench::{Feature, Part};

    xflags::xflags! {
        cmd xtask {
            /// Build the playground and serve it on loopback.
            cmd serve {
                /// By default, the first free port from 8000.
                optional --port port: u16
                /// Build the page without optimisation, and keep the engine of the last build.
                optional --quick
            }
            /// Build the static site and the manual into dist/.
            cmd site {
                /// Build the page without optimisation, and keep the engine of the last build.
                optional --quick
            }
            /// Build the command with the site inside, the site as an archive, and the npm package.
            cmd package {}
            /// The manual's preprocessor, which mdBook calls.
            cmd mdbook {
                repeated question: String
            }
            /// Run the format check, the linters, the type checks and every test.
            cmd test {}
            /// Run the browser tests alone, on the site and the command as they were last built.
            cmd browser {
                /// Passed on to Playwright: a file's name, say.
                repeated arguments: String
            }
            /// Time each feature through each interface, beside rustc.
            cmd bench {
                /// Snippets, or folders of them, to time in place of the usual ones.
                repeated paths: PathBuf
                /// command, heavy, module, page, embed, typing, visit or memory. By default, all.
                repeated -p, --part part: Part
                /// run, test, all, explain, matrix, text, html, pit, markdown, github, errors or lesson. By default, all.
                repeated -f, --feature feature: Feature
                /// Pick this many snippets of each folder at random.
                optional --sample count: usize
                /// Each time is the median of this many; 3 by default.
                optional --rounds count: usize
                /// The edits over which memory is watched; 500 by default.
                optional --edits count: usize
                /// Give each snippet a row of its own.
                optional --each
                /// Time the command and the site as they were last built.
                optional --no-build
            }
        }
    }
}

fn main() -> Result<()> {
    let task = flags::Xtask::from_env_or_exit().subcommand;
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent folder")?);
    match task {
        XtaskCmd::Serve(serve) => {
            site_and_manual(&shell, serve.quick)?;
            let root = shell.current_dir();
            let (site, lessons) = (Site::read(&root.join(site::FOLDER))?, root.join(site::LESSONS));
            let server = Server::bind(site, Some(&lessons), Ipv4Addr::LOCALHOST.into(), serve.port)?;
            print!("{}", server.invitation()?);
            server.run(|mistake| eprintln!("{mistake}"))
        }
        XtaskCmd::Site(site) => site_and_manual(&shell, site.quick),
        XtaskCmd::Package(_) => site_and_manual(&shell, false).and_then(|()| package::all(&shell)),
        XtaskCmd::Mdbook(mdbook) => match mdbook.question.last() {
            Some(renderer) => process::exit((!book::supports(renderer)).into()),
            None => book::preprocess(io::stdin().lock(), |_| bail!("the manual names no package"))
                .map(|book| print!("{book}")),
        },
        XtaskCmd::Bench(flags) => bench::run(&shell, &flags),
        XtaskCmd::Test(_) => checks::all(&shell),
        XtaskCmd::Browser(browser) => checks::in_browsers(&shell, &browser.arguments),
    }
}

fn site_and_manual(shell: &Shell, quick: bool) -> Result<()> {
    site::build(shell, quick, &checks::built_command(shell)?)?;
    manual::build(shell)
}
