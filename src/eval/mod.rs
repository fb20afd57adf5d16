//! A position to a score.

mod score;
pub mod terms;

pub use score::Score;

use crate::hive::Board;
use crate::simd::Instructions;

/// Judges positions without searching. Each search thread has its own.
#[derive(Clone, Default)]
pub struct Evaluator;

impl Evaluator {
    /// The score for the side to move.
    pub fn evaluate(&mut self, board: &Board) -> Score {
        Instructions::widest().run(
            #[inline(always)]
            |_| {
                let mut total: i32 = 0;
                terms::list(board, |term: usize| total += i32::from(terms::WEIGHTS[term]));
                Score::estimate(total)
            },
        )
    }
}
