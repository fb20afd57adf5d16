//! The game: tiles, the board, the rules and a game's history.

mod board;
mod cell;
mod cell_set;
mod game;
mod game_type;
mod landing;
mod legality;
mod moves;
mod opening;
mod perft;
mod pins;
mod ring;
mod sides;
mod tile;
mod tile_set;
mod winning;
mod zobrist;

pub use board::{Board, Undo};
pub use cell::Cell;
pub use game::{Game, GameState, Rules};
pub use game_type::GameType;
pub use landing::{Landing, Point};
pub use legality::IllegalMove;
pub use moves::{Move, MoveList};
pub use perft::{MAX_PERFT_DEPTH, perft, perft_by_move, perft_until};
pub use ring::Ring;
pub use sides::{Side, Sides};
pub use tile::{Bug, Colour, Tile};
pub use tile_set::TileSet;

#[cfg(test)]
mod tests;
