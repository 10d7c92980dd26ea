//! Numbers the distinct items of a short list, where a hash map would cost more code than it saves time.

/// The item's position, once it is in the list.
pub fn position_or_push<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
