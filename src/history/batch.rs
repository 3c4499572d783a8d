//! Gathers records into batches, so that all cores can work on a stream in bounded memory.

use super::Record;

const RECORDS: usize = 1_024;
const BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Batch {
    records: Vec<Record>,
    bytes: usize,
}

impl Batch {
    /// Whether it is now full.
    pub fn add(&mut self, record: Record) -> bool {
        self.bytes += match &record {
            Record::Description(named) => {
                named.pull_request.body.len() + named.pull_request.title.as_ref().map_or(0, String::len)
            }
            Record::Json { text, .. } => text.len(),
            Record::Bare(_) | Record::Bad { .. } => 0,
        };
        self.records.push(record);
        self.records.len() >= RECORDS || self.bytes >= BYTES
    }

    pub fn take(&mut self) -> Vec<Record> {
        std::mem::take(self).records
    }
}
