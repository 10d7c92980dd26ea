//! Starts `benches/chromium.ts` on a copy of the site, and asks it for actions.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use mutarium_publish::Site;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::setup::{self, BROWSERS};

/// Pages that are added to the site: one that only loads the module, and one for each kind of embed.
pub const MODULE_PAGE: &str = "module.html";
pub const EMBED_PAGE: &str = "embed.html";
pub const ALL_OPERATORS_EMBED_PAGE: &str = "embed-all.html";
pub const LESSON_EMBED_PAGE: &str = "embed-lesson.html";

/// The lesson that is timed, and its solution.
pub const LESSON: &str = "party";
pub const SOLUTION: &str = include_str!("../../../lessons/02-party/solution.rs");

pub struct Chromium {
    driver: Child,
    answers: Lines<BufReader<ChildStdout>>,
    edits: u32,
}

impl Chromium {
    pub fn start(shell: &Shell, mut site: Site, folder: &Path) -> Result<Self> {
        let module =
            r#"<script type="module">import * as m from "./mutarium.js"; window.mutarium = m;</script>"#;
        let embed = |attributes: &str| {
            let block =
                "<pre><code>fn is_adult(age: u8) -> bool { age >= 18 }\nassert!(is_adult(30));</code></pre>";
            format!("<script src=embed.js></script><mutarium-snippet {attributes}>{block}</mutarium-snippet>")
        };
        for (name, body) in [
            (MODULE_PAGE, module.to_owned()),
            (EMBED_PAGE, embed("")),
            (ALL_OPERATORS_EMBED_PAGE, embed("operators=all")),
            (LESSON_EMBED_PAGE, embed(&format!("lesson={LESSON}"))),
        ] {
            site.add(name, format!(r#"<!doctype html><link rel=icon href="data:,">{body}"#).into());
        }
        let (served, script) = (folder.join("site"), folder.join("chromium.mjs"));
        shell.remove_path(&served)?;
        site.export(&served)?;

        let npx = setup::npx(shell)?;
        let options =
            ["--bundle", "--format=esm", "--platform=node", "--packages=external", "--log-level=warning"];
        cmd!(shell, "{npx} esbuild benches/chromium.ts {options...} --outfile={script}").quiet().run()?;
        let [chromium, ..] = BROWSERS;
        let mut driver = Command::new("node")
            .args([script, served])
            .env(chromium.variable, chromium.install(shell)?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(driver.stdout.take().context("the driver has no output")?).lines();
        Ok(Self { driver, answers, edits: 0 })
    }

    /// `arguments` is an array.
    pub fn ask<T: DeserializeOwned>(&mut self, action: &str, arguments: Value) -> Result<T> {
        let requests = self.driver.stdin.as_mut().context("the driver has no input")?;
        requests.write_all(format!("{}\n", json!([action, arguments])).as_bytes())?;
        let answer =
            self.answers.next().with_context(|| format!("Chromium's driver failed at `{action}`"))??;
        Ok(serde_json::from_str(&answer)?)
    }

    /// `source` with one more function and test, which differ from all earlier ones so that no cache knows them.
    pub fn edited(&mut self, source: &str) -> String {
        self.edits += 1;
        let (edit, test) = (self.edits, "#[test]\nfn edit_is_seen()");
        format!("{source}\nfn edit() -> u32 {{ {edit} }}\n{test} {{ assert_eq!(edit(), {edit}); }}\n")
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Waiting closes the driver's input, upon which it closes the browser. Its failures are already reported.
        _ = self.driver.wait();
    }
}
