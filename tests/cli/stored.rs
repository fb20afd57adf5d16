//! Files as each released format version wrote them. They must open for ever, so they are never regenerated.

use abelujo::internals::data;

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
    let games = data::read_file(Path::new("tests/stored/games-v1.bin")).unwrap().games;
    let outline = |game: &data::Record| {
        let last_score = game.moves.last().unwrap().1.value();
        (game.game_type.to_string(), game.opening, game.moves.len(), game.result, last_score)
    };
    assert_eq!(
        games.iter().map(outline).collect::<Vec<_>>(),
        [("Base".into(), 12, 120, 1, 92), ("Base+MLP".into(), 8, 70, 2, -29_998), ("Base+L".into(), 2, 34, 2, -29_998)]
    );
}
