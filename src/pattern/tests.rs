//! What only the rest of the crate asks of patterns.

use super::{PathPattern, Pattern, Progress};

#[test]
fn the_literal_head_is_the_plain_text_at_the_start() {
    let four = [
        "ITEM*.csv",
        r"glob:IT\[[*]?",
        "dir:item*",
        r"regex:ITEM\d+",
        "regex:^(?i)(it)ém.*",
        "template:ITEM{n:int}",
    ];
    for (texts, head) in [(&four[..], 4), (&["*.csv", "regex:a*", "[ab]c"], 0)] {
        for text in texts {
            assert_eq!(text.parse::<Pattern>().unwrap().literal_head(), head, "{text}");
        }
    }
}

fn progress(pattern: &PathPattern, path: &str, literal_only: bool) -> Progress {
    let enter = |at, folder: &str| pattern.enter(&at, folder.as_bytes(), literal_only);
    path.split('/').fold(pattern.start(), enter)
}

#[test]
fn only_a_literal_level_takes_a_link() {
    let rows = [
        ("a/*", true),
        ("{a,b}/*", true),
        ("{a,b*}/*", true),
        ("**/a/*", true),
        ("{b,a*}/*", false),
        ("?/*", false),
        ("**", false),
        ("template:{x}/*", false),
    ];
    for (text, follows) in rows {
        let pattern: PathPattern = text.parse().unwrap();
        assert!(!progress(&pattern, "a", false).is_dead());
        assert_eq!(!progress(&pattern, "a", true).is_dead(), follows, "{text}");
    }
}

#[test]
fn progress_tells_what_lies_ahead() {
    let pattern = PathPattern::glob("{tmp/**,a/b/*.csv,a/c?/*.csv}").unwrap();
    let folders = |path| {
        let at = progress(&pattern, path, false);
        Some(
            pattern
                .folder_patterns(&at)?
                .iter()
                .map(|it| it.as_str())
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    assert_eq!(["a", "a/b", "tmp"].map(folders), [Some("b c?".into()), Some("".into()), None]);
    let covered = |path| pattern.covers_all(&progress(&pattern, path, false));
    assert_eq!(["tmp", "tmp/x", "a", "a/b"].map(covered), [true, true, false, false]);
    assert!(
        pattern.has_literal_folder() && !PathPattern::glob("*/a").unwrap().has_literal_folder()
    );
}
