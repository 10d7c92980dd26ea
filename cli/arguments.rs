//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::doc::Doc;
use crate::emit::Stage;
use crate::packages::Prepare;
use crate::publishing::Publishing;
use crate::settings::{Basics, Settings};
use crate::shards::merge::Merge;

/// Mutation testing for Rust snippets, in milliseconds.
#[derive(Parser)]
#[command(name = "mutarium", version, after_help = EXIT_STATUSES)]
pub enum Command {
    /// Compile snippets and run their tests once
    Test {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        basics: Basics,
        #[arg(long, value_enum, default_value_t)]
        format: TextOrJson,
        /// Print the snippets' functions after this stage of the compiler, and run no test
        #[arg(long, value_enum, value_name = "STAGE")]
        emit: Option<Stage>,
    },
    /// Find the mutants that the tests miss
    Run {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        settings: Box<Settings>,
        /// Show the mutants without running them
        #[arg(long)]
        list: bool,
    },
    /// Join the JSON reports of a run's shards into the report of the whole run
    Merge(Merge),
    /// Print the WAT of a mutant's function, with the change marked
    Show {
        /// A snippet, or the folder of a Cargo project
        file: PathBuf,
        /// The mutant's id, as `run` prints it
        mutant: String,
        /// The operators of the run that gave that id
        #[arg(long, value_name = "SET")]
        operators: Option<String>,
        #[command(flatten)]
        basics: Basics,
    },
    /// List the mutation operators and their presets
    Operators {
        #[arg(long, value_enum, default_value_t)]
        format: TextOrJson,
    },
    /// Build a crate's documentation, with each example live
    Doc(Box<Doc>),
    /// Prepare a Cargo package for the live snippets of your own pages
    Prepare(Box<Prepare>),
    /// Work on a course of lessons
    #[command(subcommand)]
    Lessons(Lessons),
    #[command(flatten)]
    Publishing(Publishing),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum Lessons {
    /// Start a course of your own
    New {
        /// A new or empty folder
        course: PathBuf,
    },
    /// Check that each starter misses its goal and each solution meets it
    Check {
        /// The folder that holds a folder for each lesson
        course: PathBuf,
    },
}

#[derive(Args)]
pub struct Inputs {
    /// Snippets (.rs or .wat), folders of them, Cargo projects or files in them, or - for standard input [default: the project here]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Run again whenever a source file changes
    #[arg(long)]
    pub watch: bool,
    /// Print the time of each stage to standard error
    #[arg(long)]
    pub timings: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

const EXIT_STATUSES: &str = "\
Exit status:
  0   Done; survivors alone are not a failure
  1   test: a test did not pass; run, merge: the score is under --min-score
  2   Wrong usage, input that cannot be read, or an --include-… pattern that matches nothing
  3   The snippet does not compile
  4   run: a test does not pass before any mutation
  5   Something is unsupported or past a limit, so the result is partial or there is none
  70  A bug in mutarium";
