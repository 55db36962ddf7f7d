//! The chart of the README: a bar for each group of workloads, and a dot for each workload.

use std::fmt::Write;

use crate::timing::geometric_mean;

const LEFT: f64 = 250.0;
const ROW: usize = 24;
const TOP: usize = 56;

/// A bar: a group of workloads, and our speed against the fastest peer in each.
pub struct Group {
    pub title: String,
    pub ratios: Vec<f64>,
}

/// A ratio's place on the axis, which doubles from one line to the next.
fn x(ratio: f64) -> f64 {
    LEFT + 90.0 * (ratio.log2() + 0.5)
}

pub fn draw(groups: &[Group]) -> Result<String, std::fmt::Error> {
    let mut groups: Vec<_> = groups.iter().collect();
    groups.sort_by_key(|group| group.title.split(',').next());
    let bottom = TOP + ROW * groups.len();
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{}" font-family="sans-serif" font-size="13">"#,
        bottom + 28
    )?;
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="12" y="22" font-weight="bold">Matching a listing: speed against the fastest peer of each workload</text>"#
    )?;
    writeln!(
        svg,
        r#"<text x="12" y="40" fill="dimgray">A bar is the geometric mean, and a dot is one workload.</text>"#
    )?;
    for ratio in [1.0, 2.0, 4.0, 8.0, 16.0, 32.0] {
        let (at, colour) = (x(ratio), if ratio == 1.0 { "black" } else { "gainsboro" });
        writeln!(svg, r#"<path d="M{at} {TOP}V{bottom}" stroke="{colour}"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{at}" y="{}" text-anchor="middle">{ratio}x</text>"#,
            bottom + 18
        )?;
    }
    for (index, Group { title, ratios }) in groups.into_iter().enumerate() {
        let (y, mean) = (TOP + ROW * index + ROW / 2, geometric_mean(ratios));
        writeln!(svg, r#"<text x="12" y="{}">{title}</text>"#, y + 4)?;
        writeln!(
            svg,
            r#"<text x="{}" y="{}" text-anchor="end" font-weight="bold">{mean:.1}x</text>"#,
            x(1.0) - 14.0,
            y + 4
        )?;
        writeln!(
            svg,
            r#"<path d="M{} {y}H{:.1}" stroke="lightskyblue" stroke-width="16"/>"#,
            x(1.0),
            x(mean)
        )?;
        for &ratio in ratios {
            writeln!(
                svg,
                r#"<circle cx="{:.1}" cy="{y}" r="3" fill="midnightblue" fill-opacity="0.7"/>"#,
                x(ratio)
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}
