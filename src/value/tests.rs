//! Conditions, from their text to the cells that they allow.

use std::time::SystemTime;

use jiff::Timestamp;

use super::Resolve;
use super::{Allowed, Cells, Condition, ValueType, time_zone};
use crate::pattern::NameFilter;
use crate::{Error, PathPattern, Pattern};

/// 2 January 2027, 00:30 in Zurich.
const JUST_AFTER_MIDNIGHT: &str = "2027-01-01T23:30Z";

fn resolve(condition: &str, of: ValueType, now: &str) -> Result<Allowed, Error> {
    let condition: Condition = condition.parse()?;
    let now = SystemTime::try_from(now.parse::<Timestamp>().unwrap()).unwrap();
    condition.check("x", of, true)?;
    condition.resolve("x", of, now, Some(&time_zone("europe/zurich")?))
}

#[test]
fn conditions_are_worked_out_for_the_run() {
    use ValueType::{Date, DateTime, Int, Month, Text, Time, Year};
    let rows = [
        ("today", Date, "2027-01-02"),
        (" Yesterday ", Date, "2027-01-01"),
        ("7 days ago to today", Date, "2026-12-26 to 2027-01-02"),
        ("between 2 weeks ago and in 1 day", Date, "2026-12-19 to 2027-01-03"),
        ("since 1 month ago", Date, "at least 2026-12-02"),
        ("before today", Date, "at most 2027-01-01"),
        ("last month", Date, "2026-12-01 to 2026-12-31"),
        ("after 2028-02", Date, "at least 2028-03-01"),
        ("[20270101, 2025]", Date, "2027-01-01 or 2025-01-01 to 2025-12-31"),
        ("2030-01-01 to today", Date, "an empty range"),
        ("yesterday", Month, "2027-01"),
        ("before today", Month, "at most 2026-12"),
        ("last year to today", Year, "2026 to 2027"),
        ("yesterday", DateTime, "2027-01-01"),
        ("2 hours ago to now", DateTime, "2027-01-01T22:30:00 to 2027-01-02T00:30:00"),
        ("until 2027-01-01 10:30", DateTime, "at most 2027-01-01T10:30:59"),
        ("before 6:00", Time, "at most 05:59:59"),
        ("at least 2", Int, "at least 2"),
        (">2", Int, "at least 3"),
        ("'007'", Int, "7"),
        ("2 to 5", Int, "2 to 5"),
        ("[today, 007, Back to School]", Text, "today or 007 or Back to School"),
        (r#""at least 2""#, Text, "at least 2"),
    ];
    for (condition, of, resolved) in rows {
        let allowed = resolve(condition, of, JUST_AFTER_MIDNIGHT).unwrap();
        assert_eq!(allowed.to_string(), resolved, "{condition}");
    }
}

#[test]
fn days_follow_the_calendar_and_hours_the_elapsed_time_when_clocks_change() {
    let show = |condition, of, now| resolve(condition, of, now).unwrap().to_string();
    // 28 March 2027 has 23 hours in Zurich, and 31 October has 25.
    assert_eq!(show("yesterday", ValueType::Date, "2027-03-29T00:30+02"), "2027-03-28");
    assert_eq!(show("yesterday", ValueType::Date, "2027-10-31T23:30+01"), "2027-10-30");
    let since = show("since 1 hour ago", ValueType::DateTime, "2027-03-28T03:30+02");
    assert_eq!(since, "at least 2027-03-28T01:30:00");
}

#[test]
fn a_condition_that_cannot_be_meant_is_refused() {
    use ValueType::{Date, Int, Text, Time};
    let rows = [
        ("today", Int, "`today` is not a number"),
        ("18446744073709551616", Int, "is not a number"),
        ("-1", Int, "is not a number"),
        ("5 to 2", Int, "no value lies in it"),
        ("less than 0", Int, "no value lies in it"),
        ("today to yesterday", Date, "no value lies in it"),
        ("2027-02-31", Date, "is not a date"),
        ("27-01-01", Date, "is not a date"),
        ("01.02.2027", Date, "is not a date"),
        ("at least 7 days ago", Date, "`until 7 days ago` or `since 7 days ago`"),
        ("today", Time, "is not a time"),
        ("at least 2", Text, "{n:int}"),
        ("7 days ago to today", Text, "the value is text"),
        ("EU or US", Text, "[EU, US]"),
        ("[]", Text, "an empty list"),
    ];
    for (condition, of, message) in rows {
        let error = resolve(condition, of, JUST_AFTER_MIDNIGHT).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(Condition::today().check("x", Text, true).is_err());
    let error = Condition::today().check("day", Date, false).unwrap_err();
    assert!(error.to_string().contains("needs a `time_zone`"));
    assert!(Condition::today().needs_clock(Date) && !Condition::today().needs_clock(Text));
    assert!(time_zone("Etc/Unknown").is_err());
}

#[test]
fn a_partly_read_date_prunes_folders() {
    let pattern = PathPattern::template("{day:%Y/%m/%d}/*.csv").unwrap();
    let allowed = resolve("3 days ago to today", ValueType::Date, JUST_AFTER_MIDNIGHT).unwrap();
    let is_entered = |path: &str| {
        let enter = |at, folder: &str| pattern.enter(&at, folder.as_bytes(), false);
        let at = path.split('/').fold(pattern.start(), enter);
        pattern.could_satisfy(&at, |cells| allowed.could_contain(cells, 0))
    };
    assert!(["2026", "2027", "2026/12", "2026/12/30", "2027/01/02"].into_iter().all(is_entered));
    assert!(
        !["2025", "2026/11", "2027/13", "2026/12/29", "2027/01/03"].into_iter().any(is_entered)
    );
}

#[test]
fn a_bad_value_says_what_is_wrong() {
    let filter = NameFilter::from(Pattern::template("{day:%Y%m%d}_{n:int}").unwrap());
    let message = |name: &str| {
        let read = filter.read_values(name.as_bytes(), &Cells::default(), &mut Cells::default());
        read.unwrap_err().to_string()
    };
    assert_eq!(message("20270231_1"), "20270231 is not a date");
    assert_eq!(message("20270101_99999999999999999999"), "99999999999999999999 is too large");
}
