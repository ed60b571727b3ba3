//! A match as a hash, and as bytes.
//!
//! The bytes are only a cache. They hold the heap as it is, so they suit one build of one game, and
//! whoever finds them refused replays the inputs instead.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use clix_vm::Machine;
use serde::{Deserialize, Serialize};
use siphasher::sip128::{Hasher128, SipHasher13};

use crate::board_match::{Table, TakeBack};
use crate::transcript::Transcript;
use crate::{BoardGame, BoardMatch, Input, Position, SeatId, Setup, Viewers};

#[derive(Serialize, Deserialize)]
struct SavedTable {
    words: Vec<u64>,
    transcript: Transcript,
    unaware: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    setup: Setup,
    inputs: Vec<Input>,
    table: SavedTable,
    take_back: Option<(SavedTable, SeatId, Vec<String>)>,
}

impl SavedTable {
    fn of(table: &Table) -> Self {
        let mut heap = table.position.heap().clone();
        // What is live may be over the memory limit, if it has grown since it was last counted. It is saved all the same.
        let _ = heap.collect(&table.position.game.script.program.layouts, &mut []);
        Self { words: heap.words().to_vec(), transcript: table.transcript.clone(), unaware: table.unaware.0 }
    }

    fn restore(self, game: &Arc<BoardGame>, seed: u64) -> Table {
        let machine = Machine::new(game.script.program.image.with_words(self.words));
        Table {
            position: Position { game: game.clone(), machine, seed },
            transcript: self.transcript,
            unaware: Viewers(self.unaware),
        }
    }
}

/// Differs if the bytes are damaged, or were saved for other code.
fn seal(game: &BoardGame, bytes: &[u8]) -> [u8; 16] {
    let mut hasher = SipHasher13::new();
    (env!("CARGO_PKG_VERSION"), game.script.program.fingerprint(), game.package().version(), bytes)
        .hash(&mut hasher);
    hasher.finish128().as_bytes()
}

impl BoardMatch {
    /// Covers the whole state, and is the same on every machine within a release.
    pub fn hash(&self) -> String {
        let mut hasher = SipHasher13::new();
        self.position().digest(&mut hasher);
        hasher
            .write(&postcard::to_stdvec(&(&self.table.transcript, self.table.unaware.0)).unwrap_or_default());
        format!("{:032x}", hasher.finish128().as_u128())
    }

    pub fn save(&self) -> Vec<u8> {
        let take_back =
            self.take_back.as_ref().map(|back| (SavedTable::of(&back.start), back.seat, back.moves.clone()));
        let saved = Saved {
            setup: self.setup.clone(),
            inputs: self.inputs.clone(),
            table: SavedTable::of(&self.table),
            take_back,
        };
        let mut bytes = postcard::to_stdvec(&saved).unwrap_or_default();
        bytes.extend(seal(self.game(), &bytes));
        bytes
    }

    /// `None` if the bytes are from another game or build, or damaged.
    pub fn restore(game: Arc<BoardGame>, saved: &[u8]) -> Option<Self> {
        let (bytes, _) = saved.split_last_chunk().filter(|(bytes, sealed)| **sealed == seal(&game, bytes))?;
        let Saved { setup, inputs, table, take_back } = postcard::from_bytes(bytes).ok()?;
        let take_back = take_back.map(|(start, seat, moves)| {
            Box::new(TakeBack { start: start.restore(&game, setup.seed), seat, moves })
        });
        Some(Self { table: table.restore(&game, setup.seed), setup, inputs, take_back })
    }
}
