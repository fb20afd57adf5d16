//! GameStrings, one a line.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| abelujo_fuzz::records("Base", bytes));
