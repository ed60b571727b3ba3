//! Turns and questions: who may act, and what a move means before anything else is tried.

use clix_vm::{Fault, Ref, Result};
use clix_world::live::{Player, Question};

use super::deeds::{Deed, Kind, Tried, refused, require};
use super::host::Stage;
use super::runner::Runner;
use crate::{SeatId, limits, words};

/// Moves that only take hold of a card, or let go of it. They count for nothing.
pub fn is_gesture(text: &str) -> bool {
    text.starts_with("grab ") || text == "release"
}

pub fn is_speech(text: &str) -> bool {
    matches!(text.trim_start().split_once(' '), Some(("talk" | "whisper", _)))
}

impl Runner<'_> {
    /// In a game of turns, everyone is there before the script's first statement.
    pub(super) fn seat_everyone(&mut self) -> Result<()> {
        for seat in (0..self.stage().seat_count() as u16).map(SeatId) {
            self.make_player(seat)?;
            let mut stage = self.stage();
            let Some(player) = stage.player(seat) else { continue };
            stage.world.hold(player.name(), stage.world.held(player.seat()));
            stage.world.set(player.present(), true);
            stage.send_home(player)?;
            stage.world.set(stage.world.realm().mover(), stage.player(SeatId(0)));
        }
        Ok(())
    }

    pub(super) fn play(&mut self, seat: SeatId, text: &str) -> Tried {
        let mut stage = self.stage();
        let player = stage.present_at(seat)?;
        require(text.len() <= limits::LINE, || format!("A move may have {} bytes at most.", limits::LINE))?;
        stage.world.set(player.grip(), 0);
        let has_cards = !stage.world.values(stage.world.realm().stacks()).is_empty();
        if text == "release" && has_cards {
            return Ok(());
        }
        let answer = stage.answer(player, text)?;
        if answer.is_none() && !is_speech(text) {
            stage.check_turn(player)?;
        }
        if let Some(card) = text.strip_prefix("grab ").filter(|_| has_cards && answer.is_none()) {
            return stage.grab(player, card);
        }
        if !stage.game.has_turns() {
            stage.world.count(stage.world.realm().turn(), 1);
        }
        let deed = if answer.is_some() { answer } else { stage.understand(*player, text)? };
        deed.map_or(Ok(()), |deed| self.carry_out(deed))
    }

    /// Puts a seat out of a game of turns. The last who is left wins.
    pub(super) fn withdraw(&mut self, seat: SeatId, how: &str) -> Tried {
        let mut stage = self.stage();
        let player = stage.present_at(seat)?;
        require(!stage.world.get(player.out()), || "You are out already.".into())?;
        stage.world.set(player.out(), true);
        stage.world.set(player.question(), None);
        stage.world.set(player.grip(), 0);
        let line = format!("{} {how}.", stage.world.name(**player));
        stage.announce(&line)?;
        if stage.world.get(stage.world.realm().mover()) == Some(player) {
            stage.next_turn(None)?;
        }
        self.raise_for(seat, Kind::Leave)?;
        let mut stage = self.stage();
        if let left @ ([] | [_]) = &stage.playing()[..] {
            let message = left
                .first()
                .map_or(line.clone(), |winner| format!("{line} {} wins.", stage.world.name(***winner)));
            let (message, winners) =
                (stage.world.heap.new_text(&message)?, stage.world.array(left.to_vec())?);
            stage.finish(message, Some(winners))?;
        }
        Ok(())
    }
}

impl Stage<'_, '_> {
    pub(super) fn seat_count(&self) -> usize {
        self.host.setup.players.unwrap_or_else(|| self.game.seat_count(None).unwrap_or(0)) as usize
    }

    /// Whether players sit round it, with no handles.
    pub(super) fn is_table(&self) -> bool {
        let realm = self.world.realm();
        self.game.is_board()
            && !self.game.has_stick()
            && self.world.values(realm.starts()).is_empty()
            && (self.game.has_turns() || !self.world.values(realm.stacks()).is_empty())
    }

    /// Those who are here, and not out.
    pub(super) fn playing(&self) -> Vec<Player> {
        self.seated().map(|(_, player)| player).filter(|player| !self.world.get(player.out())).collect()
    }

    /// Points each player at the first stack that is theirs.
    pub(super) fn give_hands(&mut self) {
        self.present().into_iter().for_each(|player| self.give_hand(player));
    }

    pub(super) fn give_hand(&mut self, player: Player) {
        let world = &self.world;
        let hand = world
            .each(world.realm().stacks())
            .find(|stack| world.text(stack.seat()) == world.text(player.seat()));
        self.world.set(player.hand(), hand);
    }

    pub(super) fn require_turns(&self) -> Result<()> {
        self.game
            .has_turns()
            .then_some(())
            .ok_or_else(|| Fault::script("this game has no turns: add `turns = true` to its game.toml"))
    }

    pub(super) fn next_turn(&mut self, chosen: Option<Player>) -> Result<()> {
        self.require_turns()?;
        let (realm, all) = (self.world.realm(), self.present());
        let now = all
            .iter()
            .position(|&player| Some(player) == self.world.get(realm.mover()))
            .map_or(0, |place| place + 1);
        let first = all.iter().position(|&player| Some(player) == chosen).unwrap_or(now);
        let next =
            all.iter().cycle().skip(first).take(all.len()).find(|player| !self.world.get(player.out()));
        self.world.set(realm.mover(), next.copied());
        self.world.count(realm.turn(), 1);
        Ok(())
    }

    /// In a game of turns: those who have been asked something, or else the one whose turn it is.
    pub(super) fn waiting(&self) -> Vec<SeatId> {
        let asked = |player: Player| self.world.get(player.question()).is_some();
        let is_anyone_asked = self.game.has_turns() && self.seated().any(|(_, player)| asked(player));
        let waits = |player| {
            !self.game.has_turns()
                || if is_anyone_asked {
                    asked(player)
                } else {
                    self.world.get(self.world.realm().mover()) == Some(player)
                }
        };
        let mut seats = Vec::from_iter(
            self.seated().filter(|&(_, player)| !self.is_over() && waits(player)).map(|(seat, _)| seat),
        );
        seats.sort_unstable();
        seats
    }

    pub(super) fn check_turn(&self, player: Player) -> Tried {
        if !self.game.has_turns() {
            return Ok(());
        }
        require(self.world.get(player.question()).is_none(), || "Answer the question first.".into())?;
        let is_waited_for = self.waiting().into_iter().any(|seat| self.player(seat) == Some(player));
        require(is_waited_for, || format!("It is not {}'s turn.", self.world.name(**player)))
    }

    pub(super) fn ask(&mut self, player: Player, prompt: Ref, choices: Option<Ref>) -> Result<()> {
        if choices.is_some_and(|choices| self.world.heap.length(choices) == 0) {
            return Err(Fault::script("this question has no choices; for a typed answer, leave them out"));
        }
        let question: Question = self.world.make()?;
        self.world.hold(question.prompt(), prompt);
        if let Some(choices) = choices {
            let own = self.world.heap.copy_list(choices)?;
            self.world.hold(question.choices(), own);
        }
        self.world.set(player.question(), Some(question).filter(|_| !self.world.get(player.out())));
        Ok(())
    }

    /// Its prompt, and its choices unless the answer is typed.
    pub(super) fn question(&self, player: Player) -> Option<(String, Option<Vec<String>>)> {
        let question = self.world.get(player.question())?;
        let choices = Some(self.lines_of(question.choices())).filter(|choices| !choices.is_empty());
        Some((super::speech::clipped(self.world.text(question.prompt())).to_owned(), choices))
    }

    /// A choice is its own move. In a world that goes on meanwhile, a typed answer follows `answer `.
    fn answer(&mut self, player: Player, text: &str) -> Tried<Option<Deed>> {
        let Some((prompt, choices)) = self.question(player) else { return Ok(None) };
        let marked = text.strip_prefix("answer ");
        let is_choice = |text: &&str| choices.iter().flatten().any(|choice| choice == text);
        let answer = match (&choices, marked) {
            (Some(_), _) if let Some(choice) = [text].into_iter().chain(marked).find(is_choice) => choice,
            (Some(choices), Some(_)) => return refused(format!("Choose one of {}.", words::listed(choices))),
            (None, Some(typed)) => typed,
            (None, None) if self.game.has_turns() => text,
            _ => return Ok(None),
        };
        require(answer.chars().count() <= limits::TYPED, || {
            format!("An answer may have {} characters at most.", limits::TYPED)
        })?;
        self.world.set(player.question(), None);
        Ok(Some(Deed { key: prompt, text: answer.to_owned(), ..self.about(Kind::Answer, **player) }))
    }
}
