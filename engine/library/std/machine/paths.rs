//! Follows a path to its node, by the rules of Linux's `path_resolution(7)`.

use super::errno::ENOENT;
use super::nodes::{FOLDER, Id, LINK, MAY_ENTER};
use super::{Outcome, System};

const PATH_BYTES: usize = 4095;
const NAME_BYTES: usize = 255;
const MOST_LINKS: u32 = 40;

/// The last name of a path, in its folder. It need not exist.
pub(super) struct Place {
    pub folder: Id,
    /// Empty for the root.
    pub name: Vec<u8>,
    pub node: Option<Id>,
    /// The path ends in a slash, so only a folder will do.
    pub wants_folder: bool,
}

impl Place {
    /// Whether the name is an entry that could be removed.
    pub fn is_entry(&self) -> bool { !matches!(self.name[..], [] | [b'.'] | [b'.', b'.']) }
}

impl System {
    /// A relative path begins at `start`. `follows` is about a link in the last place: others are always followed.
    pub fn find(&mut self, start: Id, path: &[u8], follows: bool) -> Outcome<Id> {
        let place = self.place(start, path, follows || path.last() == Some(&b'/'))?;
        self.existing(&place)
    }

    pub(super) fn existing(&mut self, place: &Place) -> Outcome<Id> {
        let node = place.node.ok_or(ENOENT)?;
        refuse!(ENOTDIR if place.wants_folder && self.node(node).kind() != FOLDER);
        Ok(node)
    }

    pub(super) fn place(&mut self, start: Id, path: &[u8], follows: bool) -> Outcome<Place> {
        refuse!(ENAMETOOLONG if path.len() > PATH_BYTES);
        self.walk(start, path, follows, &mut 0)
    }

    fn walk(&mut self, start: Id, path: &[u8], follows: bool, links: &mut u32) -> Outcome<Place> {
        refuse!(ENOENT if path.is_empty());
        let start = if path[0] == b'/' { Id::ROOT } else { start };
        let mut place = Place { folder: start, name: Vec::new(), node: Some(start), wants_folder: false };
        let mut names = path.split(|&byte| byte == b'/').filter(|name| !name.is_empty()).peekable();
        while let Some(name) = names.next() {
            let folder = place.node.ok_or(ENOENT)?;
            refuse!(ENOTDIR if self.node(folder).kind() != FOLDER);
            self.node(folder).status.permits(MAY_ENTER)?;
            refuse!(ENAMETOOLONG if name.len() > NAME_BYTES);
            let node = match name {
                [b'.'] => Some(folder),
                [b'.', b'.'] => Some(self.node(folder).parent),
                _ => self.child(folder, name),
            };
            place = match node {
                Some(link) if self.node(link).kind() == LINK && (follows || names.peek().is_some()) => {
                    *links += 1;
                    refuse!(ELOOP if *links > MOST_LINKS);
                    let target = self.node(link).bytes().clone();
                    self.walk(folder, &target, true, links)?
                }
                _ => Place { folder, name: name.to_vec(), node, wants_folder: false },
            };
        }
        place.wants_folder |= path[path.len() - 1] == b'/';
        Ok(place)
    }

    /// The absolute path of what `path` leads to, without links or dots.
    pub fn real_path(&mut self, start: Id, path: &[u8]) -> Outcome<Vec<u8>> {
        let place = self.place(start, path, true)?;
        let node = self.existing(&place)?;
        self.path_of(node, if self.node(node).kind() == FOLDER { None } else { Some(&place) })
    }

    /// A file may have several names, of which `place` picks one.
    pub(super) fn path_of(&mut self, mut node: Id, mut place: Option<&Place>) -> Outcome<Vec<u8>> {
        let mut path = Vec::new();
        while node != Id::ROOT {
            let parent = place.map_or(self.node(node).parent, |place| place.folder);
            let name = match place.take() {
                Some(place) => &place.name,
                None => self.node(parent).name_of(node).ok_or(ENOENT)?,
            };
            (path, node) = ([b"/", name, &path].concat(), parent);
        }
        Ok(if path.is_empty() { b"/".to_vec() } else { path })
    }

    pub fn any_path_of(&mut self, node: Id) -> Outcome<Vec<u8>> { self.path_of(node, None) }

    pub fn change_folder(&mut self, folder: Id) -> Outcome<()> {
        refuse!(ENOTDIR if self.node(folder).kind() != FOLDER);
        self.node(folder).status.permits(MAY_ENTER)?;
        self.working_folder = folder;
        Ok(())
    }
}
