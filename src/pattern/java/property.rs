//! Java's named sets: `\d` and its kin, and `\p{..}`.
//!
//! Each is defined here as the members of a class in the syntax of `regex`.

use super::case::Case;
use super::flags::Flags;
use super::problem::{Problem, invalid, unsupported};
use super::set::{self, KNOWN, Set};

const UNKNOWN_NAME: Problem = invalid("an unknown property name");

/// The set for a lower-case escape such as `\d`.
pub(super) fn shorthand(letter: char, flags: Flags) -> Option<Set> {
    Some(match (letter, flags.unicode_classes) {
        ('d' | 's' | 'w', true) => known(&format!(r"\{letter}")),
        ('d', _) => set::range('0', '9'),
        ('s', _) => set::parse("[:space:]"),
        ('w', _) => set::parse("[:word:]"),
        ('h', _) => set::parse(r"\t\p{Zs}\u180E"),
        ('v', _) => set::parse(r"\n-\r\x85\u2028\u2029"),
        _ => return None,
    })
}

/// The set for `\p{name}`.
pub(super) fn named(name: &str, flags: Flags) -> Result<Set, Problem> {
    let folds = flags.case() != Case::Exact;
    if let Some((key, value)) = name.split_once('=') {
        match key.to_ascii_lowercase().as_str() {
            "sc" | "script" => script(value),
            "blk" | "block" => block(value),
            "gc" | "general_category" => plain(value, folds),
            _ => Err(UNKNOWN_NAME),
        }
    } else if let Some(name) = name.strip_prefix("In") {
        block(name)
    } else if let Some(name) = name.strip_prefix("Is") {
        match binary(name, folds).or_else(|| unicode_posix(name, folds)) {
            Some(members) => Ok(known(members)),
            None => plain(name, folds).or_else(|problem| {
                if problem == UNKNOWN_NAME { script(name) } else { Err(problem) }
            }),
        }
    } else {
        match unicode_posix(name, folds).filter(|_| flags.unicode_classes) {
            Some(members) => Ok(known(members)),
            None => plain(name, folds),
        }
    }
}

/// The class `[members]` as Java sees it: what came after its Unicode is unassigned.
fn known(members: &str) -> Set {
    const UNASSIGNED: char = '\u{50000}';
    let set = set::parse(members);
    if set::contains(&set, UNASSIGNED) {
        set::union(&[set, set::complement(&KNOWN)])
    } else {
        set::both(set, &KNOWN)
    }
}

/// Names that need no prefix. Unlike the others, they are case-sensitive.
fn plain(name: &str, folds: bool) -> Result<Set, Problem> {
    const CATEGORIES: &str = "L Lu Ll Lt Lm Lo LC M Mn Me Mc N Nd Nl No Z Zs Zl Zp C Cc Cf Co Cn \
        P Pd Ps Pe Pc Po Pi Pf S Sm Sc Sk So";
    const POSIX: &str =
        "ASCII Alnum Alpha Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit";
    Ok(match name {
        "Lu" | "Ll" | "Lt" if folds => known(r"\p{Lu}\p{Ll}\p{Lt}"),
        "Lower" | "Upper" if folds => set::parse("[:alpha:]"),
        _ if is_listed(name, CATEGORIES) => known(&format!(r"\p{{gc={name}}}")),
        _ if is_listed(name, POSIX) => set::parse(&format!("[:{}:]", name.to_ascii_lowercase())),
        "LD" | "javaLetterOrDigit" => known(r"\pL\d"),
        "L1" => set::range('\0', '\u{FF}'),
        "all" => set::everything(),
        "javaDigit" => known(r"\d"),
        "javaDefined" => known(r"\P{Cn}"),
        "javaISOControl" => known(r"\p{Cc}"),
        "javaSpaceChar" => known(r"\pZ"),
        "javaWhitespace" => known(r"\t-\r\x1C-\x1F[\pZ--[\xA0\u2007\u202F]]"),
        "javaLowerCase" | "javaUpperCase" | "javaTitleCase" | "javaAlphabetic"
        | "javaIdeographic" | "javaLetter" => {
            known(binary(name.trim_start_matches("java"), folds).ok_or(UNKNOWN_NAME)?)
        }
        "Cs"
        | "javaMirrored"
        | "javaIdentifierIgnorable"
        | "javaJavaIdentifierStart"
        | "javaJavaIdentifierPart"
        | "javaUnicodeIdentifierStart"
        | "javaUnicodeIdentifierPart" => {
            return Err(unsupported("this property"));
        }
        _ => return Err(UNKNOWN_NAME),
    })
}

/// Names that need `Is`.
fn binary(name: &str, folds: bool) -> Option<&'static str> {
    Some(match name.to_ascii_lowercase().as_str() {
        "lowercase" | "uppercase" | "titlecase" if folds => r"\p{Cased}",
        "lowercase" => r"\p{Lowercase}",
        "uppercase" => r"\p{Uppercase}",
        "titlecase" => r"\p{Lt}",
        "alphabetic" => r"\p{Alphabetic}",
        "assigned" => r"\P{Cn}",
        "control" => r"\p{Cc}",
        "hexdigit" | "hex_digit" => r"\d\p{Hex_Digit}",
        "ideographic" => r"\p{Ideographic}",
        "joincontrol" | "join_control" => r"\p{Join_Control}",
        "letter" => r"\pL",
        "noncharactercodepoint" | "noncharacter_code_point" => r"\p{Noncharacter_Code_Point}",
        "punctuation" => r"\pP",
        "whitespace" | "white_space" => r"\s",
        "word" => r"\w",
        _ => return None,
    })
}

/// The POSIX names after `Is`, or under `(?U)`.
fn unicode_posix(name: &str, folds: bool) -> Option<&'static str> {
    match name.to_ascii_lowercase().as_str() {
        "alpha" => binary("alphabetic", folds),
        "lower" => binary("lowercase", folds),
        "upper" => binary("uppercase", folds),
        "space" => binary("whitespace", folds),
        "punct" => binary("punctuation", folds),
        "xdigit" => binary("hexdigit", folds),
        "cntrl" => binary("control", folds),
        "alnum" => Some(r"\p{Alphabetic}\d"),
        "digit" => Some(r"\d"),
        "blank" => Some(r"\t\p{Zs}"),
        "graph" => Some(r"^\pZ\p{Cc}\p{Cn}"),
        "print" => Some(r"^\p{Zl}\p{Zp}\p{Cc}\p{Cn}"),
        _ => None,
    }
}

fn script(name: &str) -> Result<Set, Problem> {
    let name = name.to_ascii_lowercase();
    if is_listed(&name, "unknown zzzz") {
        return Err(unsupported("the script `Unknown`"));
    }
    // `regex` reads names more loosely than Java, and has two private codes besides.
    let is_code = name.len() == 4 && name.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_spelt_right = is_listed(&name, SCRIPTS) || is_code && !name.starts_with("qaa");
    let set = is_spelt_right.then(|| known(&format!(r"\p{{sc={name}}}")));
    set.filter(|set| !set.ranges().is_empty()).ok_or(UNKNOWN_NAME)
}

fn block(name: &str) -> Result<Set, Problem> {
    let is_named = |title: &str| {
        let spellings = [title.to_owned(), title.replace(' ', ""), title.replace([' ', '-'], "_")];
        spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(name))
    };
    let found = BLOCKS.iter().find(|(title, ..)| is_named(title));
    found.map(|&(_, first, last)| set::range(first, last)).ok_or(unsupported("this Unicode block"))
}

fn is_listed(name: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

/// `regex-syntax` has no table of blocks. These are the ones likely in a file name.
const BLOCKS: &[(&str, char, char)] = &[
    ("Basic Latin", '\0', '\u{7F}'),
    ("Latin-1 Supplement", '\u{80}', '\u{FF}'),
    ("Latin Extended-A", '\u{100}', '\u{17F}'),
    ("Latin Extended-B", '\u{180}', '\u{24F}'),
    ("Combining Diacritical Marks", '\u{300}', '\u{36F}'),
    ("Greek", '\u{370}', '\u{3FF}'),
    ("Cyrillic", '\u{400}', '\u{4FF}'),
    ("Hebrew", '\u{590}', '\u{5FF}'),
    ("Arabic", '\u{600}', '\u{6FF}'),
    ("Devanagari", '\u{900}', '\u{97F}'),
    ("Thai", '\u{E00}', '\u{E7F}'),
    ("Latin Extended Additional", '\u{1E00}', '\u{1EFF}'),
    ("General Punctuation", '\u{2000}', '\u{206F}'),
    ("CJK Symbols and Punctuation", '\u{3000}', '\u{303F}'),
    ("Hiragana", '\u{3040}', '\u{309F}'),
    ("Katakana", '\u{30A0}', '\u{30FF}'),
    ("CJK Unified Ideographs", '\u{4E00}', '\u{9FFF}'),
    ("Hangul Syllables", '\u{AC00}', '\u{D7AF}'),
    ("Halfwidth and Fullwidth Forms", '\u{FF00}', '\u{FFEF}'),
];

/// The scripts of Unicode 13.
const SCRIPTS: &str = "\
    adlam ahom anatolian_hieroglyphs arabic armenian avestan balinese bamum bassa_vah batak \
    bengali bhaiksuki bopomofo brahmi braille buginese buhid canadian_aboriginal carian \
    caucasian_albanian chakma cham cherokee chorasmian common coptic cuneiform cypriot cyrillic \
    deseret devanagari dives_akuru dogra duployan egyptian_hieroglyphs elbasan elymaic ethiopic \
    georgian glagolitic gothic grantha greek gujarati gunjala_gondi gurmukhi han hangul \
    hanifi_rohingya hanunoo hatran hebrew hiragana imperial_aramaic inherited \
    inscriptional_pahlavi inscriptional_parthian javanese kaithi kannada katakana kayah_li \
    kharoshthi khitan_small_script khmer khojki khudawadi lao latin lepcha limbu linear_a \
    linear_b lisu lycian lydian mahajani makasar malayalam mandaic manichaean marchen \
    masaram_gondi medefaidrin meetei_mayek mende_kikakui meroitic_cursive meroitic_hieroglyphs \
    miao modi mongolian mro multani myanmar nabataean nandinagari new_tai_lue newa nko nushu \
    nyiakeng_puachue_hmong ogham ol_chiki old_hungarian old_italic old_north_arabian old_permic \
    old_persian old_sogdian old_south_arabian old_turkic oriya osage osmanya pahawh_hmong \
    palmyrene pau_cin_hau phags_pa phoenician psalter_pahlavi rejang runic samaritan saurashtra \
    sharada shavian siddham signwriting sinhala sogdian sora_sompeng soyombo sundanese \
    syloti_nagri syriac tagalog tagbanwa tai_le tai_tham tai_viet takri tamil tangut telugu \
    thaana thai tibetan tifinagh tirhuta ugaritic vai wancho warang_citi yezidi yi \
    zanabazar_square";
