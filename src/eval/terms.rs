//! The hand-written evaluation: a sum of weights, one for each fact that holds in a position.

use crate::hive::{Board, Bug, Cell, Colour, Tile, TileSet};

// Where each family of facts starts among one player's terms.
const BY_BUG_AND_STATE: usize = 0;
const NEXT_TO_THEIR_QUEEN: usize = BY_BUG_AND_STATE + 8 * STATES;
const NEXT_TO_OWN_QUEEN: usize = NEXT_TO_THEIR_QUEEN + 8 * 2;
const ON_TOP_BY_DISTANCE: usize = NEXT_TO_OWN_QUEEN + 8 * 2;
const QUEEN_SIDES_FILLED: usize = ON_TOP_BY_DISTANCE + 5;
const PLACEABLE_CELLS: usize = QUEEN_SIDES_FILLED + 7;
const PER_PLAYER: usize = PLACEABLE_CELLS + 8;

/// The terms of the side to move, then those of the other side.
pub const COUNT: usize = 2 * PER_PLAYER;

const STATES: usize = 4;
const IN_HAND: usize = 0;
const FREE: usize = 1;
const STUCK: usize = 2;
const COVERED: usize = 3;

pub static WEIGHTS: [i16; COUNT] = include!("weights.in");

/// Calls `holds` with each term that applies.
#[inline(always)]
pub fn list(board: &Board, mut holds: impl FnMut(usize)) {
    let pinned: TileSet = board.pinned_among(board.placed() - board.covered());
    for colour in Colour::BOTH {
        let first: usize = if colour == board.to_move() { 0 } else { PER_PLAYER };
        let mut holds = |term: usize| holds(first + term);
        for tile in board.hand(colour) {
            holds(BY_BUG_AND_STATE + tile.bug() as usize * STATES + IN_HAND);
        }
        for tile in board.placed() & TileSet::of_colour(colour) {
            placed_tile(board, tile, pinned, &mut holds);
        }
        holds(QUEEN_SIDES_FILLED + board.around_queen(colour).len());
        if !board.hand(colour).is_empty() {
            holds(PLACEABLE_CELLS + board.placeable(colour).len().min(7));
        }
    }
}

#[inline(always)]
fn placed_tile(board: &Board, tile: Tile, pinned: TileSet, holds: &mut impl FnMut(usize)) {
    let (cell, bug): (Cell, Bug) = (board.cell_of(tile), tile.bug());
    let slides_only: bool = matches!(bug, Bug::Queen | Bug::Spider | Bug::Ant | Bug::Pillbug);
    let state: usize = if board.covered().contains(tile) {
        COVERED
    } else if pinned.contains(tile) || slides_only && board.around(cell).slides().is_empty() {
        STUCK
    } else {
        FREE
    };
    holds(BY_BUG_AND_STATE + bug as usize * STATES + state);
    let distance = |colour: Colour| board.find(Tile::queen(colour)).map_or(9, |queen: Cell| cell.distance(queen));
    let (to_theirs, to_own): (u8, u8) = (distance(!tile.colour()), distance(tile.colour()));
    if to_theirs == 1 {
        holds(NEXT_TO_THEIR_QUEEN + bug as usize * 2 + usize::from(state == FREE));
    }
    if to_own == 1 {
        holds(NEXT_TO_OWN_QUEEN + bug as usize * 2 + usize::from(state == FREE));
    }
    if (board.elevated() - board.covered()).contains(tile) {
        holds(ON_TOP_BY_DISTANCE + usize::from(to_theirs.min(4)));
    }
}
