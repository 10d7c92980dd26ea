//! Modes, owners, links and offsets.

use crate::fs::{DirBuilder, DirEntry, File, FileType, Metadata, OpenOptions, Permissions, at, find, without_nul};
use crate::io::{Read, Result, Write};
use crate::machine::errno::EPERM;
use crate::machine::nodes::{self, Id};
use crate::machine::{system, transfer};
use crate::os::fd::{AsFd, AsRawFd};
use crate::path::Path;

pub fn symlink<P: AsRef<Path>, Q: AsRef<Path>>(original: P, link: Q) -> Result<()> {
    Ok(system().make_symbolic_link(without_nul(&original.as_ref().0)?, at(link.as_ref())?)?)
}

fn set_owner(node: Id, user: Option<u32>, group: Option<u32>) -> Result<()> {
    Ok(system().set_owner(node, user.unwrap_or(u32::MAX), group.unwrap_or(u32::MAX))?)
}

pub fn chown<P: AsRef<Path>>(path: P, user: Option<u32>, group: Option<u32>) -> Result<()> { set_owner(find(path.as_ref(), true)?, user, group) }
pub fn lchown<P: AsRef<Path>>(path: P, user: Option<u32>, group: Option<u32>) -> Result<()> { set_owner(find(path.as_ref(), false)?, user, group) }
pub fn fchown<F: AsFd>(file: F, user: Option<u32>, group: Option<u32>) -> Result<()> { set_owner(system().node_of(file.as_fd().as_raw_fd())?, user, group) }

/// Only root may.
pub fn chroot<P: AsRef<Path>>(folder: P) -> Result<()> { find(folder.as_ref(), true).and(Err(EPERM.into())) }

/// Declares a trait of getters together with its one impl.
macro_rules! extension {
    ($trait:ident for $type:ty, |$value:ident| $($name:ident: $result:ty = $body:expr,)*) => {
        pub trait $trait {
            $(fn $name(&self) -> $result;)*
        }

        impl $trait for $type {
            $(fn $name(&self) -> $result {
                let $value = self;
                $body
            })*
        }
    };
}

extension! { MetadataExt for Metadata, |it|
    dev: u64 = nodes::DISK,
    ino: u64 = it.0.inode,
    mode: u32 = it.0.mode,
    nlink: u64 = it.0.links as u64,
    uid: u32 = it.0.owner,
    gid: u32 = it.0.owner,
    rdev: u64 = it.0.device,
    size: u64 = it.0.size,
    atime: i64 = it.0.accessed.seconds_and_nanoseconds()[0],
    atime_nsec: i64 = it.0.accessed.seconds_and_nanoseconds()[1],
    mtime: i64 = it.0.modified.seconds_and_nanoseconds()[0],
    mtime_nsec: i64 = it.0.modified.seconds_and_nanoseconds()[1],
    ctime: i64 = it.0.changed.seconds_and_nanoseconds()[0],
    ctime_nsec: i64 = it.0.changed.seconds_and_nanoseconds()[1],
    blksize: u64 = nodes::BLOCK_BYTES,
    blocks: u64 = it.0.blocks(),
}

extension! { FileTypeExt for FileType, |it|
    is_block_device: bool = it.0 == nodes::BLOCK_DEVICE,
    is_char_device: bool = it.0 == nodes::DEVICE,
    is_fifo: bool = it.0 == nodes::PIPE,
    is_socket: bool = it.0 == nodes::SOCKET,
}

extension!(DirEntryExt for DirEntry, |it| ino: u64 = system().node(it.node).status.inode,);

pub trait PermissionsExt {
    fn mode(&self) -> u32;
    fn set_mode(&mut self, mode: u32);
    fn from_mode(mode: u32) -> Self;
}

impl PermissionsExt for Permissions {
    fn mode(&self) -> u32 { self.0 }
    fn set_mode(&mut self, mode: u32) { self.0 = mode }
    fn from_mode(mode: u32) -> Permissions { Permissions(mode) }
}

pub trait OpenOptionsExt {
    fn mode(&mut self, mode: u32) -> &mut Self;
    fn custom_flags(&mut self, flags: i32) -> &mut Self;
}

impl OpenOptionsExt for OpenOptions {
    fn mode(&mut self, mode: u32) -> &mut OpenOptions {
        self.mode = mode;
        self
    }

    fn custom_flags(&mut self, flags: i32) -> &mut OpenOptions {
        self.custom_flags = flags;
        self
    }
}

pub trait DirBuilderExt {
    fn mode(&mut self, mode: u32) -> &mut Self;
}

impl DirBuilderExt for DirBuilder {
    fn mode(&mut self, mode: u32) -> &mut DirBuilder {
        self.mode = mode;
        self
    }
}

pub trait FileExt {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<usize>;
    fn write_at(&self, bytes: &[u8], offset: u64) -> Result<usize>;
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> Result<()> { Positioned { file: self, offset }.read_exact(buffer) }
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> Result<()> { Positioned { file: self, offset }.write_all(bytes) }
}

impl FileExt for File {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<usize> { Ok(transfer::read(self.0.fd, buffer, Some(offset))?) }
    fn write_at(&self, bytes: &[u8], offset: u64) -> Result<usize> { Ok(transfer::write(self.0.fd, bytes, Some(offset))?) }
}

/// A file with a position of its own.
struct Positioned<'a, F: ?Sized> {
    file: &'a F,
    offset: u64,
}

impl<F: ?Sized + FileExt> Read for Positioned<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> { self.file.read_at(buffer, self.offset).inspect(|&count| self.offset += count as u64) }
}

impl<F: ?Sized + FileExt> Write for Positioned<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> { self.file.write_at(bytes, self.offset).inspect(|&count| self.offset += count as u64) }
    fn flush(&mut self) -> Result<()> { Ok(()) }
}
