//! Explaining a game to its players.
