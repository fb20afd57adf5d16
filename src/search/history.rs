//! Which moves have caused cut-offs lately. It corrects the policy, which knows nothing of this game's tactics.

use crate::hive::{Colour, Move};

/// No entry grows past this.
const LIMIT: i32 = 8192;

pub struct History(Box<[i16]>);

impl History {
    pub fn new() -> Self {
        Self(vec![0; 2 * Move::COUNT].into())
    }

    #[inline(always)]
    pub fn of(&self, mover: Colour, mv: Move) -> i32 {
        self.0[mover as usize * Move::COUNT + mv.index()].into()
    }

    /// Rewards the move that caused a cut-off, and blames those tried before it.
    pub fn learn(&mut self, mover: Colour, best: Move, failed: &[Move], bonus: i32) {
        if failed.is_empty() {
            return;
        }
        self.nudge(mover, best, bonus);
        let blame: i32 = -bonus / failed.len().isqrt() as i32;
        failed.iter().for_each(|&mv: &Move| self.nudge(mover, mv, blame));
    }

    /// The nearer an entry is to the limit, the less it moves towards it.
    fn nudge(&mut self, mover: Colour, mv: Move, bonus: i32) {
        let entry: &mut i16 = &mut self.0[mover as usize * Move::COUNT + mv.index()];
        *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
    }
}
