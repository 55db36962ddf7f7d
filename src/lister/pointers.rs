//! A reference, `Box` or `Arc` to a lister is that lister.

use std::io;
use std::sync::Arc;

use super::{AsyncDirectoryLister, BatchStream, Batches, BoxFuture, DirectoryLister, ListRequest};
use crate::listing::{Fields, Listing};
use crate::location::Location;

macro_rules! pointer_listers {
    ($($pointer:ty),*) => {$(
        impl<L: DirectoryLister + ?Sized> DirectoryLister for $pointer {
            fn list(&self, request: &ListRequest) -> io::Result<Batches<'_>> {
                L::list(self, request)
            }

            fn metadata(&self, folder: &Location, batch: &mut Listing, want: Fields) -> io::Result<()> {
                L::metadata(self, folder, batch, want)
            }

            fn resolve(&self, folder: &Location) -> io::Result<Location> {
                L::resolve(self, folder)
            }

            fn as_sync(&self) -> Option<&(dyn DirectoryLister + Sync)> {
                L::as_sync(self)
            }

            fn concurrency(&self) -> usize {
                L::concurrency(self)
            }
        }

        impl<L: AsyncDirectoryLister + ?Sized> AsyncDirectoryLister for $pointer {
            fn list_async<'a>(&'a self, request: &ListRequest) -> BatchStream<'a> {
                L::list_async(self, request)
            }

            fn metadata_async<'a>(
                &'a self,
                folder: &'a Location,
                batch: &'a mut Listing,
                want: Fields,
            ) -> BoxFuture<'a, io::Result<()>> {
                L::metadata_async(self, folder, batch, want)
            }

            fn resolve_async<'a>(&'a self, folder: &'a Location) -> BoxFuture<'a, io::Result<Location>> {
                L::resolve_async(self, folder)
            }

            fn concurrency_async(&self) -> usize {
                L::concurrency_async(self)
            }
        }
    )*};
}
pointer_listers!(&L, Box<L>, Arc<L>);
