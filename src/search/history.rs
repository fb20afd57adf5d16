//! Which moves have caused cut-offs lately: by class, by exact move, and as an answer to the move before.

use super::classes::{self, Classifier};
use crate::hive::{Board, Move};

/// No entry grows past this.
const LIMIT: i32 = 8192;

pub struct History {
    by_class: Box<[i16]>,
    by_move: Box<[i16]>,
    counters: Box<[Move]>,
}

impl History {
    pub fn new() -> Self {
        Self {
            by_class: vec![0; classes::COUNT].into(),
            by_move: vec![0; 2 * Move::COUNT].into(),
            counters: vec![Move::PASS; Move::COUNT].into(),
        }
    }

    #[inline(always)]
    pub fn of_classes(&self, classes: [usize; 2]) -> i32 {
        i32::from(self.by_class[classes[0]]) + i32::from(self.by_class[classes[1]])
    }

    #[inline(always)]
    pub fn of_move(&self, board: &Board, mv: Move) -> i32 {
        i32::from(self.by_move[board.to_move() as usize * Move::COUNT + mv.index()])
    }

    #[inline(always)]
    pub fn counter_to(&self, previous: Move) -> Move {
        self.counters[previous.index()]
    }

    pub fn set_counter(&mut self, previous: Move, answer: Move) {
        self.counters[previous.index()] = answer;
    }

    /// Rewards `mv`, or with a negative `bonus` blames it.
    #[inline(always)]
    pub fn update(&mut self, board: &Board, classifier: &Classifier, mv: Move, bonus: i32) {
        for class in [classifier.leaving(board, mv.mover()), classifier.entering(board, mv)].into_iter().flatten() {
            nudge(&mut self.by_class[class], bonus / 4);
        }
        nudge(&mut self.by_move[board.to_move() as usize * Move::COUNT + mv.index()], bonus);
    }
}

/// The nearer an entry is to the limit, the less it moves towards it.
#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}
