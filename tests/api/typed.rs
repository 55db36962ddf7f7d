//! Settings as people type them: each gives the clean result, a refusal or a near miss.

use fileselect::Pattern;

#[test]
fn a_literal_takes_only_its_name_and_reads_back() {
    for name in ["[EU]_sales.csv", "*", r"a\b?", "{a,b}", " a ", "regex:a", "'a'"] {
        let literal = Pattern::literal(name).unwrap();
        assert!(literal.is_match(name), "{name}");
        assert!(!["E_sales.csv", "a", "ab", ""].iter().any(|other| literal.is_match(other)));
        assert_eq!(literal.to_string().parse::<Pattern>().unwrap(), literal);
        let written = serde_json::to_string(&literal).unwrap();
        assert_eq!(serde_json::from_str::<Pattern>(&written).unwrap(), literal);
    }
}
