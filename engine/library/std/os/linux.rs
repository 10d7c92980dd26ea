//! What Linux has beyond other kinds of Unix.

pub mod fs {
    use crate::os::unix::fs::MetadataExt as Unix;

    macro_rules! renamed {
        ($($name:ident = $unix:ident: $type:ty,)*) => {
            pub trait MetadataExt {
                $(fn $name(&self) -> $type;)*
            }

            impl MetadataExt for crate::fs::Metadata {
                $(fn $name(&self) -> $type { Unix::$unix(self) })*
            }
        };
    }

    renamed! {
        st_dev = dev: u64, st_ino = ino: u64, st_mode = mode: u32, st_nlink = nlink: u64, st_uid = uid: u32, st_gid = gid: u32,
        st_rdev = rdev: u64, st_size = size: u64, st_blksize = blksize: u64, st_blocks = blocks: u64,
        st_atime = atime: i64, st_mtime = mtime: i64, st_ctime = ctime: i64,
        st_atime_nsec = atime_nsec: i64, st_mtime_nsec = mtime_nsec: i64, st_ctime_nsec = ctime_nsec: i64,
    }
}
