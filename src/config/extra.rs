//! The table `extra`: the caller's own settings, which a source carries and never looks at.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::shapes::TOML_DATE_KEY;
use crate::error::{Error, ErrorKind};
use crate::plan::SelectorBuilder;
use crate::selector::Plan;

pub(super) type Extra = Map<String, Value>;

impl<S> SelectorBuilder<S> {
    /// Attaches settings of your own, which a config file holds in the table `extra`.
    /// [`Plan::extra`] reads them. It needs the `serde` feature.
    ///
    /// # Errors
    ///
    /// If `settings` doesn't serialise as a struct or a map with text for keys.
    pub fn extra(self, settings: &impl Serialize) -> Result<Self, Error> {
        let table = serde_json::to_value(settings).and_then(serde_json::from_value::<Extra>);
        Ok(self.with_extra(table.map_err(bad_extra)?))
    }

    pub(super) fn with_extra(mut self, mut table: Extra) -> Self {
        tidy(&mut table);
        self.options.extra = Some(table);
        self
    }
}

impl Plan {
    /// The source's table `extra`, read into a type of your own. Without that table it is read from
    /// an empty one. It needs the `serde` feature.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// #[serde(deny_unknown_fields)]
    /// struct Target {
    ///     table: String,
    /// }
    ///
    /// let plan: fileselect::Plan = toml::from_str("folder = 'in'\nextra.table = 'sales'")?;
    /// assert_eq!(plan.extra::<Target>()?.table, "sales");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table doesn't fit `T`.
    pub fn extra<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let table = self.rules().options.extra.clone().unwrap_or_default();
        serde_json::from_value(Value::Object(table)).map_err(bad_extra)
    }
}

fn bad_extra(source: serde_json::Error) -> Error {
    ErrorKind::Extra { source: source.into() }.into()
}

/// Leaves only what every format can write: TOML has no null, and only TOML has dates.
fn tidy(table: &mut Extra) {
    table.retain(|_, value| !value.is_null());
    table.values_mut().for_each(tidy_value);
}

fn tidy_value(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy_value),
        Value::Object(table) => match table.remove(TOML_DATE_KEY) {
            Some(date) => *value = date,
            None => tidy(table),
        },
        _ => {}
    }
}
