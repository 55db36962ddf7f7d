//! A condition, then names: it must read back from its text, and a selector that accepts it must
//! take the files that the oracle takes.

#![no_main]

use std::time::{Duration, UNIX_EPOCH};

use fileselect::{Condition, Context, FileSelector, Listing, Pattern, Selector, oracle, time_zone};
use fileselect_fuzz::{Everywhere, Input, shown};

/// A template of each type, with names that it takes.
const TYPES: [(&str, &[&str]); 7] = [
    ("{x}", &["a", "today", "007", "2 to 5", "a, b", "\"a\""]),
    ("{x:int}", &["0", "2", "007", "18446744073709551615"]),
    ("{x:%F}", &["0000-01-01", "2026-12-31", "2027-01-01", "2027-01-02", "9999-12-31"]),
    ("{x:%Y%m}", &["000001", "202612", "202701", "999912"]),
    ("{x:%Y}", &["0000", "2026", "2027", "9999"]),
    ("{x:%F_%H%M}", &["0000-01-01_0000", "2027-01-01_2359", "2027-01-02_0030", "9999-12-31_2359"]),
    ("{x:%H%M%S}", &["000000", "060000", "235959"]),
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut input = Input::new(data);
    let text = input.text();
    let as_text = Condition::equal_to(&*text);
    assert_eq!(as_text.to_string().parse::<Condition>().unwrap(), as_text);
    let Some(condition) = shown(text.parse::<Condition>()) else { return };
    assert_eq!(condition.to_string().parse::<Condition>().unwrap(), condition);

    let (template, names) = TYPES[usize::from(input.options) % TYPES.len()];
    let pattern = Pattern::template(template).unwrap();
    let zone = time_zone("Europe/Zurich").unwrap();
    let builder = Selector::builder("in").include(pattern.clone()).time_zone(zone.clone());
    let Some(selector) = shown(builder.where_value("x", condition.clone()).build()) else { return };
    let now = UNIX_EPOCH + Duration::from_secs(1_798_846_200);
    let lister = Everywhere(names.iter().collect::<Listing>());
    let Some(selection) = shown(selector.select_with(&lister, &Context::new().now(now))) else {
        return;
    };
    for name in names {
        let value = pattern.values(name).unwrap().get("x").unwrap().clone();
        let expected = oracle::meets(&condition, &value, pattern.value_types()[0].1, now, &zone);
        assert_eq!(
            Some(selection.names().any(|it| it == *name)),
            expected,
            "{condition} on {name}"
        );
    }
});
