//! Starts a teacher's own course, with two lessons of ours to change.

use std::path::Path;
use std::{fs, io};

macro_rules! lesson_files {
    ($($from:literal as $to:literal),*) => {
        [$(lesson_files!($from, $to: "lesson.md", "lesson.toml", "starter.rs", "solution.rs")),*]
    };
    ($from:literal, $to:literal: $($file:literal),*) => {
        ($to, [$(($file, include_str!(concat!("../", $from, "/", $file)))),*])
    };
}

/// The folder must be new or empty.
pub fn start_course(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.next().is_some() {
        return Err(io::ErrorKind::DirectoryNotEmpty.into());
    }
    for (lesson, files) in lesson_files!("02-party" as "01-party", "03-divide" as "02-divide") {
        fs::create_dir(folder.join(lesson))?;
        files.into_iter().try_for_each(|(file, text)| fs::write(folder.join(lesson).join(file), text))?;
    }
    fs::write(folder.join("introduction.md"), include_str!("../introduction.md"))?;
    fs::write(folder.join("glossary.md"), include_str!("../glossary.md"))
}
