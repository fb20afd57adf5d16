//! A Hive engine.
