//! Reading HTTP answers, for both web servers and object stores.

pub(crate) mod body;
pub(crate) mod status;
pub(crate) mod xml;
