//! The subcommands that bring the playground to a room or a book.

use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Subcommand;
use mutarium_publish::book::{self, Book};
use mutarium_publish::{Server, Site};

use crate::shelving::Carried;
use crate::status::Status;
use crate::{checks, output, packages, render};

#[derive(Subcommand)]
pub enum Publishing {
    /// Serve the playground and a course
    Serve {
        /// The folder of a course of your own; open pages reload when it changes
        lessons: Option<PathBuf>,
        /// The address to listen on: 0.0.0.0 lets the room in, and shows a QR code
        #[arg(long, default_value_t = Ipv4Addr::LOCALHOST.into())]
        host: IpAddr,
        /// [default: the first free one from 8000]
        #[arg(long)]
        port: Option<u16>,
    },
    /// Write the playground and a course as a static site
    Export {
        /// The folder to write to; with --single-file, it may be an HTML file
        #[arg(value_name = "DIR")]
        target: PathBuf,
        /// The folder of a course of your own
        #[arg(long)]
        lessons: Option<PathBuf>,
        /// Write one HTML file that runs without a server
        #[arg(long)]
        single_file: bool,
        #[command(flatten)]
        carried: Carried,
    },
    /// Check the live code blocks of Markdown files, or of a book
    Check {
        /// Markdown files, or the folder that holds a book.toml
        #[arg(required = true, value_name = "FILE.md")]
        files: Vec<PathBuf>,
        /// The folder of a course of your own, whose lessons the blocks name
        #[arg(long)]
        lessons: Option<PathBuf>,
    },
    /// Act as a preprocessor of mdBook, or add it to a book
    Mdbook {
        #[command(subcommand)]
        task: Option<BookTask>,
    },
}

#[derive(Subcommand)]
pub enum BookTask {
    /// Add the preprocessor and the playground's files to a book
    Install {
        /// The folder that holds book.toml
        #[arg(default_value = ".")]
        book: PathBuf,
        /// Make every block live that `mdbook test` runs, and not only those marked `rust,mutarium`
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        carried: Carried,
    },
    /// Answer mdBook's question whether a renderer is supported
    Supports { renderer: String },
}

pub fn execute(command: Publishing) -> Result<Status> {
    match command {
        Publishing::Serve { lessons, host, port } => {
            let server = Server::bind(Site::find()?, lessons.as_deref(), host, port)?;
            output::print(&server.invitation()?)?;
            server.run(|mistake| output::warn(&render::error(mistake)))?;
        }
        Publishing::Export { target, lessons, single_file, carried } => {
            let mut site = Site::find()?;
            if let Some(folder) = lessons {
                site = site.with_course(&mutarium_lessons::load(&folder)?)?;
            }
            let site = carried.trim(site)?;
            let written = if single_file {
                site.export_single_file(&target)?
            } else {
                site.export(&target).map(|()| target)?
            };
            output::print(&format!("Wrote {}\n", written.display()))?;
        }
        Publishing::Check { files, lessons } => return checks::code_blocks(&files, lessons.as_deref()),
        Publishing::Mdbook { task: None } => {
            output::print(&book::preprocess(std::io::stdin().lock(), packages::of_book)?)?
        }
        Publishing::Mdbook { task: Some(BookTask::Install { book: folder, all, carried }) } => {
            book::install(&carried.trim(Site::find()?)?, &folder, all)?;
            let live = if Book::open(&folder)?.takes_all() {
                "All runnable Rust blocks"
            } else {
                "Code blocks marked `rust,mutarium`"
            };
            output::print(&format!("{live} are now live in this book.\n"))?;
        }
        Publishing::Mdbook { task: Some(BookTask::Supports { renderer }) } => {
            return Ok(if book::supports(&renderer) { Status::Done } else { Status::Failed });
        }
    }
    Ok(Status::Done)
}

pub fn start_course(folder: &Path) -> Result<Status> {
    let name = folder.display();
    mutarium_lessons::start_course(folder).with_context(|| format!("cannot start a course in {name}"))?;
    output::print(&format!("Started a course of two lessons. See it with `mutarium serve {name}`.\n"))?;
    Ok(Status::Done)
}
