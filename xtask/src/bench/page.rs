//! Times the interfaces in a browser: the module, the playground and an embed. The engine is loaded beforehand.

use anyhow::{Result, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::chromium::{
    ALL_OPERATORS_EMBED_PAGE, Chromium, EMBED_PAGE, LESSON, LESSON_EMBED_PAGE, MODULE_PAGE, SOLUTION,
};
use super::feature::{Feature, Interface, Sample};
use super::inputs::Snippet;

pub struct Module<'a>(pub &'a mut Chromium);
pub struct Playground<'a>(pub &'a mut Chromium);
pub struct Embed<'a>(pub &'a mut Chromium);

#[derive(Deserialize)]
struct Timed {
    ms: f64,
    stopped: bool,
    /// Each change of stage, with its time.
    marks: Vec<(String, f64)>,
}

impl Chromium {
    fn sample(&mut self, action: &str, arguments: Value) -> Result<Option<Sample>> {
        Ok(self.ask::<Option<Timed>>(action, arguments)?.map(|Timed { ms, stopped, marks }| {
            let stages = marks.array_windows().map(|[(name, start), (_, end)]| (name.clone(), end - start));
            Sample { ms, stages: stages.collect(), is_stopped: stopped, ..Sample::default() }
        }))
    }

    pub fn visit(&mut self, address: &str) -> Result<()> {
        self.ask("visit", json!([address])).map(|IgnoredAny| ())
    }

    /// Replaces the editor's text with a fresh edit of `source`, and waits for its verdicts.
    pub fn paste(&mut self, source: &str) -> Result<Option<Sample>> {
        let edited = self.edited(source);
        self.sample("paste", json!([edited]))
    }

    fn solve_lesson(&mut self, address: &str) -> Result<(&'static str, Sample)> {
        self.visit(address)?;
        Ok(("one solution", self.sample("paste", json!([SOLUTION, ".goal.met"]))?.unwrap_or_default()))
    }
}

impl Module<'_> {
    fn call_for(feature: Feature) -> Option<(&'static str, Value)> {
        Some(match feature {
            Feature::Test => ("test", json!({})),
            Feature::Run | Feature::Errors => ("run", json!({})),
            Feature::All => ("run", json!({ "operators": "all" })),
            Feature::Explain => ("run", json!({ "explain": true })),
            Feature::Matrix => ("run", json!({ "matrix": true })),
            _ => return None,
        })
    }
}

impl Interface for Module<'_> {
    fn prepare(&mut self, feature: Feature) -> Result<bool> {
        let is_offered = Self::call_for(feature).is_some();
        if is_offered {
            self.0.ask::<()>("open", json!([MODULE_PAGE]))?;
            self.0.sample("call", json!(["run", SOLUTION, {}]))?;
        }
        Ok(is_offered)
    }

    fn time(&mut self, feature: Feature, snippet: &Snippet) -> Result<Option<Sample>> {
        let Some((command, options)) = Self::call_for(feature) else { return Ok(None) };
        let source = self.0.edited(&feature.source(snippet));
        self.0.sample("call", json!([command, source, options]))
    }

    fn time_lesson(&mut self) -> Result<(&'static str, Sample)> {
        bail!("the module has no lessons")
    }
}

impl Interface for Playground<'_> {
    fn prepare(&mut self, feature: Feature) -> Result<bool> {
        if matches!(
            feature,
            Feature::Test | Feature::Text | Feature::Pit | Feature::Markdown | Feature::Github
        ) {
            return Ok(false);
        }
        self.0.visit("")?;
        match feature {
            Feature::All => self.0.ask("chooseSetting", json!(["Preset", "all"]))?,
            Feature::Matrix => self.0.ask("click", json!(["Kill matrix"]))?,
            _ => {}
        }
        Ok(true)
    }

    fn time(&mut self, feature: Feature, snippet: &Snippet) -> Result<Option<Sample>> {
        let pasted = self.0.paste(&feature.source(snippet))?;
        match feature {
            _ if pasted.as_ref().is_some_and(|sample| sample.is_stopped) => Ok(pasted),
            Feature::Explain => self.0.sample("explainSurvivor", json!([])),
            Feature::Html => self.0.sample("download", json!(["Report"])),
            _ => Ok(pasted),
        }
    }

    fn time_lesson(&mut self) -> Result<(&'static str, Sample)> {
        self.0.solve_lesson(&format!("#/learn/{LESSON}"))
    }
}

impl Interface for Embed<'_> {
    fn prepare(&mut self, feature: Feature) -> Result<bool> {
        match feature {
            Feature::Run | Feature::Errors => self.0.visit(EMBED_PAGE)?,
            Feature::All => self.0.visit(ALL_OPERATORS_EMBED_PAGE)?,
            _ => return Ok(feature == Feature::Lesson),
        }
        Ok(true)
    }

    fn time(&mut self, feature: Feature, snippet: &Snippet) -> Result<Option<Sample>> {
        self.0.paste(&feature.source(snippet))
    }

    fn time_lesson(&mut self) -> Result<(&'static str, Sample)> {
        self.0.solve_lesson(LESSON_EMBED_PAGE)
    }
}
