//! All that decides a match's games. It heads the results file, so that a resumed or merged match is the same match.

use serde::{Deserialize, Serialize};

use super::limit::Limit;
use super::statistics::Sprt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub command: String,
    pub options: Vec<(String, String)>,
    pub limit: Limit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Openings {
    Random {
        game_type: String,
        plies: usize,
    },
    /// GameStrings, which are played in order and then again.
    Listed(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub players: Vec<Player>,
    /// Whether only the first player meets the others.
    pub gauntlet: bool,
    /// For each two players who meet.
    pub games: u64,
    pub openings: Openings,
    pub seed: u64,
    /// A game is drawn after this many plies.
    pub max_plies: usize,
    /// The seconds by which a timed move may be late.
    pub margin: f64,
    /// The seconds allowed for any other reply.
    pub timeout: f64,
    pub sprt: Option<Sprt>,
}

impl Settings {
    /// The name of a setting in which the two differ.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let same: [(&str, bool); 9] = [
            ("engines, names, options or limits", self.players == other.players),
            ("--gauntlet", self.gauntlet == other.gauntlet),
            ("--games", self.games == other.games),
            ("openings or game type", self.openings == other.openings),
            ("--seed", self.seed == other.seed),
            ("--max-plies", self.max_plies == other.max_plies),
            ("--margin", self.margin == other.margin),
            ("--timeout", self.timeout == other.timeout),
            ("--sprt", self.sprt == other.sprt),
        ];
        same.into_iter().find_map(|(name, same): (&str, bool)| (!same).then_some(name))
    }

    /// Who meets whom, as places in `players`.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let count: usize = self.players.len();
        let firsts: std::ops::Range<usize> = 0..if self.gauntlet { 1 } else { count };
        firsts.flat_map(|first: usize| (first + 1..count).map(move |second: usize| [first, second])).collect()
    }
}
