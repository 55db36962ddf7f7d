//! One sort for all the lists that are short, or are sorted once in a run.
//!
//! The standard sorts are compiled anew for each type and comparison, at about 7 KB a time.

use std::cmp::Ordering;

pub(crate) trait CompactSort<T> {
    /// As `sort_by`.
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.compact_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// As `sort`.
    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if !self.is_sorted_by(|a, b| compare(a, b).is_le()) {
            let order = sorted_places(self.len(), &|a, b| compare(&self[a], &self[b]));
            rearrange(order, &mut |a, b| self.swap(a, b));
        }
    }
}

fn sorted_places(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..len);
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Brings the item at `order[place]` to each `place`.
fn rearrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            let from = std::mem::replace(&mut order[place], place);
            swap(place, from);
            place = from;
        }
        order[place] = place;
    }
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn it_agrees_with_the_standard_stable_sort(mut items: Vec<(bool, u8)>) {
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.1 % 16);
        items.compact_sort_by_key(|item| item.1 % 16);
        assert_eq!(items, expected);
    }
}
