//! `fileselect`'s patterns as SQL functions of DataFusion, for inventories of keys.
//!
//! | Function | Gives |
//! | --- | --- |
//! | `file_matches(key, pattern)` | Whether the key matches |
//! | `file_value(key, template, name)` | That value of the key, or null if the key doesn't match |
//!
//! A pattern is written as in a config file. One with a `/` tests the whole key, and any other the
//! file's name, which is what follows the key's last `/`. A null key gives null.

mod arguments;
mod keys;
mod matches;
mod value;

use datafusion::logical_expr::ScalarUDF;
use datafusion::prelude::SessionContext;

/// Both functions. A plan needs only their names, so it can be sent to another machine.
pub fn functions() -> [ScalarUDF; 2] {
    [matches::FileMatches::new().into(), value::FileValue::new().into()]
}

/// A session that knows the functions.
pub fn session() -> SessionContext {
    let session = SessionContext::new();
    for function in functions() {
        session.register_udf(function);
    }
    session
}
