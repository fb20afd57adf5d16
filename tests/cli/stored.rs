//! Files as each released format version wrote them. They must open for ever, so they are never regenerated.

use super::*;

fn stored(line: &str) -> Run {
    run(Path::new("tests/stored"), line)
}

#[test]
fn match_results_of_version_1_open_whole() {
    let report = stored("results match-v1.jsonl --json").json();
    assert_eq!((&report["games"], &report["engines"][0]["results"]["wins"]), (&2.into(), &2.into()));
    assert_eq!(stored("convert match-v1.jsonl").text().lines().count(), 2);
}

#[test]
fn training_data_of_version_1_opens_whole() {
    // The trainer reads every file before it finds that three games are too few.
    let out = tempfile::tempdir().unwrap().path().with_extension("net");
    stored(&format!("train games-v1.bin --out '{}'", out.display())).fails_with("too few games");
}
