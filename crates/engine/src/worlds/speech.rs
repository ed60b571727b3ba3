//! The lines that players read: what the game prints and tells, and what characters say.

use clix_vm::{Flow, Ref, Result};
use clix_world::live::{Character, Line, Log, Npc, Player, Thing};

use super::deeds::{Deed, Kind, Tried, refused, require};
use super::host::Stage;
use crate::{limits, view};

/// How far a thing that is no character is heard, in cells.
const VOICE: i32 = 8;

/// As much of a text as a line may have.
pub(super) fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(limits::LINE)]
}

impl Stage<'_, '_> {
    fn line(&mut self, text: &str, is_personal: bool) -> Result<Line> {
        let line: Line = self.world.make()?;
        self.world.set(line.personal(), is_personal);
        self.world.write(line.text(), clipped(text)).map(|()| line)
    }

    fn add(&mut self, log: Option<Log>, line: Line) -> Result<()> {
        let Some(log) = log else { return Ok(()) };
        if self.world.values(log.lines()).len() >= limits::LOG {
            self.world.heap.remove_at(self.world.held(log.lines()), 0)?;
            self.world.count(log.forgotten(), 1);
        }
        self.world.count(log.news(), 1);
        self.world.push(log.lines(), line)
    }

    /// Notes that what a player is shown has changed.
    pub(super) fn nudge(&mut self, player: Player) {
        self.world.get(player.log()).into_iter().for_each(|log| _ = self.world.count(log.news(), 1));
    }

    /// The number that a player's next line will have.
    pub(super) fn next_line(&self, player: Player) -> u32 {
        self.world.get(player.log()).map_or(0, |log| {
            self.world.get(log.forgotten()) as u32 + self.world.values(log.lines()).len() as u32
        })
    }

    /// To everyone who is here, and to spectators.
    pub(super) fn announce(&mut self, text: &str) -> Result<()> {
        let line = self.line(text, false)?;
        let logs = self.present().into_iter().map(Player::log).chain([self.world.realm().log()]);
        logs.into_iter().try_for_each(|log| self.add(self.world.get(log), line))
    }

    pub(super) fn print(&mut self, line: Ref) -> Result<Flow> {
        self.world.heap.pay(20 + self.world.heap.text_bytes(line).len())?;
        if let Some(out) = &mut self.host.console {
            self.host.broken =
                out.write_all(self.world.heap.text_bytes(line)).and_then(|()| out.write_all(b"\n")).err();
            return Ok(if self.host.broken.is_some() { Flow::Halt } else { Flow::Value(0) });
        }
        let text = clipped(self.world.heap.text(line)).to_owned();
        self.announce(&text)?;
        self.host.said.extend(Some(text).filter(|_| self.host.said.len() < limits::EVENTS));
        Ok(Flow::Value(0))
    }

    fn log_of(&self, character: Option<Character>) -> Option<Log> {
        self.world.get(self.world.cast::<Player>(character?)?.log())
    }

    /// An NPC is told nothing.
    pub(super) fn tell(&mut self, listener: Option<Character>, text: &str) -> Result<()> {
        let line = self.line(text, true)?;
        self.add(self.log_of(listener), line)
    }

    /// The same, unless it is the last line that they read.
    pub(super) fn remind(&mut self, listener: Option<Character>, text: &str) -> Result<()> {
        let last = self.log_of(listener).map(|log| self.world.each(log.lines()).next_back());
        match last {
            Some(last) if last.is_none_or(|last| self.world.text(last.text()) != text) => {
                self.tell(listener, text)
            }
            _ => Ok(()),
        }
    }

    fn spoken(&mut self, speaker: Thing, text: &str, is_personal: bool) -> Result<Line> {
        let line = self.line(text, is_personal)?;
        self.world.set(line.from(), self.world.get(speaker.id()));
        self.world.write(line.speaker(), &self.world.name(speaker)).map(|()| line)
    }

    /// To the players near a thing. In a board game, and where players are missiles, all hear it.
    pub(super) fn say(&mut self, speaker: Thing, text: &str) -> Result<()> {
        let (line, mut hearers) = (self.spoken(speaker, text, false)?, self.present());
        self.world.heap.pay(10 * hearers.len())?;
        let world = &self.world;
        if !self.game.is_board() && !self.game.calls("follow") {
            let voice = world.cast::<Character>(speaker).map_or(VOICE, |speaker| world.get(speaker.voice()));
            let heard = world
                .whereabouts(speaker)
                .and_then(|spot| Some((world.level_of(spot)?, world.window(spot, voice))));
            hearers.retain(|hearer| {
                heard
                    .zip(world.whereabouts(***hearer))
                    .is_some_and(|((level, window), own)| world.is_within(level, window, own))
            });
        }
        hearers.into_iter().try_for_each(|hearer| self.add(self.world.get(hearer.log()), line))
    }

    /// Each of the two has the line marked with the other's seat, or name.
    fn whisper(&mut self, speaker: Character, listener: Character, text: &str) -> Result<()> {
        self.world.set(self.world.realm().whispered(), true);
        for (reader, other) in [(speaker, listener), (listener, speaker)] {
            let seat =
                self.world.cast::<Player>(other).map(|player| self.world.text(player.seat()).to_owned());
            let line = self.spoken(*speaker, text, true)?;
            self.world.write(line.whispered_with(), &seat.unwrap_or_else(|| self.world.name(*other)))?;
            self.add(self.log_of(Some(reader)), line)?;
        }
        Ok(())
    }

    pub(super) fn check_speech(&self, deed: &Deed) -> Tried {
        let has_words = !deed.text.trim().is_empty();
        let is_to_npc = deed.dest.is_some_and(|dest| self.world.is::<Npc>(dest));
        match deed.kind {
            Kind::Whisper if deed.dest.is_none() || deed.dest == deed.source => {
                refused("Say whom to whisper to.")
            }
            Kind::Whisper => require(has_words, || "Say what to whisper.".into()),
            _ => require(has_words || is_to_npc, || "Say what to say.".into()),
        }
    }

    pub(super) fn speak(&mut self, deed: &Deed) -> Tried {
        let (Some(speaker), text) = (deed.source, deed.text.trim()) else { return Ok(()) };
        match (deed.kind, deed.dest) {
            (Kind::Whisper, Some(listener)) => return Ok(self.whisper(speaker, listener, text)?),
            _ if text.is_empty() => {}
            _ => self.say(*speaker, text)?,
        }
        let Some(npc) = deed.dest.and_then(|dest| self.world.cast::<Npc>(dest)) else { return Ok(()) };
        match clipped(self.world.text(npc.greeting())).to_owned() {
            greeting if greeting.is_empty() => {
                require(!text.is_empty(), || format!("{} says nothing.", self.world.name(**npc)))
            }
            greeting => Ok(self.say(**npc, &greeting)?),
        }
    }

    /// A player's, or else the spectators'.
    pub(super) fn lines(&self, reader: Option<Player>) -> Vec<view::Line> {
        let world = &self.world;
        let Some(log) = world.get(reader.map_or(world.realm().log(), Player::log)) else { return Vec::new() };
        let some = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let lines =
            (world.get(log.forgotten()) as u32..).zip(world.each(log.lines())).map(|(number, line)| {
                view::Line {
                    number,
                    text: world.text(line.text()).to_owned(),
                    private: world.get(line.personal()),
                    speaker: some(world.text(line.speaker())),
                    from: Some(world.get(line.from())).filter(|&id| id != 0),
                    whisper: some(world.text(line.whispered_with())),
                }
            });
        lines.collect()
    }
}
