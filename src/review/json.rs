//! A review as JSON, for scripts and for the page.

use serde_json::{Value, json};

use super::{Candidate, Judged, Review};
use crate::eval::Score;
use crate::hive::{Colour, Game};
use crate::records::Record;

const VERSION: u32 = 1;

pub fn review(record: &Record, review: &Review) -> Value {
    let judged = |(ply, judged): (usize, &Judged)| {
        json!({
            "ply": ply,
            "player": judged.player.to_string(),
            "move": judged.text,
            "before": chance(judged.before),
            "after": chance(judged.after),
            "loss": rounded(judged.loss()),
            "best": judged.candidates[0].line[0],
            "mark": judged.mark(),
            "forced_win": judged.forced(),
            "remark": judged.remark(),
            "lines": lines(&judged.candidates),
        })
    };
    json!({
        "version": VERSION,
        "game": record.game.to_string(),
        "white": record.players[0],
        "black": record.players[1],
        "result": record.result().to_string(),
        "moves": (1..).zip(&review.moves).map(judged).collect::<Vec<Value>>(),
        "turning_points": review.turning_points().into_iter().map(|place: usize| place + 1).collect::<Vec<usize>>(),
        "summary": { "white": review.summary(Colour::White), "black": review.summary(Colour::Black) },
    })
}

pub fn position(game: &Game, depth: u32, candidates: &[Candidate]) -> Value {
    json!({ "version": VERSION, "game": game.to_string(), "player": game.to_move().to_string(), "depth": depth, "lines": lines(candidates) })
}

fn lines(candidates: &[Candidate]) -> Vec<Value> {
    let line = |Candidate { score, line, .. }: &Candidate| {
        json!({
            "moves": line, "chance": chance(*score), "score": score.value(),
            "plies_to_win": score.plies_to_win(), "plies_to_loss": score.plies_to_loss(),
        })
    };
    candidates.iter().map(line).collect()
}

fn chance(score: Score) -> f64 {
    rounded(score.win_chance())
}

fn rounded(share: f64) -> f64 {
    (share * 10_000.0).round() / 10_000.0
}
