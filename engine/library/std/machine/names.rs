//! The calls that add, move and remove names.

use super::nodes::{FOLDER, Id, KIND, LINK, MAY_ENTER, MAY_WRITE};
use super::paths::Place;
use super::{Outcome, System, USER};

/// In a folder with this bit, such as `/tmp`, only the owner of a file can remove it.
const STICKY: u32 = 0o1000;

/// A path, and the folder that it begins at if it is relative.
pub type At<'a> = (Id, &'a [u8]);

impl System {
    fn may_change(&mut self, place: &Place) -> Outcome<()> {
        let folder = self.node(place.folder).status;
        refuse!(ENOENT if folder.links == 0);
        if folder.owner != USER && folder.mode & MAY_WRITE == 0 {
            // Under Cargo the test may be root's. Listing the folder tells the host that the test has left its project.
            self.children(place.folder);
        }
        folder.permits(MAY_WRITE | MAY_ENTER)?;
        let is_guarded = folder.mode & STICKY != 0 && folder.owner != USER;
        refuse!(EPERM if is_guarded && place.node.is_some_and(|node| self.node(node).status.owner != USER));
        Ok(())
    }

    fn attach(&mut self, place: &Place, node: Id) {
        let is_folder = self.node(node).kind() == FOLDER;
        self.node(node).parent = place.folder;
        let folder = self.node(place.folder);
        folder.status.links += is_folder as u32;
        folder.set_entry(&place.name, Some(node));
        folder.note_new_content();
    }

    fn detach(&mut self, place: &Place, node: Id) {
        let is_folder = self.node(node).kind() == FOLDER;
        let folder = self.node(place.folder);
        // The host's folders start with two links, whatever they hold.
        folder.status.links = (folder.status.links - is_folder as u32).max(2);
        folder.set_entry(&place.name, None);
        folder.note_new_content();
    }

    fn unlink(&mut self, place: &Place, id: Id) {
        self.detach(place, id);
        let node = self.node(id);
        node.status.links = if node.kind() == FOLDER { 0 } else { node.status.links - 1 };
        node.note_change();
        self.release(id);
    }

    fn vacant(&mut self, (start, path): At, is_folder: bool) -> Outcome<Place> {
        let place = self.place(start, path, false)?;
        refuse!(EEXIST if place.node.is_some());
        refuse!(ENOENT if place.wants_folder && !is_folder);
        Ok(place)
    }

    pub(super) fn create(&mut self, place: &Place, mode: u32) -> Outcome<Id> {
        self.may_change(place)?;
        let node = self.new_node(if mode & KIND == LINK { mode } else { mode & !self.umask }, place.folder);
        self.attach(place, node);
        Ok(node)
    }

    /// The mode includes the kind.
    pub fn make(&mut self, at: At, mode: u32) -> Outcome<Id> {
        let place = self.vacant(at, mode & KIND == FOLDER)?;
        self.create(&place, mode)
    }

    pub fn make_folder(&mut self, at: At, mode: u32) -> Outcome<()> { self.make(at, FOLDER | mode & 0o1777).map(drop) }

    pub fn make_symbolic_link(&mut self, target: &[u8], at: At) -> Outcome<()> {
        refuse!(ENOENT if target.is_empty());
        let link = self.make(at, LINK | 0o777)?;
        self.node(link).status.size = target.len() as u64;
        Ok(self.node(link).bytes().extend_from_slice(target))
    }

    pub fn read_link(&mut self, (start, path): At) -> Outcome<&[u8]> {
        let link = self.find(start, path, false)?;
        refuse!(EINVAL if self.node(link).kind() != LINK);
        Ok(self.node(link).bytes())
    }

    pub fn make_hard_link(&mut self, node: Id, at: At) -> Outcome<()> {
        let place = self.vacant(at, false)?;
        self.may_change(&place)?;
        refuse!(EPERM if self.node(node).kind() == FOLDER);
        self.node(node).status.links += 1;
        self.node(node).note_change();
        Ok(self.attach(&place, node))
    }

    pub fn remove(&mut self, (start, path): At, is_folder: bool) -> Outcome<()> {
        let place = self.place(start, path, false)?;
        let node = self.existing(&place)?;
        refuse!(EISDIR if !place.is_entry() && !is_folder);
        refuse!(EINVAL if place.name == b".");
        refuse!(ENOTEMPTY if place.name == b"..");
        refuse!(EBUSY if place.name.is_empty());
        self.may_remove(&place, node, is_folder)?;
        Ok(self.unlink(&place, node))
    }

    fn may_remove(&mut self, place: &Place, node: Id, as_folder: bool) -> Outcome<()> {
        self.may_change(place)?;
        let is_folder = self.node(node).kind() == FOLDER;
        refuse!(EISDIR if is_folder && !as_folder);
        refuse!(ENOTDIR if !is_folder && as_folder);
        refuse!(ENOTEMPTY if is_folder && !self.children(node).is_empty());
        Ok(())
    }

    pub fn rename(&mut self, from: At, to: At, may_replace: bool) -> Outcome<()> {
        let (source, target) = (self.place(from.0, from.1, false)?, self.place(to.0, to.1, false)?);
        refuse!(EBUSY if !source.is_entry() || !target.is_entry());
        let node = self.existing(&source)?;
        refuse!(EEXIST if !may_replace && target.node.is_some());
        let is_folder = self.node(node).kind() == FOLDER;
        refuse!(ENOTDIR if target.wants_folder && !is_folder);
        refuse!(EINVAL if self.lies_in(target.folder, node));
        refuse!(ENOTEMPTY if target.node.is_some_and(|replaced| self.lies_in(source.folder, replaced)));
        if target.node == Some(node) {
            return Ok(());
        }
        self.may_change(&source)?;
        self.may_change(&target)?;
        if let Some(replaced) = target.node {
            self.may_remove(&target, replaced, is_folder)?;
            self.unlink(&target, replaced);
        }
        self.detach(&source, node);
        self.node(node).note_change();
        Ok(self.attach(&target, node))
    }

    fn lies_in(&mut self, mut folder: Id, outer: Id) -> bool {
        while folder != outer && folder != Id::ROOT {
            folder = self.node(folder).parent;
        }
        folder == outer
    }
}
