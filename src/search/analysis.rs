//! What a search found.

use crate::eval::Score;
use crate::hive::Move;

/// A first move, with the play that the search expects after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// For the player who makes the first move.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Move>,
}

/// The result of a search, or of one of its iterations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The deepest finished iteration, in plies.
    pub depth: u32,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// Best first, and never empty.
    pub lines: Vec<Line>,
}

impl Analysis {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.lines[0].moves[0]
    }

    /// The worth of the position to the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
