//! Describes a move by what it does, so that what is learned about one move carries over to its like.

use std::hint::select_unpredictable;

use crate::hive::{Board, Cell, Colour, Move, Ring, Sides, Tile, TileSet};

/// A bug, and whether it is the mover's.
const KINDS: usize = 16;
/// The distances to the two queens.
const ZONES: usize = 5 * 4;
/// How nearly each queen is surrounded.
const DANGERS: usize = 4 * 3;

// Where each kind of contact starts: what a tile on a cell covers, hangs on alone, or is ringed by.
const COVERS: usize = 0;
const HANGS_ON: usize = COVERS + KINDS;
const RINGED_BY: usize = HANGS_ON + 3 * KINDS;
const CONTACTS: usize = RINGED_BY + Ring::SHAPES;

// Where each table starts. Leaving has one more zone and contact, for the hand; entering tells placing from moving.
const LEAVES_ZONE: usize = 0;
const LEAVES_CONTACT: usize = LEAVES_ZONE + DANGERS * KINDS * (ZONES + 1);
const ENTERS_ZONE: usize = LEAVES_CONTACT + KINDS * (CONTACTS + 1);
const ENTERS_CONTACT: usize = ENTERS_ZONE + DANGERS * 2 * KINDS * ZONES;
pub const COUNT: usize = ENTERS_CONTACT + 2 * KINDS * CONTACTS;

/// A policy weight of this much makes a move `e` times as likely to be best.
pub const PER_LOG_ODDS: f32 = 1024.0;

/// What the moves of one position are measured against.
pub struct Classifier {
    mover: Colour,
    their_queen: Option<Cell>,
    own_queen: Option<Cell>,
    danger: usize,
    pinned: TileSet,
    just_played: Tile,
}

impl Classifier {
    #[inline(always)]
    pub fn new(board: &Board, pinned: TileSet, previous: Move) -> Self {
        let mover: Colour = board.to_move();
        let filled = |colour: Colour, from: usize| board.around_queen(colour).len().clamp(from, 5) - from;
        Self {
            mover,
            their_queen: board.find(Tile::queen(!mover)),
            own_queen: board.find(Tile::queen(mover)),
            danger: filled(!mover, 2) * 3 + filled(mover, 3),
            pinned,
            just_played: previous.mover(),
        }
    }

    /// The classes that all moves of `tile` share: what it gives up by leaving.
    #[inline(always)]
    pub fn leaving(&self, board: &Board, tile: Tile) -> [usize; 2] {
        let (zone, contact): (usize, usize) = match board.find(tile) {
            Some(from) => (self.zone(from), self.contact(board, from, board.under(tile), board.ring(from))),
            None => (ZONES, CONTACTS),
        };
        let kind: usize = self.kind(tile);
        [
            LEAVES_ZONE + (self.danger * KINDS + kind) * (ZONES + 1) + zone,
            LEAVES_CONTACT + kind * (CONTACTS + 1) + contact,
        ]
    }

    /// The classes of where a move lands.
    #[inline(always)]
    pub fn entering(&self, board: &Board, tile: Tile, to: Cell) -> [usize; 2] {
        let on_ground: bool = (board.placed() - board.elevated()).contains(tile);
        let vacated: Sides = if on_ground { to.side_towards(board.cell_of(tile)) } else { Sides::NONE };
        let contact: usize = self.contact(board, to, board.top(to), board.ring(to).without(vacated));
        let kind: usize = 2 * self.kind(tile) + usize::from(board.placed().contains(tile));
        [
            ENTERS_ZONE + (self.danger * 2 * KINDS + kind) * ZONES + self.zone(to),
            ENTERS_CONTACT + kind * CONTACTS + contact,
        ]
    }

    #[inline(always)]
    pub fn classes(&self, board: &Board, mv: Move) -> [usize; 4] {
        let ([a, b], [c, d]): ([usize; 2], [usize; 2]) =
            (self.leaving(board, mv.mover()), self.entering(board, mv.mover(), mv.to()));
        [a, b, c, d]
    }

    #[inline(always)]
    fn kind(&self, tile: Tile) -> usize {
        tile.bug() as usize + 8 * usize::from(tile.colour() != self.mover)
    }

    #[inline(always)]
    fn zone(&self, cell: Cell) -> usize {
        let distance = |queen: Option<Cell>, far: u8| queen.map_or(far, |queen: Cell| cell.distance(queen).min(far));
        usize::from(distance(self.their_queen, 4) * 4 + distance(self.own_queen, 3))
    }

    #[inline(always)]
    fn contact(&self, board: &Board, cell: Cell, below: Tile, ring: Ring) -> usize {
        if below != Tile::NONE {
            return COVERS + self.kind(below);
        }
        let neighbour: Tile = board.top(cell.neighbour(ring.occupied().first_or_east()));
        let standing: usize =
            select_unpredictable(self.pinned.contains(neighbour), 2, usize::from(neighbour == self.just_played));
        let hangs_on: usize = HANGS_ON + KINDS * standing + self.kind(neighbour);
        select_unpredictable(ring.occupied().is_single(), hangs_on, RINGED_BY + ring.shape(self.mover))
    }
}
