//! Chooses which crates of the shelf a copy of the site carries.

use anyhow::{Result, bail};
use clap::Args;
use mutarium_lab::SHELF;
use mutarium_lab::package::{Package, content_of};
use mutarium_lessons::Course;
use mutarium_publish::{Site, check};

use crate::labs;

#[derive(Args, Default)]
pub struct Carried {
    /// Crates of the shelf to carry, with commas, or `all`; beside those that the lessons use
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    crates: Vec<String>,
}

impl Carried {
    pub fn trim(&self, site: Site) -> Result<Site> {
        let mut wanted = used_by(&site.course()?);
        for name in &self.crates {
            match SHELF.into_iter().find(|known| *known == name.trim().replace('-', "_")) {
                Some(known) => wanted.push(known),
                None if name == "all" => return Ok(site),
                None => bail!("`{name}` is not on the shelf, which has {}", SHELF.join(", ")),
            }
        }
        let Some(content) = site.shelf_package()?.and_then(content_of).filter(|_| !wanted.is_empty()) else {
            return site.with_shelf(&[]);
        };
        let package = Package::open(content, mutarium_library::IMAGE).map_err(anyhow::Error::msg)?;
        site.with_shelf(&package.files_for(&wanted, true))
    }
}

fn used_by(course: &Course) -> Vec<&'static str> {
    let (lab, mut used) = (labs::open(), Vec::new());
    for lesson in &course.lessons {
        let (options, trial) = (lesson.options(), lesson.trial(&lesson.solution).map(|trial| trial.source));
        for source in [&lesson.starter, &lesson.solution].into_iter().chain(&trial) {
            used.extend(lab.wanted_from_shelf(&lab.snippet(check::FILE, source, &options), &options));
        }
    }
    used
}
