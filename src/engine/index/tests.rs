//! The index must withhold no match, and offer little else however alike the patterns are.

use super::Index;
use crate::case::Case;
use crate::listing::Listing;
use crate::pattern::Pattern;

#[test]
fn an_index_offers_a_name_to_few_owners() {
    let mut texts = vec![
        "dir:ITEM*",
        "ITEMS_*",
        "CUSTOMER_DE_*.csv",
        "CUSTOMER_DE_*.xml",
        "*.{pdf,docx}",
        "*draft*",
    ];
    texts.extend([
        "in_*_a_*.csv",
        "in_*_b_*.csv",
        "in_*_c_*.csv",
        "in_*_d_*.csv",
        "in_*_e_*.csv",
        "?*",
    ]);
    let patterns: Vec<Pattern> = texts.iter().map(|text| text.parse().unwrap()).collect();
    let index = Index::new(
        &patterns.iter().map(|pattern| vec![pattern.engine().keys()]).collect::<Vec<_>>(),
    );
    let uncovered: Vec<_> = (0..texts.len())
        .filter(|&owner| index.group_of(owner).is_none())
        .map(|owner| texts[owner])
        .collect();
    assert_eq!(uncovered, ["?*"]);

    for (name, expected) in [
        ("item.csv", &["dir:ITEM*"][..]),
        ("ITEMS_1.csv", &["ITEMS_*", "dir:ITEM*"]),
        ("CUSTOMER_DE_1.xml", &["CUSTOMER_DE_*.xml"]),
        ("a draft.docx", &["*.{pdf,docx}", "*draft*"]),
        ("in_1_c_2.csv", &["in_*_c_*.csv"]),
        ("other.txt", &[]),
    ] {
        let mut offered = Vec::new();
        index.find(Listing::from_iter([name]).names(), |_, group| {
            let owners = (0..texts.len()).filter(|&it| index.group_of(it) == Some(group as usize));
            offered.extend(owners.map(|owner| texts[owner]));
        });
        offered.sort_unstable();
        assert_eq!(offered, expected, "{name}");
    }
}

#[test]
fn owners_that_an_index_cannot_tell_apart_are_one_group() {
    let patterns = ["*.csv", "dir:*.CSV", r"regex:\w+\.csv", "*.txt"];
    let patterns = patterns.map(|text| text.parse::<Pattern>().unwrap());
    let index = Index::new(&patterns.each_ref().map(|pattern| vec![pattern.engine().keys()]));
    assert_eq!([0, 1, 2, 3].map(|owner| index.group_of(owner)), [0, 0, 0, 1].map(Some));
}

/// Each of `count` patterns has one name of its own. Returns how many offers they get in all.
fn offers(count: usize, pattern: &str, name: &str) -> usize {
    let fill = |text: &str, number: usize| {
        let letter =
            |digit: usize| char::from_u32('а' as u32 + (number >> digit & 31) as u32).unwrap();
        text.replace('#', &number.to_string())
            .replace('%', &[0, 5, 10].map(letter).iter().collect::<String>())
            .replace('<', &(number % 40).to_string())
            .replace('>', &(number / 40).to_string())
    };
    let compile = |number| {
        let typed: Pattern = fill(pattern, number).parse().unwrap();
        Pattern::builder(typed.syntax(), typed.as_str()).case(Case::Insensitive).build().unwrap()
    };
    let patterns: Vec<_> = (0..count).map(compile).collect();
    let names: Listing = (0..count).map(|number| fill(name, number).to_uppercase()).collect();
    let keys: Vec<_> = patterns.iter().map(|pattern| vec![pattern.engine().keys()]).collect();
    let index = Index::new(&keys);
    assert_eq!(index.groups(), count, "{pattern}");

    let mut offers = 0;
    let mut found = vec![false; count];
    index.find(names.names(), |row, group| {
        offers += 1;
        found[row as usize] |= index.group_of(row as usize) == Some(group as usize);
    });
    assert!(patterns[1].is_match(names.name(1)) && !found.contains(&false), "{pattern}");
    offers
}

#[test]
fn alike_patterns_are_each_offered_few_names() {
    let long = "warehouse_".repeat(20);
    for (pattern, name) in [
        ("dir:@#_*.csv", "@#_x.csv"),
        ("glob:@#_*.csv", "@#_x.csv"),
        ("dir:*_#_@.csv", "x_#_@.csv"),
        ("dir:@*_#_*@.csv", "@x_#_x@.csv"),
        ("dir:*@*_#_*", "x@x_#_x"),
        ("dir:in_??_#_*.csv", "in_de_#_x.csv"),
        ("dir:in<_*_>_*.csv", "in<_x_>_x.csv"),
        ("dir:*_a<_*_b>_*", "x_a<_x_b>_x"),
        ("dir:Выгрузка_данных_#_*.csv", "Выгрузка_данных_#_x.csv"),
        ("glob:*Выгрузка_данных_#_*.{csv,txt}", "xВыгрузка_данных_#_x.txt"),
        ("dir:отчет_%_*.csv", "отчет_%_x.csv"),
        (r"regex:\d{8}_(in|out)_#_.*", "20270102_out_#_x"),
    ] {
        let [pattern, name] = [pattern, name].map(|text| text.replace('@', &long));
        for count in [60, 600] {
            let offers = offers(count, &pattern, &name);
            assert!(offers <= 2 * count, "{offers} offers to {count} of {pattern}");
        }
    }
}

#[test]
fn a_key_that_a_name_repeats_is_followed_once() {
    let patterns = ["*a*a*a*a*b*", "*a*a*a*a*c*"].map(|text| Pattern::glob(text).unwrap());
    let index = Index::new(&patterns.each_ref().map(|pattern| vec![pattern.engine().keys()]));
    let mut groups = Vec::new();
    index.find(Listing::from_iter(["a".repeat(200) + "cc"]).names(), |_, it| groups.push(it));
    assert_eq!(groups, [1]);
}
