//! Connection strings, mapped roots, file groups and locations: nothing panics, and what people
//! paste around a path changes nothing.

#![no_main]

use std::hint::black_box;

use fileselect::{Entry, FileGroup, FileSelector, Location, MultiFlatFile};
use fileselect_fuzz::{Everywhere, Input, shown};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut input = Input::new(data);
    let entries = [Entry::folder("a"), Entry::folder("B"), Entry::file("a.c"), Entry::file("bb")];
    let lister = Everywhere(entries.into_iter().collect());
    if input.options & 1 == 0 {
        return compare_decorated(input, &lister);
    }
    let [path, root, onto, source, pattern, extension] = [(); 6].map(|()| input.text());

    let location = Location::from(&*path);
    assert!(!location.join(&*source).to_string().contains(char::is_control));
    if let Some(connection) = shown(MultiFlatFile::builder(&path).map_root(&root, &*onto).build()) {
        _ = outcome(&connection, &lister);
    }
    let group = FileGroup::builder(location, &source, &extension).pattern(&pattern);
    if let Some(group) = shown(group.map_root(&root, &*onto).build()) {
        _ = outcome(&group, &lister);
    }
});

/// The files with their parts, or the error.
fn outcome(
    selector: &dyn FileSelector,
    lister: &Everywhere,
) -> Result<Vec<(Location, usize)>, String> {
    black_box(shown(selector.explain(lister)).map(|explanation| explanation.to_string()));
    let selection = selector.select(lister).map_err(|error| error.to_string())?;
    Ok(selection.iter().map(|file| (file.location(), file.part())).collect())
}

/// Each field is a part: its first byte picks the decoration, and each other byte a name.
fn compare_decorated(input: Input<'_>, lister: &Everywhere) {
    const FOLDERS: [&str; 4] = ["a", "A", "b", ".."];
    const FILES: [&str; 6] = ["*", "a.c", "A.C", "?b", "*.c", "missing"];
    fn pick<'a>(options: &[&'a str], byte: u8) -> &'a str {
        options[usize::from(byte) % options.len()]
    }

    let (mut clean, mut decorated) = (Vec::new(), String::new());
    for field in input.fields() {
        let [style, folders @ .., file] = field else { continue };
        let folders = folders.iter().map(|&byte| pick(&FOLDERS, byte));
        let names: Vec<_> = folders.chain([pick(&FILES, *file)]).collect();
        clean.push(format!(r"C:\{}", names.join(r"\")));

        let separator = pick(&[r"\", "/", r"\\", r"\.\"], *style);
        let drive = pick(&["C:", "c:", r"\\?\C:"], style >> 2);
        let quote = pick(&["", "\"", "'"], style >> 4);
        let joint = pick(&["|", " | ", "||", "\r\n"], style >> 6);
        decorated += &format!("{quote}{drive}{separator}{}{quote}{joint}", names.join(separator));
    }
    if clean.is_empty() {
        return;
    }
    let [expected, found] = [&clean.join("|"), &decorated].map(|text| {
        outcome(&MultiFlatFile::builder(text).map_root(r"C:\", "mnt").build().unwrap(), lister)
    });
    assert_eq!(found, expected, "{decorated:?}");
}
