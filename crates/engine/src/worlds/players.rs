//! Players coming and going, where they begin, their figures, and the end of the game.

use clix_vm::{Ref, Result, Slot};
use clix_world::live::{Kept, Player, Record, Spot, Start, int_key};

use super::deeds::{Kind, Tried, refused, require};
use super::host::Stage;
use super::runner::Runner;
use crate::view::{Figure, Outcome};
use crate::{Profile, SeatId, limits, words};

/// Of the seats' handles, in turn.
pub(super) const COLORS: [&str; 8] =
    ["#3f7fd9", "#e2553d", "#2fa26b", "#f0b429", "#9b5de5", "#17b3c1", "#ec6aa8", "#8a6d4b"];

impl Runner<'_> {
    pub(super) fn make_player(&mut self, seat: SeatId) -> Result<()> {
        if self.stage().player(seat).is_none() {
            let class = self.stage().player_class(seat);
            let player = Player::of(Ref::of(self.make(class, Player::NAME, true)?));
            self.stage().seat(player, seat)?;
        }
        Ok(())
    }

    /// For a player who is here already, this only changes their name and their profile.
    pub(super) fn join(
        &mut self,
        seat: SeatId,
        name: Option<&str>,
        is_square: Option<bool>,
        profile: Option<&Profile>,
    ) -> Tried {
        self.make_player(seat)?;
        let (mut stage, usual) = (self.stage(), format!("p{}", seat.index() + 1));
        let Some(player) = stage.player(seat) else { return Ok(()) };
        let name = words::caption(name.unwrap_or(&usual));
        let is_same = stage.world.text(player.name()) == name;
        stage.world.write(player.name(), &name)?;
        profile.map_or(Ok(()), |profile| stage.take_profile(player, profile))?;
        let is_here = stage.world.get(player.present());
        if let Some(is) = is_square.filter(|_| !is_here || profile.is_some()) {
            stage.world.write(player.shape(), if is { "square" } else { "circle" })?;
        }
        if is_here {
            return require(!is_same || profile.is_some(), || format!("{usual} is here already."));
        }
        stage.announce_presence(&format!("{name} is here."))?;
        stage.world.set(player.present(), true);
        match stage.world.get(player.last()).and_then(|cell| stage.world.spot_of(cell)) {
            Some(spot) => stage.world.place(**player, spot)?,
            None => stage.send_home(player)?,
        }
        stage.give_hand(player);
        let deed = stage.about(Kind::Join, **player);
        self.carry_out(deed)?;
        self.raise_for(seat, Kind::Enter)
    }

    pub(super) fn raise_for(&mut self, seat: SeatId, kind: Kind) -> Tried {
        let stage = self.stage();
        let deed = stage.player(seat).map(|player| stage.about(kind, **player));
        Ok(deed
            .filter(|deed| deed.grid.is_some() || kind == Kind::Leave)
            .map_or(Ok(()), |deed| self.attempt(deed))?)
    }

    /// Their things stay where they last stood, and whoever has the seat next begins afresh.
    pub(super) fn resign(&mut self, seat: SeatId) -> Tried {
        if self.stage().player(seat).is_none() || self.stage().present_at(seat).is_ok() {
            self.leave(seat)?;
        }
        let mut stage = self.stage();
        let Some(player) = stage.player(seat) else { return Ok(()) };
        if let Some(spot) = stage.world.get(player.last()).and_then(|cell| stage.world.spot_of(cell)) {
            for item in stage.world.piled(player.top()) {
                if stage.is_loose(item) {
                    stage.world.place(item, spot)?;
                }
            }
        }
        stage.world.set(player.log(), None);
        let players = stage.world.held(stage.world.realm().players());
        Ok(stage.world.heap.map_remove(players, int_key(seat.0.into())).map(drop)?)
    }

    pub(super) fn leave(&mut self, seat: SeatId) -> Tried {
        self.stage().present_at(seat)?;
        self.raise_for(seat, Kind::Leave)?;
        self.raise_for(seat, Kind::Exit)?;
        let mut stage = self.stage();
        let player = stage.present_at(seat)?;
        stage.world.set(player.last(), stage.world.get(player.cell()));
        stage.world.lift(**player)?;
        stage.world.set(player.present(), false);
        stage.world.set(player.grip(), 0);
        stage.let_go(player);
        Ok(stage.announce_presence(&format!("{} has left.", stage.world.name(**player)))?)
    }
}

impl Stage<'_, '_> {
    pub(super) fn player(&self, seat: SeatId) -> Option<Player> {
        self.world
            .heap
            .map_peek(self.world.held(self.world.realm().players()), seat.0.into())
            .and_then(Option::of_slot)
    }

    pub(super) fn present_at(&self, seat: SeatId) -> Tried<Player> {
        let player = self.player(seat).filter(|player| self.world.get(player.present()));
        player.map_or_else(|| refused(format!("p{} has not joined.", seat.index() + 1)), Ok)
    }

    /// In the order in which they first came, each with their seat.
    pub(super) fn seated(&self) -> impl Iterator<Item = (SeatId, Player)> {
        let all = self.world.heap.map_entries(self.world.held(self.world.realm().players()));
        let all =
            all.filter_map(|(seat, player)| Some((SeatId(seat as u16), Option::<Player>::of_slot(player)?)));
        all.filter(|(_, player)| self.world.get(player.present()))
    }

    fn announce_presence(&mut self, line: &str) -> Result<()> {
        if self.seat_count() > limits::CROWD { Ok(()) } else { self.announce(line) }
    }

    pub(super) fn present(&self) -> Vec<Player> {
        self.seated().map(|(_, player)| player).collect()
    }

    /// Seats take the starts in turn.
    fn start(&self, seat: usize) -> Option<Start> {
        let starts = self.world.realm().starts();
        self.world.each(starts).nth(seat.checked_rem(self.world.values(starts).len())?)
    }

    /// In a world that has no start, that is the first free cell of its first grid, or else of its first table.
    pub(super) fn start_of(&self, seat: usize) -> Option<Spot> {
        let world = &self.world;
        let given = self.start(seat).and_then(|start| world.spot_of(world.get(start.cell())?));
        given.or_else(|| {
            let front = world
                .get(world.get(world.realm().root())?.front())
                .filter(|_| !self.game.is_board() && !self.game.has_stick())?;
            let mut grids = world.grids_in(front, world.level_rect(front));
            grids.sort_by_key(|&grid| world.is_table(grid));
            let spots = grids.into_iter().flat_map(|grid| {
                let [columns, rows] = world.counts(grid);
                (0..rows * columns)
                    .filter_map(move |place| world.spot(grid, [place % columns, place / columns]))
            });
            let is_free = |spot: &Spot| {
                world.obstacle(*spot, None).is_none()
                    && spot.cell.is_none_or(|cell| {
                        world
                            .stacked(cell.top())
                            .all(|own| world.is::<Player>(own) || !world.get(own.solid()))
                    })
            };
            spots.into_iter().find(is_free)
        })
    }

    /// That which its start names, or else the game's first class that extends `Player`.
    fn player_class(&self, seat: SeatId) -> Option<clix_vm::LayoutId> {
        let (roster, family) = (&self.game.roster, self.game.roster.family::<Player>());
        let named = self.start(seat.index()).map_or("", |start| self.world.text(start.class()));
        let own = || {
            roster.types.layouts().find(|&class| family.has(class) && !roster.types.class(class).is_engines())
        };
        named.is_empty().then(own).flatten().or_else(|| self.game.tabled.class(roster, named, Player::NAME))
    }

    fn seat(&mut self, player: Player, seat: SeatId) -> Result<()> {
        let home = self.start_of(seat.index()).map(|spot| self.world.cell(spot)).transpose()?;
        let (kit, world) =
            (self.start(seat.index()).and_then(|start| self.world.get(start.kit())), &mut self.world);
        world.heap.map_put(
            world.held(world.realm().players()),
            int_key(seat.0.into()),
            player.address().slot(),
        )?;
        world.identify(**player);
        world.write(player.seat(), &format!("p{}", seat.index() + 1))?;
        world.set(player.home(), world.get(player.home()).or(home));
        if world.text(player.color()).is_empty() {
            world.write(player.color(), COLORS[seat.index() % COLORS.len()])?;
        }
        if let Some(kit) = kit.filter(|kit| !world.text(kit.look()).is_empty()) {
            world.hold(player.look(), world.held(kit.look()));
        }
        for item in kit.map_or(Vec::new(), |kit| world.piled(kit.top())) {
            let copy = world.copy(item)?;
            world.hand(copy, **player)?;
        }
        // They begin with what everyone has been told so far.
        let shared = world.get(world.realm().log()).map(Record::address);
        let log = shared.map(|log| world.heap.duplicate(&world.roster.types, log)).transpose()?;
        world.set(player.log(), log.map(Record::of));
        world.get(player.log()).into_iter().for_each(|log| world.set(log.reader(), world.get(player.id())));
        Ok(())
    }

    pub(super) fn send_home(&mut self, player: Player) -> Result<()> {
        let home = self.world.get(player.home()).and_then(|cell| self.world.spot_of(cell));
        home.or_else(|| self.start_of(0)).map_or(Ok(()), |spot| self.world.place(**player, spot))
    }

    /// An empty value takes the figure away.
    pub(super) fn show(&mut self, player: Player, label: Ref, value: Slot) -> Result<()> {
        self.nudge(player);
        let (figures, heap) = (self.world.held(player.figures()), &mut *self.world.heap);
        let shown = heap.explain(&self.game.roster.types, value)?;
        match heap.text_bytes(shown).is_empty() {
            true => heap.map_remove(figures, label.slot()).map(drop),
            false => heap.map_put(figures, label.slot(), shown.slot()),
        }
    }

    pub(super) fn figures(&self, player: Player) -> Vec<Figure> {
        let text = |value| words::caption(self.world.as_text(value).unwrap_or_default());
        let entries = self.world.heap.map_entries(self.world.held(player.figures())).take(limits::FIGURES);
        let score = self
            .world
            .get(self.world.realm().scored())
            .then(|| Figure { label: "Score".into(), value: self.world.get(player.score()).to_string() });
        score
            .into_iter()
            .chain(entries.map(|(label, value)| Figure { label: text(label), value: text(value) }))
            .collect()
    }

    pub(super) fn is_over(&self) -> bool {
        self.world.get(self.world.realm().over())
    }

    pub(super) fn finish(&mut self, message: Ref, winners: Option<Ref>) -> Result<()> {
        let realm = self.world.realm();
        if self.is_over() {
            return Ok(());
        }
        for winner in winners.map_or(Vec::new(), |winners| self.world.heap.items(winners).to_vec()) {
            let misfit = || self.world.heap.misfit(&self.game.roster.types, winner, "a Player");
            self.world.push(realm.winners(), self.world.as_record(winner).ok_or_else(misfit)?)?;
        }
        self.world.hold(realm.message(), message);
        self.world.set(realm.over(), true);
        Ok(())
    }

    pub(super) fn result(&self) -> Option<Outcome> {
        let (world, realm) = (&self.world, self.world.realm());
        let seats = Vec::from_iter(world.each(realm.winners()).map(|winner| world.text(winner.seat())));
        self.is_over().then(|| Outcome {
            winners: self.game.seats.iter().filter(|seat| seats.contains(&seat.as_str())).cloned().collect(),
            message: super::speech::clipped(world.text(realm.message())).to_owned(),
        })
    }
}
