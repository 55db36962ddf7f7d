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
            let mut questions = Questions::default();
            rows.iter().for_each(|&row| questions.add(row, collector.receipts(row).take(1)));
            let Some(new_rows) = questions.ask(test, name, collector).await else { return };

            let mut questions = Questions::default();
            for row in new_rows {
                let mut forms = Vec::new();
                collector
                    .receipts(row)
                    .for_each(|form| forms.extend((!forms.contains(&form)).then_some(form)));
                questions.add(row, forms.into_iter().skip(1));
            }
            if questions.ask(test, name, collector).await.is_none() {
                return;
            }
        }
    }
}

#[derive(Default)]
struct Questions {
    receipts: Vec<Receipt>,
    /// The row of the file that each is about.
    rows: Vec<usize>,
}

impl Questions {
    fn add(&mut self, row: usize, receipts: impl Iterator<Item = Receipt>) {
        self.receipts.extend(receipts);
        self.rows.resize(self.receipts.len(), row);
    }

    /// Returns the row of each receipt that the caller doesn't know, or `None` if its test fails.
    async fn ask(
        self,
        test: &LoadedTest<'_>,
        source: &str,
        collector: &mut Collector<'_>,
    ) -> Option<Vec<usize>> {
        let at_once = if let LoadedTest::One(_) = test { 1 } else { Context::MAX_RECEIPTS };
        let mut unknown = Vec::new();
        for (receipts, rows) in self.receipts.chunks(at_once).zip(self.rows.chunks(at_once)) {
            let answers = match test {
                LoadedTest::One(test) => test(source, &receipts[0]).map(|answer| vec![answer]),
                LoadedTest::Many(test) => test(source, receipts),
                LoadedTest::Async(test) => test.ask(source.into(), receipts.to_vec()).await,
            };
            match answers.and_then(|answers| one_for_each(answers, receipts)) {
                Ok(answers) => {
                    rows.iter().zip(answers).for_each(|(&row, is_loaded)| match is_loaded {
                        true => collector.note_loaded(row),
                        false => unknown.push(row),
                    })
                }
                Err(source) => {
                    collector.fail_wholly(
                        ErrorKind::LoadedTest { file: collector.location(rows[0]), source }.into(),
                    );
                    return None;
                }
            }
        }
        Some(unknown)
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
