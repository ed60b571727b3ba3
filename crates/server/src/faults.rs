//! Scripts' faults, which are counted here and written now and then, for their designers.

use std::collections::BTreeMap;
use std::sync::Mutex;

use clix_engine::{Refusal, RefusalKind};
use clix_store::{FaultRecord, Store};

use crate::catalog::{Listing, Version};
use crate::failure::Result;
use crate::limits;
use crate::site::{Site, lock};

/// By game, version and line.
#[derive(Default)]
pub struct Faults(Mutex<BTreeMap<(i64, String, i64), FaultRecord>>);

impl Faults {
    pub async fn write(&self, store: &Store) -> Result<()> {
        let faults = Vec::from_iter(std::mem::take(&mut *lock(&self.0)).into_values());
        if faults.is_empty() { Ok(()) } else { Ok(store.note_faults(faults).await?) }
    }
}

impl Site {
    /// Tells the designer, and the operator, if a refusal was the script's fault.
    pub(crate) fn report_fault(&self, listing: &Listing, version: &Version, refusal: &Refusal) {
        if refusal.kind == RefusalKind::Illegal {
            return;
        }
        self.metrics.faults.inc();
        let report = refusal.report.as_ref().unwrap_or(&refusal.reason);
        if self.draft().is_some() {
            return self.tell_designer(report);
        }
        tracing::warn!("The game {:?} went wrong: {:?}", listing.name, refusal.reason);
        let (game, version, line) = (listing.key, version.hash.clone(), refusal.line.map_or(-1, i64::from));
        let report = report.chars().take(limits::PARAGRAPH).collect();
        let first = FaultRecord { game, version: version.clone(), line, times: 0, report };
        lock(&self.faults.0).entry((game, version, line)).or_insert(first).times += 1;
    }
}
