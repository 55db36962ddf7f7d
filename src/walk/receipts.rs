//! Asking the caller which files are loaded.

use super::Context;
use super::context::{Cause, LoadedTest};
use super::walker::Walker;
use crate::collect::{Collector, Receipt};
use crate::error::ErrorKind;

impl Walker<'_> {
    /// Notes in `collector` which of its files are loaded, or that the caller's test has failed.
    pub async fn ask_about_receipts(&self, source: usize, collector: &mut Collector<'_>) {
        let Some(test) = self.context.loaded.as_ref().filter(|_| !collector.has_failed()) else {
            return;
        };
        let name = self.run.sources[source].name.as_deref().unwrap_or("");
        for rows in collector.rows_to_ask().chunks(Context::MAX_RECEIPTS) {
            // Most loaded files are known by today's receipt, so the earlier forms are asked apart.
            let receipts: Vec<_> = rows.iter().map(|&row| collector.receipt(row)).collect();
            let Some(answers) = ask(test, name, (rows, &receipts), collector).await else { return };

            let (mut new_rows, mut earlier) = (Vec::new(), Vec::new());
            for ((&row, today), _) in rows.iter().zip(&receipts).zip(answers).filter(|it| !it.1) {
                earlier.extend(collector.earlier_receipts(row, today));
                new_rows.resize(earlier.len(), row);
            }
            let at_once = Context::MAX_RECEIPTS;
            for questions in new_rows.chunks(at_once).zip(earlier.chunks(at_once)) {
                if ask(test, name, questions, collector).await.is_none() {
                    return;
                }
            }
        }
    }
}

/// Asks about `receipts`, each for the file at the same place of `rows`, and tells `collector`.
/// Returns the answers, or `None` if the caller's test fails.
async fn ask(
    test: &LoadedTest<'_>,
    source: &str,
    (rows, receipts): (&[usize], &[Receipt]),
    collector: &mut Collector<'_>,
) -> Option<Vec<bool>> {
    // An error is reported with the file that was being asked about, or else with the first.
    let mut asked = 0;
    let answers = match test {
        LoadedTest::One(test) => {
            receipts.iter().map(|receipt| test(source, receipt).inspect(|_| asked += 1)).collect()
        }
        LoadedTest::Many(test) => test(source, receipts),
        LoadedTest::Async(test) => test.ask(source.into(), receipts.to_vec()).await,
    };
    match answers.and_then(|answers| one_for_each(answers, receipts)) {
        Ok(answers) => {
            let loaded = rows.iter().zip(&answers).filter(|(_, is_loaded)| **is_loaded);
            loaded.for_each(|(&row, _)| collector.note_loaded(row));
            Some(answers)
        }
        Err(source) => {
            let file = collector.location(rows[asked]);
            collector.fail_wholly(ErrorKind::LoadedTest { file, source }.into());
            None
        }
    }
}

fn one_for_each(answers: Vec<bool>, receipts: &[Receipt]) -> Result<Vec<bool>, Cause> {
    if answers.len() != receipts.len() {
        return Err(format!(
            "the test gave {} answers for {} receipts",
            answers.len(),
            receipts.len()
        )
        .into());
    }
    Ok(answers)
}
