//! `file_matches(key, pattern)`.

use std::sync::Arc;

use datafusion::arrow::array::{Array, BooleanArray};
use datafusion::arrow::buffer::{BooleanBuffer, Buffer};
use datafusion::arrow::datatypes::DataType;
use datafusion::common::Result;
use datafusion::logical_expr::{ColumnarValue, ScalarFunctionArgs, ScalarUDFImpl, Signature};

use crate::{arguments, keys};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct FileMatches(Signature);

impl FileMatches {
    pub fn new() -> Self {
        Self(arguments::signature(2))
    }
}

impl ScalarUDFImpl for FileMatches {
    fn name(&self) -> &str {
        "file_matches"
    }

    fn signature(&self) -> &Signature {
        &self.0
    }

    fn return_type(&self, _: &[DataType]) -> Result<DataType> {
        Ok(DataType::Boolean)
    }

    fn invoke_with_args(&self, call: ScalarFunctionArgs) -> Result<ColumnarValue> {
        let keys = arguments::keys(&call)?;
        let pattern = arguments::pattern(arguments::running_text(&call, 1)?)?;
        let bitmap = keys::matches(&pattern, &keys)?.to_bitmap();
        let bits = BooleanBuffer::new(Buffer::from_vec(bitmap), 0, keys.len());
        Ok(ColumnarValue::Array(Arc::new(BooleanArray::new(bits, keys.nulls().cloned()))))
    }
}
