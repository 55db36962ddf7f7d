//! The values that a caller's own sort key can have.

use std::cmp::Reverse;
use std::time::SystemTime;

use crate::listing::Nanos;

/// A value to sort by: an integer, text, a time, or an option or tuple of those.
///
/// Values sort as their [`Ord`] does. To sort by a type of your own, return its fields as a tuple.
pub trait SortKey {
    /// Appends bytes that sort as the value does. No value's bytes may begin another's.
    fn write_key(&self, key: &mut Vec<u8>);
}

macro_rules! integer_keys {
    ($($integer:ty),*) => {$(
        impl SortKey for $integer {
            #[inline]
            fn write_key(&self, key: &mut Vec<u8>) {
                // Flips the sign bit, if there is one.
                key.extend_from_slice(&(self ^ Self::MIN).to_be_bytes());
            }
        }
    )*};
}
integer_keys!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! tuple_keys {
    ($(($($item:ident $index:tt),*)),*) => {$(
        impl<$($item: SortKey),*> SortKey for ($($item,)*) {
            fn write_key(&self, key: &mut Vec<u8>) {
                $(self.$index.write_key(key);)*
            }
        }
    )*};
}
tuple_keys!((A 0, B 1), (A 0, B 1, C 2), (A 0, B 1, C 2, D 3));

impl SortKey for bool {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.push((*self).into());
    }
}

impl SortKey for str {
    fn write_key(&self, key: &mut Vec<u8>) {
        // UTF-8 has no 0xFF, so adding one frees 0 to end the text.
        key.extend(self.bytes().map(|byte| byte + 1).chain([0]));
    }
}

impl SortKey for String {
    fn write_key(&self, key: &mut Vec<u8>) {
        self.as_str().write_key(key);
    }
}

impl SortKey for SystemTime {
    fn write_key(&self, key: &mut Vec<u8>) {
        Nanos::from(*self).0.write_key(key);
    }
}

impl<K: SortKey + ?Sized> SortKey for &K {
    fn write_key(&self, key: &mut Vec<u8>) {
        K::write_key(self, key);
    }
}

impl<K: SortKey> SortKey for Option<K> {
    fn write_key(&self, key: &mut Vec<u8>) {
        self.is_some().write_key(key);
        self.iter().for_each(|value| value.write_key(key));
    }
}

impl<K: SortKey, const N: usize> SortKey for [K; N] {
    fn write_key(&self, key: &mut Vec<u8>) {
        self.iter().for_each(|value| value.write_key(key));
    }
}

impl<K: SortKey> SortKey for Reverse<K> {
    fn write_key(&self, key: &mut Vec<u8>) {
        let start = key.len();
        self.0.write_key(key);
        key[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
}
