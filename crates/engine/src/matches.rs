//! A match of either kind, as hosts meet it: inputs in, views out.

use crate::game::either;
use crate::view::{Ask, Outcome, View};
use crate::{Applied, BoardMatch, Game, Input, Refusal, SeatId, Setup, WorldMatch, limits, words};

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "both are large, and a host has one for each match")]
pub enum Match {
    Board(BoardMatch),
    World(WorldMatch),
}

impl Match {
    pub fn start(game: Game, setup: Setup) -> Result<Self, Refusal> {
        Self::open(game, setup, limits::FUEL).map(|(started, _)| started)
    }

    /// Starts a match, and gives what its start made known.
    pub fn open(game: Game, setup: Setup, fuel: u64) -> Result<(Self, Applied), Refusal> {
        game.check_options(&setup)?;
        match game {
            Game::Board(game) => {
                BoardMatch::open(game, setup, fuel).map(|(own, start)| (Self::Board(own), start))
            }
            Game::World(game) => {
                WorldMatch::open(game, setup, fuel).map(|(own, start)| (Self::World(own), start))
            }
        }
    }

    /// A match in which so many play, by default the fewest. A world keeps its other seats, for those who join later.
    pub fn open_with_players(game: Game, setup: Setup) -> Result<(Self, Applied), Refusal> {
        if game.has_turns() {
            return Self::open(game, setup, limits::FUEL);
        }
        let count = game.seat_count(setup.players.or(Some(*game.players().start())))?;
        let (mut played, mut all) = Self::open(game, Setup { players: None, ..setup }, limits::FUEL)?;
        for seat in Vec::from(&played.seats()[..count as usize]) {
            let Applied { said, faults, .. } = played.apply(&Input::join(seat))?;
            all.said.extend(said);
            all.faults.extend(faults);
        }
        Ok((played, all))
    }

    /// The match that these inputs, which have all succeeded before, lead to: from a world's save, or else
    /// from the start.
    pub fn replay(game: Game, setup: Setup, saved: Option<&[u8]>, inputs: &[Input]) -> Result<Self, Refusal> {
        match game {
            Game::Board(game) => BoardMatch::replay(game, setup, inputs).map(Self::Board),
            Game::World(game) => WorldMatch::replay(game, setup, saved, inputs).map(Self::World),
        }
    }

    /// The one way in which a match changes. A refusal changes nothing.
    pub fn apply(&mut self, input: &Input) -> Result<Applied, Refusal> {
        self.apply_within(input, limits::FUEL)
    }

    pub fn apply_within(&mut self, input: &Input, fuel: u64) -> Result<Applied, Refusal> {
        either!(self, played => played.apply_within(input, fuel))
    }

    /// The match, for another thread to work on. What is left in its place must be replaced, and may be an empty world,
    /// since a large one takes long to copy.
    pub fn lend(&mut self) -> Self {
        let empty = self
            .world()
            .and_then(|world| WorldMatch::empty(world.game().clone(), world.setup().clone()).ok());
        let other = empty.map_or_else(|| self.clone(), Self::World);
        std::mem::replace(self, other)
    }

    pub fn board(&self) -> Option<&BoardMatch> {
        if let Self::Board(played) = self { Some(played) } else { None }
    }

    pub fn world(&mut self) -> Option<&mut WorldMatch> {
        if let Self::World(played) = self { Some(played) } else { None }
    }

    pub fn game(&self) -> Game {
        match self {
            Self::Board(played) => Game::Board(played.game().clone()),
            Self::World(played) => Game::World(played.game().clone()),
        }
    }

    pub fn setup(&self) -> &Setup {
        either!(self, played => played.setup())
    }

    /// Since the start, or since a world was last saved.
    pub fn inputs(&self) -> &[Input] {
        either!(self, played => played.inputs())
    }

    pub fn seats(&self) -> &[String] {
        either!(self, played => played.seats())
    }

    pub fn seat(&self, name: &str) -> Option<SeatId> {
        either!(self, played => played.seat(name))
    }

    pub fn required_seat(&self, name: &str) -> Result<SeatId, Refusal> {
        self.seat(name).ok_or_else(|| no_such_seat(self.seats(), name))
    }

    /// Turns that are finished. In a world, each move is one.
    pub fn turn(&self) -> u32 {
        either!(self, played => played.turn())
    }

    pub fn waiting(&self) -> Vec<SeatId> {
        either!(self, played => played.waiting())
    }

    pub fn result(&self) -> Option<Outcome> {
        either!(self, played => played.result())
    }

    /// A world finds its legal moves by trying them, but is left as it was.
    pub fn ask(&mut self, seat: SeatId) -> Option<Ask> {
        either!(self, played => played.ask(seat))
    }

    /// What a seat sees, or a spectator for `None`.
    pub fn view(&mut self, seat: Option<SeatId>) -> View {
        either!(self, played => played.view(seat))
    }

    /// Covers the whole state, and is the same on every machine within a release.
    pub fn hash(&self) -> String {
        either!(self, played => played.hash())
    }

    /// A picture of the game.
    pub fn preview(game: &Game) -> Option<View> {
        match game {
            Game::Board(game) => BoardMatch::preview(game),
            Game::World(_) => {
                let (mut played, _) = Self::open_with_players(game.clone(), Setup::default()).ok()?;
                Some(View { log: Vec::new(), ..played.view(None) })
            }
        }
    }
}

pub(crate) fn no_such_seat(seats: &[String], name: &str) -> Refusal {
    let all = match seats {
        [first, _, _, _, _, _, _, _, .., last] if first == "p1" => format!("{first} to {last}"),
        _ => words::listed(seats),
    };
    Refusal::illegal(format!("There is no seat called '{}': the seats are {all}.", words::caption(name)))
}
