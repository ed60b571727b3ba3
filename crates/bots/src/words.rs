//! What is worth typing, where a game asks for a line of text.

use std::collections::BTreeSet;

use clix_engine::BoardGame;

/// Characters in a guess.
const LONGEST: usize = 40;
/// Guesses from any one source.
const MOST: usize = 100;

/// Guesses that all differ, the likeliest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    pub list: Vec<String>,
    met: BTreeSet<String>,
}

impl Words {
    /// Adds the strings of a script, the numbers up to those that it mentions, and the letters.
    pub fn and_script(self, game: &BoardGame) -> Self {
        let digits = game.source().split(|char: char| !char.is_ascii_digit());
        let numbers: Vec<usize> = digits.filter_map(|digits| digits.parse().ok()).collect();
        let highest = numbers.iter().copied().max().unwrap_or(0).clamp(9, MOST);
        self.and(game.strings())
            .and((0..highest).map(|number| (number + 1).to_string()))
            .and([0].iter().chain(&numbers).map(usize::to_string))
            .and(('a'..='z').map(String::from))
    }

    /// Adds the parts of these lines that may have been typed, or are asked to be.
    pub fn and_heard<'a>(self, lines: impl IntoIterator<Item = &'a str>) -> Self {
        let parts = lines.into_iter().flat_map(|line| {
            let words = line.split(|char: char| !char.is_alphanumeric());
            let endings = line.match_indices(' ').map(|(space, _)| &line[space + 1..]);
            let quoted = line.split(['"', '\'']).skip(1).step_by(2);
            words.chain([line]).chain(endings).chain(quoted)
        });
        self.and(parts.map(str::to_owned))
    }

    pub fn and(mut self, guesses: impl IntoIterator<Item = String>) -> Self {
        let fits = |guess: &String| {
            !guess.is_empty() && guess.chars().count() <= LONGEST && !guess.contains(['\n', '\r'])
        };
        let new = guesses.into_iter().filter(fits).filter(|guess| self.met.insert(guess.clone()));
        self.list.extend(new.take(MOST));
        self
    }
}
