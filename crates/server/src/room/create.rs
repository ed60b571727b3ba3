//! Making a match, and the rematch that follows it.

use std::collections::BTreeMap;
use std::sync::Arc;

use clix_engine::limits::{FUEL, QUICK_FUEL};
use clix_engine::{Input, Match, Refusal, RefusalKind, Setup};
use clix_store::{Change, MatchRecord, Phase, SeatRecord, Sitter, TokenHash};

use super::{Room, secret};
use crate::catalog::{Listing, Version};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{ClockRule, SeatStatus, Strength};
use crate::site::Site;
use crate::throttle::Client;

/// What a match is to be.
pub struct Plan {
    pub listing: Listing,
    /// Whether the lobby lists it.
    pub is_public: bool,
    pub version: Arc<Version>,
    pub players: Option<u32>,
    pub options: BTreeMap<String, String>,
    pub clock: Option<ClockRule>,
    /// The seats that are taken from the start.
    pub seats: Vec<SeatRecord>,
}

impl Plan {
    /// With nothing chosen.
    pub fn of(listing: Listing, version: Arc<Version>) -> Self {
        let (is_public, players, options, clock, seats) = Default::default();
        Self { listing, is_public, version, players, options, clock, seats }
    }

    pub fn seat_bots(&mut self, names: Vec<String>, strength: Strength) {
        let bot = Some(strength.name().to_owned());
        self.seats.extend(names.into_iter().map(|name| SeatRecord {
            name,
            bot: bot.clone(),
            ..Default::default()
        }));
    }
}

/// Gives the new match's id and seats, once it is durable.
pub async fn create(site: &Arc<Site>, plan: Plan) -> Result<(String, Vec<SeatStatus>)> {
    site.expect_room()?;
    let Plan { listing, is_public, version, players, options, clock, seats } = plan;
    let bots = Vec::from_iter(seats.iter().filter(|seat| seat.bot.is_some() && !version.game.has_turns()));
    if !version.game.has_turns() && clock.is_some() {
        return Err(Failure::malformed("This game has no turns, so it has no clocks."));
    }
    if !bots.is_empty() && !version.game.plays_seats() {
        return Err(Failure::malformed("This game has no bots."));
    }
    if clock.is_some_and(|clock| !limits::TURN_SECONDS.contains(&clock.turn_seconds)) {
        let (least, most) = limits::TURN_SECONDS.into_inner();
        return Err(Failure::malformed(format!(
            "A clock must allow from {least} to {most} seconds for a turn."
        )));
    }
    let (game, setup) = (version.game.clone(), Setup { seed: rand::random(), players, options });
    let started = match Match::open(game.clone(), setup.clone(), QUICK_FUEL) {
        Err(Refusal { kind: RefusalKind::OutOfFuel, .. }) => {
            version.scripts.run(move || Match::open(game, setup, FUEL)).await?
        }
        outcome => outcome,
    };
    let (mut game, opening) = started.map_err(|refusal| {
        site.report_fault(&listing, &version, &refusal);
        match refusal.kind {
            RefusalKind::Illegal => Failure::malformed(refusal.reason),
            _ => Failure::conflict(format!("The game cannot start: {refusal}")),
        }
    })?;
    opening.faults.iter().for_each(|fault| site.report_fault(&listing, &version, fault));
    if let Some(seat) = seats.iter().find(|seat| game.seat(&seat.name).is_none()) {
        return Err(Failure::malformed(super::seats::no_such_seat(&game, &seat.name)));
    }
    let bots =
        Vec::from_iter(bots.into_iter().map(|seat| Input::Bot { seat: seat.name.clone(), plays: true }));
    if !bots.is_empty() {
        let seat_all = move || bots.iter().try_for_each(|bot| game.apply(bot).map(drop)).map(|()| game);
        game = version.scripts.run(seat_all).await?.map_err(|refusal| Failure::conflict(refusal.reason))?;
    }
    let full = super::seats::arrange(&mut game, &seats).iter().all(super::seats::Seat::is_ready);
    let record = MatchRecord {
        id: secret(),
        game: listing.key,
        is_public,
        version: version.hash.clone(),
        setup: game.setup().clone(),
        inputs: super::moves::records(game.inputs()),
        turn_seconds: clock.map(|clock| clock.turn_seconds),
        phase: super::phase_of(&game, clock.is_some() && full),
        seats,
        ..MatchRecord::default()
    };
    version.save(&site.store).await?;
    let term = site.own(&record.id).await?;
    let claim = site.store.create_match(record.clone()).await?;
    site.metrics.matches_created.inc();

    let id = record.id.clone();
    let mut room = Room::new(site.clone(), (claim, term), listing, version, game, record);
    if room.seats.iter().any(|seat| seat.user().is_some()) {
        room.commit(Vec::new()).await?;
    }
    let seats = room.table().seats;
    site.host(&id, Some(room));
    Ok((id, seats))
}

impl Room {
    /// Gives the id of the next match, making it if nobody has yet.
    pub async fn rematch(&mut self, token: Option<TokenHash>, client: Client) -> Result<String> {
        self.player(token).await?;
        if let Some(id) = &self.rematch {
            return Ok(id.clone());
        }
        if self.phase != Phase::Finished {
            return Err(Failure::conflict("A rematch must wait until this match is over."));
        }
        self.site.throttle.new_matches.spend(client)?;
        if self
            .site
            .store
            .game(self.listing.key)
            .await?
            .is_some_and(|game| game.owner_id.is_some() && game.is_withdrawn)
        {
            return Err(Failure::conflict("Its designer has withdrawn this game."));
        }
        // Everyone moves up one seat, so that someone else goes first. In a world, nobody does.
        let sitters = self.seats.iter().cycle().skip(usize::from(self.has_turns())).map(|seat| &seat.record);
        let seats = self.game.seats().iter().zip(sitters).map(|(name, sitter)| SeatRecord {
            name: name.clone(),
            reserved: sitter.token.is_some(),
            // Each begins a session when they come.
            sitter: sitter.sitter.clone().map(|own| Sitter { left_at: Some(0), ..own }),
            rated_user: None,
            ..sitter.clone()
        });
        let (version, Setup { players, options, .. }) = (self.version.clone(), self.game.setup().clone());
        let plan = Plan {
            players,
            options,
            clock: self.clocks.rule,
            seats: seats.collect(),
            ..Plan::of(self.listing.clone(), version)
        };
        let (id, _) = create(&self.site, plan).await?;
        self.rematch = Some(id.clone());
        self.commit(vec![Change::Rematch(id.clone())]).await?;
        self.announce_table();
        Ok(id)
    }
}
