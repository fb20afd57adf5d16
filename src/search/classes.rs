//! Describes a move by what it does, so that what is learned about one move carries over to its like.

use crate::hive::{Board, Cell, Colour, Move, Sides, Tile, TileSet};

/// A bug, and whether it is the mover's.
const KINDS: usize = 16;
/// The distances to the two queens.
const ZONES: usize = 5 * 4;
/// What a tile on a cell covers, pins or merely touches.
const CONTACTS: usize = 3 * KINDS + 12;
const IN_HAND: usize = ZONES;

// Where each table starts.
const LEAVES_ZONE: usize = 0;
const LEAVES_CONTACT: usize = LEAVES_ZONE + KINDS * (ZONES + 1);
const ENTERS_ZONE: usize = LEAVES_CONTACT + KINDS * (CONTACTS + 1);
const ENTERS_CONTACT: usize = ENTERS_ZONE + 2 * KINDS * ZONES;
pub const COUNT: usize = ENTERS_CONTACT + 2 * KINDS * CONTACTS;

/// What the moves of one position are measured against.
pub struct Classifier {
    mover: Colour,
    their_queen: Option<Cell>,
    own_queen: Option<Cell>,
    pinned: TileSet,
}

impl Classifier {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let mover: Colour = board.to_move();
        Self {
            mover,
            their_queen: board.find(Tile::queen(!mover)),
            own_queen: board.find(Tile::queen(mover)),
            pinned: board.pinned_among(board.placed() - board.covered()),
        }
    }

    /// The classes that all moves of `tile` share: what it gives up by leaving.
    #[inline(always)]
    pub fn leaving(&self, board: &Board, tile: Tile) -> [usize; 2] {
        let (zone, contact): (usize, usize) = match board.find(tile) {
            Some(from) => (self.zone(from), self.contact(board, from, board.under(tile), board.around(from))),
            None => (IN_HAND, CONTACTS),
        };
        let kind: usize = self.kind(tile);
        [LEAVES_ZONE + kind * (ZONES + 1) + zone, LEAVES_CONTACT + kind * (CONTACTS + 1) + contact]
    }

    /// The classes of where a move lands.
    #[inline(always)]
    pub fn entering(&self, board: &Board, mv: Move) -> [usize; 2] {
        let (tile, to): (Tile, Cell) = (mv.mover(), mv.to());
        let on_ground: bool = (board.placed() - board.elevated()).contains(tile);
        let vacated: Sides = if on_ground { to.side_towards(board.cell_of(tile)) } else { Sides::NONE };
        let contact: usize = self.contact(board, to, board.top(to), board.around(to) - vacated);
        let kind: usize = 2 * self.kind(tile) + usize::from(board.placed().contains(tile));
        [ENTERS_ZONE + kind * ZONES + self.zone(to), ENTERS_CONTACT + kind * CONTACTS + contact]
    }

    #[inline(always)]
    fn kind(&self, tile: Tile) -> usize {
        tile.bug() as usize + if tile.colour() == self.mover { 0 } else { 8 }
    }

    #[inline(always)]
    fn zone(&self, cell: Cell) -> usize {
        let distance = |queen: Option<Cell>, far: u8| queen.map_or(far, |queen: Cell| cell.distance(queen).min(far));
        usize::from(distance(self.their_queen, 4) * 4 + distance(self.own_queen, 3))
    }

    #[inline(always)]
    fn contact(&self, board: &Board, cell: Cell, below: Tile, around: Sides) -> usize {
        let neighbour: Tile = board.top(cell.neighbour(around.first_or_east()));
        let alone: usize = KINDS * (1 + usize::from(self.pinned.contains(neighbour))) + self.kind(neighbour);
        let crowded: usize = 3 * KINDS + around.len().saturating_sub(1) * 2 + usize::from(around.arcs() > 1);
        let on_ground: usize = if around.is_single() { alone } else { crowded };
        if below == Tile::NONE { on_ground } else { self.kind(below) }
    }
}
