//! Gives libFuzzer's inputs to the reader that the variable `READER` names. A panic or a hang is a finding.
#![no_main]

#[path = "../../cli/queries/mod.rs"]
#[allow(dead_code)]
mod queries;
mod readers;

use std::sync::LazyLock;

static READER: LazyLock<readers::Reader> = LazyLock::new(|| {
    let name = std::env::var("READER").expect("READER names a reader");
    readers::named(&name).expect("there is such a reader")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
