//! libFuzzer on the target that `TARGET` names. `scripts/fuzz` builds and runs it.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| clix_fuzz::target(&std::env::var("TARGET").unwrap_or_default()));

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));
