//! The page's addresses. They live in the fragment, so they work under any path of any static host.

use leptos::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Playground,
    Examples,
    Example(String),
    /// The part of a share link that `share` reads.
    Shared(String),
    Course,
    Lesson(String),
    Glossary,
    Unknown,
}

impl Route {
    pub fn current() -> Self {
        let fragment = location().hash().unwrap_or_default();
        let path = fragment.trim_matches(['#', '/']);
        match path.split_once('/').unwrap_or((path, "")) {
            ("", _) => Self::Playground,
            ("examples", "") => Self::Examples,
            ("examples", slug) => Self::Example(slug.to_owned()),
            ("share", payload) => Self::Shared(payload.to_owned()),
            ("learn", "") => Self::Course,
            ("learn", slug) => Self::Lesson(slug.to_owned()),
            ("glossary", "") => Self::Glossary,
            _ => Self::Unknown,
        }
    }

    pub fn href(&self) -> String {
        match self {
            Self::Playground | Self::Unknown => "#/".to_owned(),
            Self::Examples => "#/examples".to_owned(),
            Self::Example(slug) => format!("#/examples/{slug}"),
            Self::Shared(payload) => format!("#/share/{payload}"),
            Self::Course => "#/learn".to_owned(),
            Self::Lesson(slug) => format!("#/learn/{slug}"),
            Self::Glossary => "#/glossary".to_owned(),
        }
    }

    /// The entry of the site's menu that this address belongs under.
    pub fn section(&self) -> Self {
        match self {
            Self::Playground | Self::Shared(_) => Self::Playground,
            Self::Examples | Self::Example(_) => Self::Examples,
            Self::Course | Self::Lesson(_) => Self::Course,
            Self::Glossary | Self::Unknown => self.clone(),
        }
    }
}
