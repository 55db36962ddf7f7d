//! Time zones by name. They come from a copy of the IANA database in the program, since the crate
//! reads nothing from the system.

use jiff::tz::TimeZone;

use crate::error::Error;
use crate::text::unquoted;

/// The time zone with an IANA name such as `Europe/Zurich`, in any letter case.
///
/// Every zone but `UTC` needs the `time-zones` feature. Its database is linked only into programs
/// that call this function or read config files. For the system's own zone and rules, turn on
/// `jiff`'s default features and get the zone from `jiff`.
///
/// ```
/// assert_eq!(fileselect::time_zone("utc")?.iana_name(), Some("UTC"));
/// assert!(fileselect::time_zone("Europe/Zurik").is_err());
/// # Ok::<(), fileselect::Error>(())
/// ```
///
/// # Errors
///
/// If no zone has that name.
pub fn time_zone(name: &str) -> Result<TimeZone, Error> {
    let bare = unquoted(name);
    if bare.eq_ignore_ascii_case("UTC") {
        return Ok(TimeZone::UTC);
    }
    look_up(bare).map_err(|problem| Error::setting("time_zone", name, problem))
}

#[cfg(feature = "time-zones")]
fn look_up(name: &str) -> Result<TimeZone, &'static str> {
    let zone = jiff::tz::TimeZoneDatabase::bundled().get(name).ok();
    // `jiff` answers to `Etc/Unknown` with a stand-in that has no name.
    zone.filter(|zone| zone.iana_name().is_some())
        .ok_or("no zone has that name; give an IANA name such as `Europe/Zurich`, or `UTC`")
}

#[cfg(not(feature = "time-zones"))]
fn look_up(_: &str) -> Result<TimeZone, &'static str> {
    Err("every zone but `UTC` needs fileselect's `time-zones` feature")
}
