//! What the first release wrote must keep reading. The files in `tests/data/released` are its
//! output, and never change.

use fileselect::{Explanation, SelectorSet};
use serde_json::Value;

const SET: &str = include_str!("../data/released/set.json");
const EXPLANATIONS: &str = include_str!("../data/released/explanations.json");

#[test]
fn a_released_config_reads_whole_in_each_format() {
    let sets: [SelectorSet; 3] = [
        serde_json::from_str(SET).unwrap(),
        toml::from_str(include_str!("../data/released/set.toml")).unwrap(),
        serde_norway::from_str(include_str!("../data/released/set.yaml")).unwrap(),
    ];
    for set in sets {
        assert_eq!(serde_json::to_value(set).unwrap(), serde_json::from_str::<Value>(SET).unwrap());
    }
}

#[test]
fn a_released_explanation_reads_whole_as_text_and_as_bytes() {
    let from_text: Vec<Explanation> = serde_json::from_str(EXPLANATIONS).unwrap();
    let stored: Value = serde_json::from_str(EXPLANATIONS).unwrap();
    assert_eq!(serde_json::to_value(&from_text).unwrap(), stored);

    let bytes = include_bytes!("../data/released/explanations.postcard");
    assert_eq!(postcard::from_bytes::<Vec<Explanation>>(bytes).unwrap(), from_text);
}
