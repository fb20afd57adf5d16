//! The `abelujo` binary.

fn main() -> std::process::ExitCode {
    abelujo::internals::main()
}
