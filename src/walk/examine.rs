//! Having the lister look up kinds, sizes and times: once for all the sources of a batch.

use std::io;

use super::Io;
use crate::error::Error;
use crate::listing::{Fields, Listing};
use crate::location::Location;
use crate::route::{Examined, Lookup};

pub(super) async fn examine(
    folder: &Location,
    batch: &Listing,
    lookups: &[Lookup],
    io: impl Io,
) -> Examined {
    let mut rows = Vec::new();
    lookups.iter().for_each(|lookup| rows.extend_from_slice(&lookup.rows));
    rows.sort_unstable();
    rows.dedup();
    let want = lookups.iter().fold(Fields::default(), |all, lookup| all | lookup.want);
    let error = match ask(folder, batch, &rows, want, io).await {
        Ok(entries) => return Examined::new(rows, entries),
        Err(error) => error,
    };

    let entries = batch.gather(&rows);
    let mut examined = Examined::new(rows, entries);
    if let Some(source) =
        lookups[0].source.filter(|&it| lookups.iter().all(|lookup| lookup.source == Some(it)))
    {
        examined.fail(source, error);
        return examined;
    }
    // The file at fault may be of no concern to some sources, so each now asks for itself.
    examined.entries.open_folder.clone_from(&batch.open_folder);
    for Lookup { source, rows, want } in lookups {
        let mut places: Vec<_> =
            rows.iter().filter_map(|row| examined.rows.binary_search(row).ok()).collect();
        places.retain(|&place| examined.entries.entry(place).lacks(*want));
        if places.is_empty() {
            continue;
        }
        match ask(folder, &examined.entries, &places, *want, io).await {
            Ok(found) => places
                .iter()
                .zip(found.iter())
                .for_each(|(&place, entry)| examined.entries.update(place, entry)),
            Err(error) => source.iter().for_each(|&source| examined.fail(source, error.clone())),
        }
    }
    examined
}

/// The entries at `rows`, with what the lister has found out about them.
pub(super) async fn ask(
    folder: &Location,
    batch: &Listing,
    rows: &[usize],
    want: Fields,
    io: impl Io,
) -> Result<Listing, Error> {
    let mut entries = batch.gather(rows);
    entries.open_folder.clone_from(&batch.open_folder);
    io.metadata(folder, &mut entries, want).await.map_err(|error| Error::list(folder, error))?;
    let same_name = |(place, &row)| entries.name(place) == batch.name(row);
    if entries.len() != rows.len() || !rows.iter().enumerate().all(same_name) {
        let error = io::Error::other("the lister's `metadata` added, dropped or moved entries");
        return Err(Error::list(folder, error));
    }
    Ok(entries)
}
