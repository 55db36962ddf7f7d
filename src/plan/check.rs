//! Refuses the options that no file could meet, or that name what isn't there.

use super::Options;
use super::values::Values;
use crate::error::Error;
use crate::order::SortOrder;
use crate::value::ValueType;

pub(super) fn check_bounds(options: &Options) -> Result<(), Error> {
    if let (Some(min), Some(max)) = (options.min_size, options.max_size)
        && min > max
    {
        return Err(Error::setting("min_size", &min.to_string(), "it is above max_size"));
    }
    if let (Some(min), Some(max)) = (options.min_age, options.max_age)
        && min > max
    {
        return Err(Error::setting("min_age", &format!("{min:?}"), "it is above max_age"));
    }
    if let (Some(since), Some(before)) = (options.modified_since, options.modified_before)
        && since >= before
    {
        let problem = "it is not earlier than modified_before";
        return Err(Error::setting("modified_since", &format!("{since:?}"), problem));
    }
    if let Some(count) = options.expect_count.filter(|count| !count.allows(count.min)) {
        return Err(Error::setting("expected count", &count.to_string(), "the range is empty"));
    }
    if options.together.as_ref().is_some_and(|group| group.requires.is_empty()) {
        return Err(Error::setting("together", "", "it needs a pattern to require"));
    }
    Ok(())
}

/// Makes sure that every file has each value that a rule reads.
pub(super) fn check_values(options: &Options, values: &Values) -> Result<(), Error> {
    let latest_per = options.latest.iter().flat_map(|latest| &latest.per);
    let together_per = options.together.iter().flat_map(|group| &group.per);
    let grouped_by = latest_per.chain(together_per).map(|name| &**name);
    for name in options.orders().flat_map(SortOrder::values).chain(grouped_by) {
        values.type_in_every_file(name)?;
    }
    for (name, condition) in &options.conditions {
        condition.check(name, values.type_in_every_file(name)?, options.time_zone.is_some())?;
    }
    if let Some(name) = &options.sequence
        && values.type_in_every_file(name)? != ValueType::Int
    {
        let problem = "it must be a number, such as {n:int} in a template";
        return Err(Error::setting("sequence", name, problem));
    }
    Ok(())
}
