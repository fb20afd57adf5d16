//! PGN and bare lists of moves, in any encoding.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| abelujo_fuzz::records("", bytes));
