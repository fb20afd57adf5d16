//! Fits the weights of the hand-written evaluation to game results, by logistic regression.

use super::data::Record;
use crate::eval::{Score, terms};
use crate::hive::{Board, Colour};
use crate::random::Random;

const EPOCHS: usize = 12;
const FIRST_RATE: f32 = 0.002;

pub fn fit(games: &[Record]) -> Vec<i16> {
    let mut samples: Vec<(Vec<u8>, f32)> = Vec::new();
    for game in games {
        game.replay(|board: &Board, _, _| {
            let mut active: Vec<u8> = Vec::new();
            terms::list(board, |term: usize| active.push(term as u8));
            let half_points: u8 = if board.to_move() == Colour::White { game.result } else { 2 - game.result };
            samples.push((active, f32::from(half_points) / 2.0));
        });
    }
    let mut weights: Vec<f32> = vec![0.0; terms::COUNT];
    let mut random: Random = Random::new(1);
    for epoch in 0..EPOCHS {
        random.shuffle(&mut samples);
        let rate: f32 = FIRST_RATE * 0.7_f32.powi(epoch as i32);
        for (active, result) in &samples {
            let log_odds: f32 = active.iter().map(|&term: &u8| weights[usize::from(term)]).sum();
            let error: f32 = 1.0 / (1.0 + (-log_odds).exp()) - result;
            active.iter().for_each(|&term: &u8| weights[usize::from(term)] -= rate * error);
        }
    }
    weights.iter().map(|weight: &f32| (weight * Score::PER_LOG_ODDS).round() as i16).collect()
}
