//! One program through literals, trees, values and receipts.

use fileselect::{
    Context, Entry, FileSelector, Listing, MemoryLister, PathPattern, Pattern, Plan, Receipt,
    Selection, Selector,
};
use std::time::{Duration, UNIX_EPOCH};

fn paths(selection: &Selection) -> Vec<String> {
    selection.iter().map(|file| file.relative_path().to_string()).collect()
}

#[test]
fn trees_values_and_receipts_work_together() -> Result<(), Box<dyn std::error::Error>> {
    let file = |name| Entry::file(name).size(1).modified(UNIX_EPOCH);
    let lister = MemoryLister::new()
        .folder("in", [file("[EU].csv"), Entry::folder("2027")].into_iter().collect())
        .folder(
            "in/2027",
            ["EU_01.01.2027_v9.csv", "EU_01.01.2027_v10.csv", "EU_31.12.2026_v11.csv"]
                .map(file)
                .into_iter()
                .collect(),
        );

    // A name as plain text; a pattern that every file must match, whatever the includes are.
    let one = Selector::builder("in")
        .include(Pattern::literal("[EU].csv")?)
        .require(Pattern::glob("*.csv")?)
        .build()?;
    assert_eq!(paths(&one.select(&lister)?), ["[EU].csv"]);

    // Trees. A `Pattern` is about a name, and a `PathPattern` about a path below the folder.
    let everywhere = Selector::builder("in").recursive().include(Pattern::dir("*.CSV")?).build()?;
    assert_eq!(everywhere.select(&lister)?.len(), 4);
    let v9 = PathPattern::glob("**/*_v9.csv")?;
    assert!(v9.is_match("a/b/x_v9.csv") && v9.is_match("x_v9.csv"));
    assert_eq!(v9.matches(&["a/x_v9.csv", "x_v9.csv/a"].into_iter().collect::<Listing>()).len(), 1);
    assert_eq!(
        paths(&Selector::builder("in").include_path(v9).build()?.select(&lister)?),
        ["2027/EU_01.01.2027_v9.csv"]
    );

    // Values in names.
    assert!(!Pattern::template("{day:%Y%m%d}.csv")?.is_match("20270231.csv"));
    let plan: Plan = toml::from_str(
        r#"
        folder = "in"
        include = "template:*/{region}_{day:%d.%m.%Y}_v{version:int}.csv"
        where = { day = "yesterday" }
        time_zone = "Europe/Zurich"
        latest = { by = "{version}", per = ["region"] }
        with_metadata = true
    "#,
    )?;
    let just_after_midnight = UNIX_EPOCH + Duration::from_secs(1_798_846_200); // 2 January 2027, 00:30 in Zurich
    let selection = plan.select_with(&lister, &Context::new().now(just_after_midnight))?;
    assert_eq!(paths(&selection), ["2027/EU_01.01.2027_v10.csv"]);
    let file = selection.first().unwrap();
    assert_eq!(file.value("day").unwrap().to_string(), "2027-01-01"); // a typed value

    // After reading a file, before committing its rows.
    assert!(file.is_unchanged(&lister)?);
    assert_eq!(file.receipt()?.to_string().parse::<Receipt>()?, file.receipt()?);
    Ok(())
}
