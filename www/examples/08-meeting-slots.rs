//! Meeting slots: Iterators and closures that merge busy times.

use std::ops::Range;

fn merge(mut busy: Vec<Range<u32>>) -> Vec<Range<u32>> {
    busy.retain(|r| !r.is_empty());
    busy.sort_by_key(|r| r.start);
    busy.into_iter().fold(Vec::new(), |mut acc: Vec<Range<u32>>, r| {
        if let Some(last) = acc.last_mut()
            && r.start <= last.end
        {
            last.end = last.end.max(r.end);
        } else {
            acc.push(r);
        }
        acc
    })
}

fn first_gap(busy: Vec<Range<u32>>, minutes: u32) -> Option<Range<u32>> {
    merge(busy)
        .windows(2)
        .map(|w| w[0].end..w[1].start)
        .find(|gap| gap.end - gap.start >= minutes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_meetings_join() {
        assert_eq!(merge(vec![600..660, 540..610, 700..700, 720..780]), vec![540..660, 720..780]);
    }

    #[test]
    fn finds_half_an_hour() {
        let gap = first_gap(vec![540..600, 615..700, 760..800], 30).expect("there is a gap");
        assert!(gap.contains(&720));
    }
}
