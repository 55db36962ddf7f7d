//! Templates, the values that they read, and conditions as text.

use fileselect::jiff::tz::TimeZone;
use fileselect::{
    Case, Condition, ErrorKind, FileSelector, Listing, MemoryLister, Pattern, Selector, Syntax,
    oracle,
};

use crate::support::{all, at, inbox, matching, taken};

/// The values as `name=value`, or `None` if the name doesn't match.
fn read(pattern: &Pattern, name: &str) -> Option<String> {
    let values = pattern.values(name);
    assert_eq!(pattern.is_match(name), values.is_some(), "{pattern} on {name}");
    let listing: Listing = [name].into_iter().collect();
    assert_eq!(pattern.matches(&listing).contains(0), values.is_some());
    let column = pattern.matches_column(&[0, name.len()], name.as_bytes()).unwrap();
    assert_eq!(column.contains(0), values.is_some());
    let pairs: Vec<_> = values?.iter().map(|(name, value)| format!("{name}={value}")).collect();
    Some(pairs.join(" "))
}

#[test]
fn templates_read_values() {
    let rows = [
        ("{r}_{d:%d.%m.%Y}_v{v:int}.csv", "EU_N_01.02.2027_v010.csv", "r=EU_N d=2027-02-01 v=10"),
        ("{d:%Y%m%d}.csv", "20280229.csv", "d=2028-02-29"),
        ("{d:%y%m%d}", "681231", "d=2068-12-31"),
        ("{d:%y%m%d}", "690101", "d=1969-01-01"),
        ("{d:%Y%m}", "202702", "d=2027-02-01"),
        ("{d:%Y%j}", "2028366", "d=2028-12-31"),
        ("{d:%-d%b%Y}", "7MAR2027", "d=2027-03-07"),
        ("{d:%B %-d, %Y}", "September 17, 2027", "d=2027-09-17"),
        ("{d:%FT%H%M%S%.3f}Z", "2027-01-02T030405.060Z", "d=2027-01-02T03:04:05.06"),
        ("{t:%H%M}", "2359", "t=23:59:00"),
        ("{d:%Y%m%d}_x_{d:%H}", "20270102_x_03", "d=2027-01-02T03:00:00"),
        ("{n:int}", "18446744073709551615", "n=18446744073709551615"),
        ("{n:int}", "000000000000000000000000000007", "n=7"),
        ("{n:int}{d:%Y%m%d}", "12320270101", "n=123 d=2027-01-01"),
        ("{a}_{b}.csv", "x_y_z.csv", "a=x b=y_z"),
        ("*_{b}.csv", "x_y_z.csv", "b=z"),
        ("*{n:int}.csv", "part123.csv", "n=123"),
        ("{table}{n:int}.csv", "part123.csv", "table=part n=123"),
        ("*{d:%Y%m%d}*", "x20270102030405", "d=2027-01-02"),
        ("?{a}", "éß", "a=ß"),
        ("{{{a}}}[{*}]", "{x}[*]", "a=x"),
        ("{ a }_{ n : INT }", "x_1", "a=x n=1"),
    ];
    for (template, name, values) in rows {
        let pattern = Pattern::template(template).unwrap();
        assert_eq!(read(&pattern, name).as_deref(), Some(values), "{template}");
    }
}

#[test]
fn each_month_is_read_by_its_name() {
    for format in ["%d %b %Y", "%d %B %Y"] {
        let pattern = Pattern::template(format!("{{d:{format}}}")).unwrap();
        for day in (1..=12).map(|month| fileselect::jiff::civil::date(2027, month, 15)) {
            assert_eq!(read(&pattern, &day.strftime(format).to_string()), Some(format!("d={day}")));
        }
    }
}

#[test]
fn a_name_with_a_bad_value_does_not_match() {
    let rows = [
        ("{d:%Y%m%d}", "20270229"),
        ("{d:%Y%m%d}", "20271301"),
        ("{d:%Y%m%d}", "20270100"),
        ("{d:%Y%m%d}", "2027011"),
        ("{d:%Y%j}", "2027366"),
        ("{t:%H%M%S}", "240000"),
        ("{t:%H%M%S}", "235960"),
        ("{d:%Y}_{d:%F}", "2026_2027-01-01"),
        ("{n:int}", "18446744073709551616"),
        ("{n:int}", "-1"),
        ("{n:int}", "٣"),
        ("a{text}", "a"),
    ];
    for (template, name) in rows {
        assert_eq!(read(&Pattern::template(template).unwrap(), name), None, "{template}");
    }
}

#[test]
fn the_case_option_is_about_plain_text_and_values_stay_as_written() {
    let builder = Pattern::builder(Syntax::Template, "Été_{r}_v{n:int}.csv");
    let pattern = builder.clone().case(Case::Insensitive).build().unwrap();
    assert_eq!(read(&pattern, "éTÉ_Eu_V3.CSV").as_deref(), Some("r=Eu n=3"));
    assert_eq!(read(&builder.build().unwrap(), "éTÉ_Eu_V3.CSV"), None);
}

#[test]
fn named_groups_are_text_values() {
    let pattern = Pattern::regex(r"(?<id>\d+)(_(?<part>\w+))?").unwrap();
    assert_eq!(read(&pattern, "007_a").as_deref(), Some("id=007 part=a"));
    assert_eq!(read(&pattern, "007").as_deref(), Some("id=007"));
}

#[test]
fn captures_hold_the_text_of_wildcards_and_values() {
    let pattern: Pattern = "template:*_{day:%d.%m.%Y}.???".parse().unwrap();
    let parts = pattern.captures("a_31.01.2027.csv").unwrap();
    assert!(parts.iter().flatten().eq(["a", "31.01.2027", "c", "s", "v"]));
    assert_eq!(parts.name("day"), Some("31.01.2027"));
    assert_eq!(pattern.captures("a_31.02.2027.csv"), None);
}

#[test]
fn a_bad_template_is_refused_at_its_fault() {
    let rows = [
        ("{a}{b}.csv", "{a}{b}", "split between these in two ways"),
        ("x*{a}", "*{a}", "two ways"),
        ("{a}?*", "{a}?*", "two ways"),
        ("{a:int}0{b:int}", "{a:int}0{b:int}", "two ways"),
        ("{d:%Y%-m%-d}", "{d:%Y%-m%-d}", "two ways"),
        ("{a}_{a}", "{a}", "only a date can be named twice"),
        ("{d:%Y%M%d}", "{d:%Y%M%d}", "a day but no month"),
        ("{d:%m%d}", "{d:%m%d}", "no year"),
        ("{d:%Y%m_%H}", "{d:%Y%m_%H}", "an hour but no day"),
        ("{d:%F%Z}", "%Z", "cannot be read back"),
        ("{d:%G-W%V}", "%G", "{week:int}"),
        ("{d:%Y%}", "%", "cannot be read back"),
        ("{d:yyyyMMdd}", "yyyyMMdd", "%Y%m%d"),
        ("*.{csv,txt}", "{csv,txt}", "the name of a value"),
        ("{}", "{}", "the name of a value"),
        ("a{b", "{", "no `}` closes it"),
        ("a}b", "}", "no `{` opens it"),
        (r"in\{a}", r"\", "write `/` between folders"),
        ("{d:%Y/%m}", "{d:%Y/%m}", "one name"),
        ("**.csv", "**", "`**/*.csv`"),
    ];
    for (template, fault, message) in rows {
        let error = Pattern::template(template).unwrap_err();
        let ErrorKind::Pattern { span, .. } = error.kind() else { panic!("{error}") };
        assert_eq!(&template[span.clone()], fault, "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn conditions_read_back() {
    let day = fileselect::jiff::civil::date(2027, 1, 31);
    let rows = [
        (Condition::at_least(2), "at least 2"),
        (Condition::between(day, Condition::yesterday()), "2027-01-31 to yesterday"),
        (Condition::at_most(Condition::days_ago(7)), "until 7 days ago"),
        (Condition::equal_to("007"), "007"),
        (Condition::equal_to("2 to 5"), r#""2 to 5""#),
        (Condition::any_of(["a, b", r#""c""#, " d"]), r#"["a, b", """c""", " d"]"#),
        (
            Condition::any_of([Condition::any_of([1, 2]), Condition::at_least(9)]),
            "[1, 2, at least 9]",
        ),
    ];
    for (condition, text) in rows {
        assert_eq!(condition.to_string(), text);
        assert_eq!(text.parse::<Condition>().unwrap(), condition);
    }
    for text in ["", "EU, US", "1,000", "[EU", "[a, [b]]", "[a,]", r#""open"#] {
        assert!(text.parse::<Condition>().is_err(), "{text}");
    }
}

/// A selection keeps what it reads while matching, which an explanation does not. It also sorts
/// values as packed numbers, of 64 or 128 bits, as far as they fit.
#[test]
fn a_selection_by_values_agrees_with_its_explanation_and_a_plain_sort() {
    let template = Pattern::template("{r}_{t:%Y%m%d%H}_{n:int}.*").unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for (regions, largest) in [(["EU", "US"], 9), (["EU", "APAC"], 999), (["A", "z"], u64::MAX)] {
        let name = |serial: usize| {
            let (year, day) = ([1, 2027, 9999][rng.usize(..3)], rng.u8(27..32));
            let (region, extension) = (regions[serial % 2], ["csv", "tmp"][rng.usize(..2)]);
            format!(
                "{region}_{year:04}02{day}0{}_{}.{serial}.{extension}",
                serial % 3,
                rng.u64(..=largest)
            )
        };
        let mut names: Vec<String> = (0..600).map(name).collect();
        names.sort();
        let lister = MemoryLister::new().folder("in", names.iter().collect());
        for order in ["{t} descending, {n}", "{r}, {n} descending, {t}", "{n}, {t}, {r} descending"]
        {
            let selector = Selector::builder("in")
                .include(template.clone())
                .exclude(Pattern::glob("*.tmp").unwrap())
                .where_value("n", Condition::at_least(2))
                .sort(order.parse().unwrap())
                .build()
                .unwrap();
            let read =
                names.iter().filter_map(|name| Some((name.as_str(), template.values(name)?)));
            let mut expected: Vec<_> = read.filter(|it| it.0.ends_with("csv")).collect();
            expected.retain(|(_, values)| values.get("n").unwrap().as_int() >= Some(2));
            for key in order.rsplit(", ") {
                expected.sort_by(|a, b| {
                    let order = a.1.get(&key[1..2]).cmp(&b.1.get(&key[1..2]));
                    if key.ends_with("descending") { order.reverse() } else { order }
                });
            }
            let selection = selector.select(&lister).unwrap();
            assert!(expected.len() > 50 && selection.names().eq(expected.iter().map(|it| it.0)));
            let why = selector.explain(&lister).unwrap();
            let is_taken = |name: &&String| why.verdict(name).unwrap().is_taken();
            assert_eq!(names.iter().filter(is_taken).count(), expected.len());
            for (file, (_, values)) in selection.iter().zip(&expected) {
                assert!(
                    values.iter().all(|(name, value)| file.value(name).as_ref() == Some(value))
                );
            }
        }
    }
}

#[test]
fn a_required_template_and_an_included_one_both_give_their_values() {
    let required = Pattern::template("{region}_*.csv").unwrap();
    let selector = matching("template:*_{n:int}.csv").require(required).build().unwrap();
    let selection = selector.select(&inbox(["EU_7.csv"])).unwrap();
    let value = |name| selection.first().unwrap().value(name).unwrap().to_string();
    assert_eq!(["region", "n"].map(value), ["EU", "7"]);
}

#[test]
fn a_normalized_template_reads_a_decomposed_name() {
    let selector = matching("template:zü_{n:int}.csv").normalize_unicode().build().unwrap();
    let selection = selector.select(&inbox(["zu\u{308}_7.csv"])).unwrap();
    assert_eq!(selection.first().unwrap().value("n").unwrap().to_string(), "7");
}

#[test]
fn the_selector_and_the_oracle_pass_over_quotes_and_invisible_characters_around_a_condition() {
    for template in ["{x}", "{x:int}"] {
        let pattern = Pattern::template(template).unwrap();
        let value = pattern.values("7").unwrap().get("x").unwrap().clone();
        for typed in ["\u{10}7", "\u{feff}7\u{200b}", "‘7’", "„ 7 “"] {
            let condition: Condition = typed.parse().unwrap();
            let of = pattern.value_types()[0].1;
            let meets = oracle::meets(&condition, &value, of, at(0), &TimeZone::UTC);
            let selector = all().include(pattern.clone()).where_value("x", condition);
            assert_eq!(taken(selector.build(), &inbox(["7", "8"])), ["7"], "{typed:?}");
            assert_eq!(meets, Some(true), "{typed:?}");
        }
    }
}

#[test]
fn the_selector_and_the_oracle_pass_over_spaces_before_the_numbers_of_a_time() {
    for (template, name, typed) in
        [("{x:%H%M}", "2005", "20:  05"), ("{x:%F_%H%M}", "2027-01-01_2005", "2027-01-01T 20: 05")]
    {
        let pattern = Pattern::template(template).unwrap();
        let value = pattern.values(name).unwrap().get("x").unwrap().clone();
        let condition: Condition = typed.parse().unwrap();
        let of = pattern.value_types()[0].1;
        assert_eq!(oracle::meets(&condition, &value, of, at(0), &TimeZone::UTC), Some(true));
        let selector = all().include(pattern).where_value("x", condition);
        assert_eq!(taken(selector.build(), &inbox([name])), [name]);
    }
}
