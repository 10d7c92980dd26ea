//! The page's addresses. They live in the fragment, so they work under any path of any static host.

use leptos::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Route {
    Playground,
    Examples,
    Example(String),
    /// A share link, with the data that `share::decode` unpacks.
    Shared(String),
    /// A share link that is shown without the site around it, for an `<iframe>`.
    Framed(String),
    Course(Track),
    Lesson(Track, String),
    Glossary,
    /// The snippet at another address, shown to a room.
    Presented(Box<Route>),
    Unknown,
}

/// A way through the course.
#[derive(Clone, Copy, PartialEq)]
pub enum Track {
    Whole,
    Workshop,
}

impl Route {
    pub fn current() -> Self {
        let fragment = location().hash().unwrap_or_default();
        let path = fragment.trim_matches(['#', '/']);
        match path.strip_prefix("present") {
            Some(subject) => Self::Presented(Box::new(Self::parse(subject.trim_start_matches('/')))),
            None => Self::parse(path),
        }
    }

    fn parse(path: &str) -> Self {
        match path.split_once('/').unwrap_or((path, "")) {
            ("", _) => Self::Playground,
            ("examples", "") => Self::Examples,
            ("examples", slug) => Self::Example(slug.to_owned()),
            ("share", payload) => Self::Shared(payload.to_owned()),
            ("embed", payload) => Self::Framed(payload.to_owned()),
            ("learn", "") => Self::Course(Track::Whole),
            ("learn", slug) => Self::Lesson(Track::Whole, slug.to_owned()),
            ("workshop", "") => Self::Course(Track::Workshop),
            ("workshop", slug) => Self::Lesson(Track::Workshop, slug.to_owned()),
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
            Self::Framed(payload) => format!("#/embed/{payload}"),
            Self::Course(Track::Whole) => "#/learn".to_owned(),
            Self::Course(Track::Workshop) => "#/workshop".to_owned(),
            Self::Lesson(track, slug) => format!("{}/{slug}", Self::Course(*track).href()),
            Self::Glossary => "#/glossary".to_owned(),
            Self::Presented(subject) => subject.href().replacen('#', "#/present", 1),
        }
    }

    /// The data of the share link in this address, which must be unpacked before the screen can show.
    pub fn payload(&self) -> Option<&str> {
        match self {
            Self::Shared(payload) | Self::Framed(payload) => Some(payload),
            Self::Presented(subject) => subject.payload(),
            _ => None,
        }
    }

    pub fn needs_gallery(&self) -> bool {
        match self {
            Self::Presented(subject) => subject.needs_gallery(),
            _ => matches!(self, Self::Examples | Self::Example(_)),
        }
    }

    pub fn visit(&self) {
        // The browser refuses only a malformed address, which a route never gives.
        _ = location().set_hash(&self.href());
    }

    /// The entry of the site's menu that this address belongs under, or none for a screen without the menu.
    pub fn section(&self) -> Option<Self> {
        match self {
            Self::Playground | Self::Shared(_) => Some(Self::Playground),
            Self::Examples | Self::Example(_) => Some(Self::Examples),
            Self::Course(_) | Self::Lesson(..) => Some(Self::Course(Track::Whole)),
            Self::Glossary | Self::Unknown => Some(self.clone()),
            Self::Framed(_) | Self::Presented(_) => None,
        }
    }
}

/// The address of this page, without its fragment.
pub fn home() -> String {
    location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}
