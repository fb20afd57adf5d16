//! Where the search looks less deeply than the nominal depth, and where more.

use super::Depth;
use super::node::Node;
use super::params::Params;
use super::worker::Worker;
use crate::eval::Score;
use crate::hive::{Move, Undo};

/// A hundred times the natural logarithm, in integers so that every platform searches the same tree.
static LOG: [i32; 64] = {
    let mut table: [i32; 64] = [0; 64];
    let (mut number, mut millionths): (usize, i32) = (2, 0);
    while number < 64 {
        // ln(n) - ln(n - 1) is close to 1 / (n - 1/2).
        millionths += 2_000_000 / (2 * number as i32 - 1);
        table[number] = millionths / 10_000;
        number += 1;
    }
    table
};

impl Worker<'_> {
    /// Estimates may stand in for a search off the main line, unless a proof is at stake.
    #[inline(always)]
    fn may_guess(&self, node: &Node) -> bool {
        !node.is_main_line() && !node.beta.is_proven() && !self.board.is_exposed(self.board.to_move())
    }

    /// A position far above beta will stay above it.
    #[inline(always)]
    pub fn reverse_futility(&self, node: &Node, estimate: Score) -> Option<Score> {
        let params: &Params = self.params();
        let margin: i32 = params.reverse_futility_base + params.reverse_futility_per_ply * node.depth;
        let holds: bool = node.depth <= params.reverse_futility_max_depth && estimate - margin >= node.beta;
        (holds && self.may_guess(node)).then_some(estimate - margin)
    }

    /// A position that stays above beta after a pass will do so after a move.
    pub fn null_move(&mut self, node: &Node, estimate: Score) -> Option<Score> {
        let params: &Params = self.params();
        let after_pass: bool = self.memory.frames[node.ply - 1].played == Move::PASS;
        // The opening's rules count turns, which a pass would upset.
        let opening: bool = self.board.ply() < 8;
        if node.depth < params.null_move_min_depth
            || estimate < node.beta
            || after_pass
            || opening
            || !self.may_guess(node)
        {
            return None;
        }
        let reduction: Depth = params.null_move_reduction + node.depth / params.null_move_depth_divisor;
        self.memory.frames[node.ply].played = Move::PASS;
        let undo: Undo = self.board.make(Move::PASS);
        let score: Score = -self.search(node.child((node.depth - reduction).max(0)));
        self.board.unmake(Move::PASS, undo);
        // A pass isn't legal, so a win after one proves nothing.
        (score >= node.beta).then_some(if score.is_win() { node.beta } else { score })
    }

    /// How many moves to try before giving up on the rest: few near the horizon.
    #[inline(always)]
    pub fn moves_worth_trying(&self, node: &Node) -> usize {
        let params: &Params = self.params();
        // When only a quicker win will do, the ranking says little about where one is.
        let factor: i32 = if node.alpha.is_win() { params.late_move_factor_when_winning } else { node.depth };
        (params.late_move_base + params.late_move_slope * node.depth * factor.max(node.depth) / 4) as usize
    }

    /// The plies taken off a move with `earlier` moves before it.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, earlier: usize, ordering_score: i32) -> Depth {
        let params: &Params = self.params();
        if node.depth < 2 || earlier < params.reduction_min_moves as usize {
            return 0;
        }
        let lateness: i32 = LOG[(node.depth as usize).min(63)] * LOG[earlier.min(63)] / 100;
        let hundredths: i32 = params.reduction_base + lateness * params.reduction_slope / 100
            - i32::from(node.is_main_line()) * params.reduction_on_main_line
            + i32::from(node.expects_cut) * params.reduction_at_cut_node
            - ordering_score * 100 / params.reduction_history_divisor;
        (hundredths / 100).clamp(0, node.depth - 1)
    }

    /// Whether the side to move, at the horizon, has to answer a threat to win at once.
    #[inline(always)]
    pub fn extends_threat(&mut self, node: &Node) -> bool {
        if self.params().threat_extension == 0
            || node.ply > self.extension_limit
            || !self.board.is_exposed(self.board.to_move())
        {
            return false;
        }
        let undo: Undo = self.board.make(Move::PASS);
        let threat: Option<Move> = self.board.winning_move(&mut self.memory.frames[node.ply].picker.list);
        self.board.unmake(Move::PASS, undo);
        threat.is_some()
    }
}
