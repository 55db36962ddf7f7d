//! The arguments that both functions take: a column of keys, and constant text.

use std::cell::RefCell;
use std::collections::HashMap;

use datafusion::arrow::array::{ArrayRef, AsArray, StringViewArray};
use datafusion::arrow::datatypes::DataType;
use datafusion::common::{DataFusionError, Result, ScalarValue, plan_datafusion_err};
use datafusion::logical_expr::{
    ColumnarValue, ReturnFieldArgs, ScalarFunctionArgs, Signature, Volatility,
};
use fileselect::AnyPattern;

/// The most compiled patterns that a thread keeps.
const CACHED_PATTERNS: usize = 256;

/// Takes `count` strings. DataFusion reads Parquet's strings as views, and casts any others.
pub fn signature(count: usize) -> Signature {
    Signature::exact(vec![DataType::Utf8View; count], Volatility::Immutable)
}

/// The keys of one batch.
pub fn keys(call: &ScalarFunctionArgs) -> Result<StringViewArray> {
    let column: ArrayRef = call.args[0].to_array(call.number_rows)?;
    Ok(column.as_string_view().clone())
}

/// Argument `index` while the query is planned.
pub fn planned_text<'a>(call: &ReturnFieldArgs<'a>, index: usize) -> Result<&'a str> {
    text(call.scalar_arguments.get(index).copied().flatten(), index)
}

/// Argument `index` while the query runs.
pub fn running_text(call: &ScalarFunctionArgs, index: usize) -> Result<&str> {
    match &call.args[index] {
        ColumnarValue::Scalar(value) => text(Some(value), index),
        ColumnarValue::Array(_) => text(None, index),
    }
}

fn text(constant: Option<&ScalarValue>, index: usize) -> Result<&str> {
    let text = constant.and_then(|value| value.try_as_str().flatten());
    text.ok_or_else(|| plan_datafusion_err!("argument {} must be text in quotes", index + 1))
}

/// Compiles a pattern once for each thread, and not for each batch.
pub fn pattern(text: &str) -> Result<AnyPattern> {
    thread_local!(static COMPILED: RefCell<HashMap<String, AnyPattern>> = RefCell::default());
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(pattern) = compiled.get(text) {
            return Ok(pattern.clone());
        }
        let pattern: AnyPattern = text.parse().map_err(external)?;
        if compiled.len() == CACHED_PATTERNS {
            compiled.clear();
        }
        compiled.insert(text.into(), pattern.clone());
        Ok(pattern)
    })
}

pub fn external(error: fileselect::Error) -> DataFusionError {
    DataFusionError::External(error.into())
}
