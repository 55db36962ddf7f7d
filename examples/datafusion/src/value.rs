//! `file_value(key, template, name)`. The column's type is that of the template's value.

use std::sync::Arc;

use datafusion::arrow::array::{
    Array, ArrayRef, Date32Array, StringViewArray, Time64MicrosecondArray,
    TimestampMicrosecondArray, UInt64Array,
};
use datafusion::arrow::datatypes::{DataType, Field, FieldRef, TimeUnit};
use datafusion::common::{Result, internal_err, plan_err};
use datafusion::logical_expr::{
    ColumnarValue, ReturnFieldArgs, ScalarFunctionArgs, ScalarUDFImpl, Signature,
};
use fileselect::jiff::civil::{self, DateTime, Time};
use fileselect::{AnyPattern, Value, ValueType};

use crate::{arguments, keys};

const EPOCH: DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct FileValue(Signature);

impl FileValue {
    pub fn new() -> Self {
        Self(arguments::signature(3))
    }
}

impl ScalarUDFImpl for FileValue {
    fn name(&self) -> &str {
        "file_value"
    }

    fn signature(&self) -> &Signature {
        &self.0
    }

    fn return_type(&self, _: &[DataType]) -> Result<DataType> {
        internal_err!("the type of file_value depends on its template")
    }

    fn return_field_from_args(&self, call: ReturnFieldArgs) -> Result<FieldRef> {
        let pattern = arguments::pattern(arguments::planned_text(&call, 1)?)?;
        let data_type = data_type(&pattern, arguments::planned_text(&call, 2)?)?;
        Ok(Arc::new(Field::new(self.name(), data_type, true)))
    }

    fn invoke_with_args(&self, call: ScalarFunctionArgs) -> Result<ColumnarValue> {
        let keys = arguments::keys(&call)?;
        let pattern = arguments::pattern(arguments::running_text(&call, 1)?)?;
        let name = arguments::running_text(&call, 2)?;
        let mut values = vec![None; keys.len()];
        for row in keys::matches(&pattern, &keys)?.iter().filter(|&row| keys.is_valid(row)) {
            let key = keys.value(row).as_bytes();
            let all = match &pattern {
                AnyPattern::Name(pattern) => pattern.values(keys::file_name(key)),
                AnyPattern::Path(pattern) => pattern.values(key),
            };
            values[row] = all.and_then(|all| all.get(name).cloned());
        }
        Ok(ColumnarValue::Array(column(call.return_type(), &values)))
    }
}

/// Times are in microseconds, since Arrow's nanoseconds end in the year 2262.
fn data_type(pattern: &AnyPattern, name: &str) -> Result<DataType> {
    let types = match pattern {
        AnyPattern::Name(pattern) => pattern.value_types(),
        AnyPattern::Path(pattern) => pattern.value_types(),
    };
    let Some((_, value_type)) = types.iter().find(|(known, _)| &**known == name) else {
        let known: Vec<_> = types.iter().map(|(known, _)| known).collect();
        return plan_err!("`{pattern}` has no value `{name}`. Its values are {known:?}");
    };
    Ok(match value_type {
        ValueType::Text => DataType::Utf8View,
        ValueType::Int => DataType::UInt64,
        ValueType::Date | ValueType::Month | ValueType::Year => DataType::Date32,
        ValueType::DateTime => DataType::Timestamp(TimeUnit::Microsecond, None),
        ValueType::Time => DataType::Time64(TimeUnit::Microsecond),
        other => return plan_err!("`{name}` is {other}, which has no column type"),
    })
}

fn column(data_type: &DataType, values: &[Option<Value>]) -> ArrayRef {
    let values = values.iter().map(Option::as_ref);
    match data_type {
        DataType::UInt64 => Arc::new(UInt64Array::from_iter(values.map(|it| it?.as_int()))),
        DataType::Date32 => {
            Arc::new(Date32Array::from_iter(values.map(|it| {
                Some((it?.as_date()?.duration_since(EPOCH.date()).as_hours() / 24) as i32)
            })))
        }
        DataType::Timestamp(..) => Arc::new(TimestampMicrosecondArray::from_iter(
            values.map(|it| Some(it?.as_date_time()?.duration_since(EPOCH).as_micros() as i64)),
        )),
        DataType::Time64(_) => Arc::new(Time64MicrosecondArray::from_iter(
            values.map(|it| Some(it?.as_time()?.duration_since(Time::MIN).as_micros() as i64)),
        )),
        _ => Arc::new(StringViewArray::from_iter(values.map(|it| it?.as_str()))),
    }
}
