//! Tests and reads the bytes of a name eight at a time.
//!
//! Numbers and text differ in length from name to name. A loop over their bytes would end at a
//! branch that the CPU can't predict, which costs more than all the rest of reading a value.

use std::ops::Range;

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// The eight bytes from `start` on, with the first as the lowest. Past the end they are zero.
#[inline(always)]
pub(super) fn word(name: &[u8], start: usize) -> u64 {
    let Some(last) = name.len().checked_sub(8) else { return short_word(name, start) };
    let from = start.min(last);
    let bytes = name[from..].first_chunk().copied().unwrap_or_default();
    u64::from_le_bytes(bytes).unbounded_shr(8 * (start - from).min(8) as u32)
}

#[inline(never)]
fn short_word(name: &[u8], start: usize) -> u64 {
    name.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// The highest bit of each byte of `word` that is `byte`.
#[inline(always)]
fn equal_bytes(word: u64, byte: u8) -> u64 {
    let difference = word ^ (ONES * u64::from(byte));
    !(((difference & (ONES * 0x7F)) + ONES * 0x7F) | difference) & (ONES << 7)
}

/// The index of the month among `names` that stands at `start`, in any case.
#[inline(always)]
pub(super) fn month_at(name: &[u8], start: usize, names: &[&str; 12]) -> Option<usize> {
    // The sum of a month's second and third letter tells it from all others.
    const BY_SUM: [u8; 64] = {
        let sums = [15, 7, 19, 34, 26, 35, 33, 28, 21, 23, 37, 8];
        let mut table = [0; 64];
        let mut month = 0;
        while month < 12 {
            table[sums[month]] = month as u8;
            month += 1;
        }
        table
    };
    let &[_, second, third] = name.get(start..)?.first_chunk()?;
    let month = usize::from(BY_SUM[usize::from(second % 32 + third % 32)]);
    let text = name.get(start..start + names[month].len())?;
    text.iter().zip(names[month].bytes()).all(|(a, b)| a | 0x20 == b).then_some(month)
}

/// How many of the lowest bytes of `word` are digits.
#[inline(always)]
fn low_digits(word: u64) -> usize {
    let values = word ^ (ONES * 0x30);
    let above_nine = (values | values.wrapping_add(ONES * 6)) & (ONES * 0xF0);
    above_nine.trailing_zeros() as usize / 8
}

/// How many digits there are from `start` on.
#[inline(always)]
pub(super) fn digits_after(name: &[u8], start: usize) -> usize {
    match low_digits(word(name, start)) {
        8 => name[start..].iter().take_while(|byte| byte.is_ascii_digit()).count(),
        count => count,
    }
}

/// How many digits there are just before `end`.
#[inline(always)]
pub(super) fn digits_before(name: &[u8], end: usize) -> usize {
    match name[..end].last_chunk().map(|&bytes| low_digits(u64::from_be_bytes(bytes))) {
        Some(count @ ..8) => count,
        _ => name[..end].iter().rev().take_while(|byte| byte.is_ascii_digit()).count(),
    }
}

/// The number that the `len` digits from `start` on spell. `None` if a `u64` can't hold it.
#[inline(always)]
pub(super) fn number(name: &[u8], start: usize, len: usize) -> Option<u64> {
    if len > 8 {
        let append = |sum: u64, digit: &u8| sum.checked_mul(10)?.checked_add((digit & 15).into());
        return name[start..start + len].iter().try_fold(0, append);
    }
    // With zeros in front it has eight digits, which are joined in twos, in fours and then whole.
    let digits = (word(name, start) & (ONES * 15)).unbounded_shl(8 * (8 - len as u32));
    let twos = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some((fours & 0xFFFF) * 10_000 + (fours >> 32))
}

/// A test of one byte.
#[derive(Clone, Copy, Debug)]
pub(super) enum Byte {
    Exactly(u8),
    AnyCase(u8),
    Digit,
    Any,
}

impl Byte {
    pub fn takes_a_digit(self) -> bool {
        match self {
            Byte::Exactly(byte) | Byte::AnyCase(byte) => byte.is_ascii_digit(),
            Byte::Digit | Byte::Any => true,
        }
    }
}

/// A test of a fixed number of bytes.
#[derive(Debug)]
pub(super) struct Fixed {
    pub len: usize,
    /// A byte that must be there, with its offset. A search skips from one of these to the next.
    anchor: Option<(usize, u8)>,
    first: WordTest,
    others: Box<[WordTest]>,
}

/// A word passes if its difference from `value` has none of the bits of `mask`, with and without
/// `raise` added. That lifts a difference of more than nine from `0` into the high half of its byte.
#[derive(Clone, Copy, Debug, Default)]
struct WordTest {
    value: u64,
    raise: u64,
    mask: u64,
}

impl WordTest {
    fn new(bytes: &[Byte]) -> Self {
        bytes.iter().rev().fold(WordTest::default(), |test, byte| {
            let (value, raise, mask) = match *byte {
                Byte::AnyCase(letter) if letter.is_ascii_alphabetic() => (letter, 0, 0xDF),
                Byte::Exactly(byte) | Byte::AnyCase(byte) => (byte, 0, 0xFF),
                Byte::Digit => (b'0', 6, 0xF0),
                Byte::Any => (0, 0, 0),
            };
            WordTest {
                value: test.value << 8 | u64::from(value),
                raise: test.raise << 8 | raise,
                mask: test.mask << 8 | mask,
            }
        })
    }

    #[inline(always)]
    fn takes(self, word: u64) -> bool {
        let difference = word ^ self.value;
        (difference | difference.wrapping_add(self.raise)) & self.mask == 0
    }
}

impl Fixed {
    pub fn new(bytes: &[Byte]) -> Self {
        let mut tests = bytes.chunks(8).map(WordTest::new);
        let anchor = bytes.iter().enumerate().find_map(|(offset, byte)| match *byte {
            Byte::AnyCase(letter) if letter.is_ascii_alphabetic() => None,
            Byte::Exactly(byte) | Byte::AnyCase(byte) => Some((offset, byte)),
            Byte::Digit | Byte::Any => None,
        });
        Fixed {
            len: bytes.len(),
            anchor,
            first: tests.next().unwrap_or_default(),
            others: tests.collect(),
        }
    }

    /// Takes `starts` off from the front, or else the back, up to the first that it is at.
    #[inline(always)]
    pub fn find(&self, name: &[u8], starts: &mut Range<usize>, from_front: bool) -> Option<usize> {
        while starts.start < starts.end {
            let count = starts.len().min(8);
            let first = if from_front { starts.start } else { starts.end - count };
            let mut candidates = match self.anchor {
                Some((offset, byte)) => equal_bytes(word(name, first + offset), byte),
                None => ONES << 7,
            };
            candidates &= u64::MAX >> (64 - 8 * count);
            while candidates != 0 {
                let bit = if from_front { candidates.trailing_zeros() } else { candidates.ilog2() };
                let start = first + bit as usize / 8;
                if self.is_at(name, start) {
                    *starts = if from_front { start + 1..starts.end } else { starts.start..start };
                    return Some(start);
                }
                candidates ^= 1 << bit;
            }
            *starts = if from_front { first + count..starts.end } else { starts.start..first };
        }
        None
    }

    /// Whether `name` has such bytes from `start` on.
    #[inline(always)]
    pub fn is_at(&self, name: &[u8], start: usize) -> bool {
        let mut others = self.others.iter().zip((start + 8..).step_by(8));
        self.first.takes(word(name, start))
            && start + self.len <= name.len()
            && others.all(|(test, at)| test.takes(word(name, at)))
    }
}
