//! Counts a player's clicks and keystrokes, for a fee on each. A run of letters and digits is one keystroke.

use clix_engine::Input;

#[derive(Clone, Default)]
pub struct Presses {
    is_in_word: bool,
    /// A game may hear of one press twice, as `key-down` and `keystroke`, or as `mouse-down` and `click`.
    echo: Option<(bool, String)>,
    stick: [i8; 2],
    held: Vec<String>,
}

fn keystrokes(text: &str) -> i64 {
    let kinds = Vec::from_iter(text.chars().map(char::is_alphanumeric));
    kinds.chunk_by(|a, b| *a && *b).count() as i64
}

impl Presses {
    /// With `is_typed`, the whole of a move is a typed line.
    pub fn count(&mut self, input: &Input, is_typed: bool) -> i64 {
        match input {
            Input::Move { text, .. } => self.of_move(text, is_typed),
            Input::Undo { .. } => self.of_move("", false),
            Input::Controls { stick, held, .. } => {
                let stick = stick.map(i8::signum);
                let pushes =
                    stick.iter().zip(self.stick).filter(|&(&now, before)| now != 0 && now != before).count();
                let presses = held.iter().filter(|button| !self.held.contains(button)).count();
                (self.stick, self.held) = (stick, held.clone());
                (pushes + presses) as i64
            }
            _ => 0,
        }
    }

    fn of_move(&mut self, text: &str, is_typed: bool) -> i64 {
        let (verb, rest) =
            if is_typed { ("answer", text) } else { text.split_once(' ').unwrap_or((text, "")) };
        let (key, is_down) = match verb {
            "key-up" | "mouse-up" | "mouse-move" | "grab" | "release" => return 0,
            "key-down" | "keystroke" => (rest, verb == "key-down"),
            "mouse-down" | "click" => ("", verb == "mouse-down"),
            _ => {
                (self.is_in_word, self.echo) = (false, None);
                let typed = match verb {
                    "talk" | "answer" => rest,
                    "whisper" | "change" => rest.split_once(": ").map_or(rest, |(_, typed)| typed),
                    _ => "",
                };
                // The one is for the click or the key that sends it.
                return keystrokes(typed) + 1;
            }
        };
        if self
            .echo
            .take()
            .is_some_and(|(was_down, last)| was_down != is_down && last.eq_ignore_ascii_case(key))
        {
            return 0;
        }
        self.echo = Some((is_down, key.to_owned()));
        let is_letter = key.chars().count() == 1 && key.chars().all(char::is_alphanumeric);
        i64::from(!(std::mem::replace(&mut self.is_in_word, is_letter) && is_letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(moves: &[&str]) -> Vec<i64> {
        let mut presses = Presses::default();
        moves
            .iter()
            .map(|&text| presses.count(&Input::Move { seat: "p1".into(), text: text.into() }, false))
            .collect()
    }

    #[test]
    fn a_run_of_letters_and_digits_is_one_keystroke() {
        assert_eq!(["", "r2d2", "héllo wörld", "a, b!"].map(keystrokes), [0, 1, 3, 5]);
        assert_eq!(
            counts(&["keystroke a", "keystroke 7", "keystroke Enter", "keystroke b", "up", "keystroke c"]),
            [1, 0, 1, 1, 1, 1]
        );
        assert_eq!(counts(&["talk hello there", "whisper p2: psst", "change name: Ann Lee"]), [4, 2, 4]);
    }

    #[test]
    fn one_press_counts_once_however_it_is_told() {
        assert_eq!(
            counts(&["mouse-move 1,1", "mouse-down 1,1", "mouse-up 1,1", "click 0,0", "click 0,0"]),
            [0, 1, 0, 0, 1]
        );
        assert_eq!(counts(&["key-down Tab", "keystroke Tab", "key-up Tab", "key-down Tab"]), [1, 0, 0, 1]);
        let mut presses = Presses::default();
        let mut steer = |stick, held: &[&str]| {
            presses.count(
                &Input::controls("p1".into(), stick, held.iter().map(|&name| name.into()).collect()),
                false,
            )
        };
        let counted = [
            steer([0.5, 0.0], &[]),
            steer([1.0, 0.0], &["kick"]),
            steer([-1.0, 1.0], &["kick"]),
            steer([0.0; 2], &[]),
        ];
        assert_eq!(counted, [1, 1, 2, 0]);
    }
}
