//! Text to and from the game: tiles, moves and GameStrings.

mod game_string;
mod move_string;
mod replay;

pub use game_string::GameStringError;
pub use move_string::MoveError;
pub use replay::Replay;

/// The start of a user's text, on one line and fit to quote in an error.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = text.chars().take(LONGEST).map(|c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

#[cfg(test)]
mod tests;
