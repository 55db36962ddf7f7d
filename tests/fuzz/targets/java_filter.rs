//! A `FileFolder`'s filter, a variable's value, a template, a folder, then names: nothing panics,
//! and a value stays literal text.

#![no_main]

use std::hint::black_box;

use fileselect::{FileFolder, FileSelector};
use fileselect_fuzz::{Everywhere, Input, shown};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut input = Input::new(data);
    let prefix = if input.options & 1 == 0 { "" } else { "regex:" };
    let [filter, value, template, folder] = [(); 4].map(|()| input.text());

    let builder = FileFolder::builder(&*folder).variable("V", &value).case(input.case());
    if let Some(source) = shown(builder.filter(format!("{prefix}{filter}")).build()) {
        let lister = Everywhere(input.fields().chain([value.as_bytes()]).collect());
        black_box(shown(source.explain(&lister)).map(|explanation| explanation.to_string()));
        for file in shown(source.select(&lister)).iter().flatten() {
            black_box(source.captures(file.name_bytes()).map(|it| it.iter().flatten().count()));
            black_box(shown(source.row(file).fill(&template)));
        }
    }
    if input.options & 2 != 0 && !value.is_empty() && !value.contains('/') {
        assert_literal(prefix, &value, &filter);
    }
});

fn assert_literal(prefix: &str, value: &str, other_name: &str) {
    let builder = FileFolder::builder("in").variable("V", value).filter(format!("{prefix}@V@"));
    let lister = Everywhere([value, other_name].into_iter().collect());
    let selection = builder.build().unwrap().select(&lister).unwrap();
    assert!(selection.names().eq([value]), "{value:?} takes {selection:?}");
}
