//! The size and the alignment of a block.

use crate::fmt;
use crate::ptr::NonNull;

/// The alignment is a power of two, and the size rounded up to it fits an `isize`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_null]
pub struct Layout {
    pub(crate) align: usize,
    pub(crate) size: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutError;

error_text!(LayoutError, "invalid parameters to Layout::from_size_align");

const fn is_valid(size: usize, align: usize) -> bool { align.is_power_of_two() && size <= (1 << 63) - align }

impl Layout {
    pub const fn new<T>() -> Layout { Layout { size: size_of::<T>(), align: align_of::<T>() } }
    pub const fn for_value<T: ?Sized>(value: &T) -> Layout { Layout { size: size_of_val(value), align: align_of_val(value) } }
    pub const fn array<T>(count: usize) -> Result<Layout, LayoutError> { Layout::new::<T>().repeat_packed(count) }

    pub const fn from_size_align(size: usize, align: usize) -> Result<Layout, LayoutError> {
        if is_valid(size, align) { Ok(Layout { size, align }) } else { Err(LayoutError) }
    }

    pub const unsafe fn from_size_align_unchecked(size: usize, align: usize) -> Layout {
        require!(is_valid(size, align), "`Layout::from_size_align_unchecked` is given no valid layout");
        Layout { size, align }
    }

    pub const fn size(&self) -> usize { self.size }
    pub const fn align(&self) -> usize { self.align }
    pub const fn dangling_ptr(&self) -> NonNull<u8> { NonNull(self.align as *const u8) }
    pub const fn pad_to_align(&self) -> Layout { Layout { size: self.padded_to(self.align), align: self.align } }

    const fn padded_to(&self, align: usize) -> usize { (self.size + (align - 1)) & !(align - 1) }

    pub const fn align_to(&self, align: usize) -> Result<Layout, LayoutError> {
        if align.is_power_of_two() { Layout::from_size_align(self.size, self.align.max(align)) } else { Err(LayoutError) }
    }

    /// No padding follows the last copy.
    pub const fn repeat(&self, count: usize) -> Result<(Layout, usize), LayoutError> {
        let padded = self.pad_to_align();
        let all_but_last = padded.repeat_packed(count.saturating_sub(1))?;
        Ok((if count == 0 { all_but_last } else { all_but_last.extend_packed(*self)? }, padded.size))
    }

    pub const fn repeat_packed(&self, count: usize) -> Result<Layout, LayoutError> {
        match self.size.checked_mul(count) { Some(size) => Layout::from_size_align(size, self.align), None => Err(LayoutError) }
    }

    pub const fn extend(&self, next: Layout) -> Result<(Layout, usize), LayoutError> {
        let offset = self.padded_to(next.align);
        Ok((Layout::from_size_align(offset + next.size, self.align.max(next.align))?, offset))
    }

    pub const fn extend_packed(&self, next: Layout) -> Result<Layout, LayoutError> {
        Layout::from_size_align(self.size + next.size, self.align)
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let align = format_args!("{:?} (1 << {:?})", self.align, self.align.trailing_zeros());
        f.debug_struct("Layout").field("size", &self.size).field("align", &align).finish()
    }
}
