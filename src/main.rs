//! The `abelujo` command.

fn main() {}
