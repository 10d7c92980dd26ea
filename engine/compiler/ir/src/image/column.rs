//! A list of records, any of which can be decoded without the others.
//!
//! A list of lengths would cost nearly a byte a record after compression, so only pages have lengths. Within a
//! page each record ends with [`END`], which compresses to almost nothing.

use bytes::Bytes;
use memchr::{memchr, memchr_iter};
use std::borrow::Cow;
use std::cell::OnceCell;

const PAGE: usize = 64;
const END: u8 = 0xFF;
/// Followed by a 0, this byte stands for itself. Followed by a 1, it stands for [`END`].
const ESCAPE: u8 = 0xFE;

#[derive(Default)]
pub struct Pages {
    pub lengths: Vec<u32>,
    pub bytes: Vec<u8>,
}

impl Pages {
    pub fn of(records: impl Iterator<Item = Vec<u8>>) -> Pages {
        let mut pages = Pages::default();
        for page in records.collect::<Vec<_>>().chunks(PAGE) {
            let start = pages.bytes.len();
            // Such a page has only the places of records that lie in another part.
            let is_blank = page.iter().all(Vec::is_empty);
            for record in page.iter().filter(|_| !is_blank) {
                for &byte in record {
                    pages.bytes.push(byte.min(ESCAPE));
                    pages.bytes.extend(byte.checked_sub(ESCAPE));
                }
                pages.bytes.push(END);
            }
            pages.lengths.push((pages.bytes.len() - start) as u32);
        }
        pages
    }

    /// What [`Column::open`] takes.
    pub fn stored(&self) -> (Vec<u32>, &[u8]) {
        (self.lengths.clone(), &self.bytes)
    }
}

pub struct Column<T> {
    pages: Vec<Page<T>>,
}

/// A page is split into records on first use, so that opening the library touches little memory.
struct Page<T> {
    bytes: Bytes,
    records: OnceCell<Box<Records<T>>>,
}

struct Records<T> {
    /// Where each record starts in the page, and where the last one ends.
    bounds: [u32; PAGE + 1],
    decoded: [OnceCell<Box<T>>; PAGE],
}

impl<T> Column<T> {
    pub fn open(lengths: Vec<u32>, mut rest: Bytes) -> Column<T> {
        let pages = lengths.into_iter().map(|length| rest.split_to(length as usize));
        Column { pages: pages.map(|bytes| Page { bytes, records: OnceCell::new() }).collect() }
    }

    pub fn get(&self, index: u32, decode: impl FnOnce(&[u8]) -> T) -> &T {
        let (page, position) = (&self.pages[index as usize / PAGE], index as usize % PAGE);
        let split =
            || Box::new(Records { bounds: bounds(&page.bytes), decoded: [const { OnceCell::new() }; PAGE] });
        let Records { bounds, decoded } = &**page.records.get_or_init(split);
        decoded[position].get_or_init(|| {
            let record = &page.bytes[bounds[position] as usize..bounds[position + 1] as usize - 1];
            Box::new(decode(&unescaped(record)))
        })
    }
}

fn bounds(page: &[u8]) -> [u32; PAGE + 1] {
    let mut bounds = [0; PAGE + 1];
    for (start, end) in bounds[1..].iter_mut().zip(memchr_iter(END, page)) {
        *start = end as u32 + 1;
    }
    bounds
}

fn unescaped(record: &[u8]) -> Cow<'_, [u8]> {
    if memchr(ESCAPE, record).is_none() {
        return record.into();
    }
    let mut bytes = record.iter().copied();
    let mut plain = Vec::with_capacity(record.len());
    while let Some(byte) = bytes.next() {
        plain.push(if byte == ESCAPE { ESCAPE + bytes.next().unwrap_or(0) } else { byte });
    }
    plain.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_record_comes_back_whatever_its_bytes() {
        let record = |index: u8| (0..index % 5).map(|step| index.wrapping_add(step)).collect::<Vec<u8>>();
        let pages = Pages::of((0..=u8::MAX).map(record));
        let column = Column::open(pages.lengths, pages.bytes.into());
        for index in (0..=u8::MAX).rev() {
            assert_eq!(*column.get(index.into(), <[u8]>::to_vec), record(index));
        }
    }
}
