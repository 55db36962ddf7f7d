//! A date and time as it is put together from the numbers in a name.
//!
//! In a path the parts can come from several levels, so some may still be unknown. What is known
//! is checked at once, which keeps a walk out of the folder `2027/13`.

use jiff::civil::{Date, DateTime};

use super::types::ValueType;

/// One number of a date and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Nanosecond,
    DayOfYear,
}

/// The longest cell of a fixed length: a date and time.
const LONGEST_CELL: usize = 11;
/// Where the time starts in the cell of a date and time.
const DATE_LEN: usize = 4;

/// The numbers by [`Part`]. One that is not known yet has its least value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DateParts {
    numbers: [u32; 8],
    /// One bit for each part.
    known: u8,
}

impl Default for DateParts {
    /// The year is a leap year until it is known, so that 29 February is possible.
    #[inline]
    fn default() -> Self {
        DateParts { numbers: [0, 1, 1, 0, 0, 0, 0, 1], known: 0 }
    }
}

impl DateParts {
    /// Sets a part. Returns false if it already has another value.
    #[inline]
    pub fn set(&mut self, part: Part, number: u32) -> bool {
        let agrees = !self.has(part) | (self.get(part) == number);
        self.numbers[part as usize] = number;
        self.known |= 1 << part as u8;
        agrees
    }

    #[inline]
    fn has(&self, part: Part) -> bool {
        self.known >> part as u8 & 1 == 1
    }

    #[inline]
    fn get(&self, part: Part) -> u32 {
        self.numbers[part as usize]
    }

    /// Works out the month and day from a day of the year, and tells whether any date and time has
    /// these parts.
    #[inline]
    pub fn settle(&mut self) -> bool {
        (!self.has(Part::DayOfYear) || self.settle_day_of_year()) && self.is_possible()
    }

    /// [`settle`](Self::settle), for parts without a day of the year.
    #[inline]
    pub fn is_possible(&self) -> bool {
        let [year, month, day, hour, minute, second, ..] = self.numbers;
        let is_time = (hour < 24) & (minute < 60) & (second < 60);
        is_time && Date::new(year as i16, month as i8, day as i8).is_ok()
    }

    #[cold]
    fn settle_day_of_year(&mut self) -> bool {
        let new_year = Date::new(self.get(Part::Year) as i16, 1, 1);
        let day_of_year = self.get(Part::DayOfYear) as i16;
        match new_year.and_then(|date| date.with().day_of_year(day_of_year).build()) {
            Ok(date) if self.has(Part::Year) => {
                self.set(Part::Month, date.month() as u32) && self.set(Part::Day, date.day() as u32)
            }
            date => date.is_ok(),
        }
    }

    /// The cell for a value of type `of`, and its length. The rest of the array is zero.
    #[inline]
    pub fn cell(&self, of: ValueType) -> ([u8; 16], usize) {
        let [year, month, day, hour, minute, second, nanosecond, _] = self.numbers.map(u128::from);
        let date = year << 16 | month << 8 | day;
        let time = hour << 48 | minute << 40 | second << 32 | nanosecond;
        let (bits, len) = match of {
            ValueType::DateTime => (date << 96 | time << 40, LONGEST_CELL),
            ValueType::Time => (time << 72, LONGEST_CELL - DATE_LEN),
            _ => (date << 96, DATE_LEN),
        };
        (bits.to_be_bytes(), len)
    }

    /// How many bytes at the start of the cell no further part can change.
    pub fn known_len(&self, of: ValueType) -> usize {
        const WIDTHS: [usize; 7] = [2, 1, 1, 1, 1, 1, 4];
        let first = if of == ValueType::Time { Part::Hour as usize } else { 0 };
        let known = (first..WIDTHS.len()).take_while(|part| self.known >> part & 1 == 1);
        known.map(|part| WIDTHS[part]).sum()
    }
}

impl From<DateTime> for DateParts {
    /// The year must not be negative.
    fn from(at: DateTime) -> Self {
        let small = [at.month(), at.day(), at.hour(), at.minute(), at.second()];
        let [month, day, hour, minute, second] = small.map(|number| number as u32);
        let nanosecond = at.subsec_nanosecond() as u32;
        let numbers = [at.year() as u32, month, day, hour, minute, second, nanosecond, 1];
        DateParts { numbers, known: !(1 << Part::DayOfYear as u8) }
    }
}
