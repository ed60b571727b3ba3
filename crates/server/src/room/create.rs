//! Making a match, and the rematch that follows it.

use std::sync::Arc;

use clix_engine::limits::QUICK_FUEL;
use clix_engine::{Match, Refusal, RefusalKind, Setup};
use clix_store::{Change, MatchRecord, Phase, SeatRecord, TokenHash};

use super::{Room, secret};
use crate::catalog::Version;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{ClockRule, SeatStatus, Strength};
use crate::site::Site;
use crate::throttle::Client;

/// What a match is to be.
pub struct Plan {
    pub version: Arc<Version>,
    pub players: Option<u32>,
    pub clock: Option<ClockRule>,
    /// The seats that are taken from the start.
    pub seats: Vec<SeatRecord>,
}

impl Plan {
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
    let Plan { version, players, clock, seats } = plan;
    if clock.is_some_and(|clock| !limits::TURN_SECONDS.contains(&clock.turn_seconds)) {
        let (least, most) = limits::TURN_SECONDS.into_inner();
        return Err(Failure::malformed(format!(
            "A clock must allow from {least} to {most} seconds for a turn."
        )));
    }
    let (game, setup) = (version.game.clone(), Setup { seed: rand::random(), players });
    let started = match Match::open(game.clone(), setup, QUICK_FUEL) {
        Err(Refusal { kind: RefusalKind::OutOfFuel, .. }) => {
            version.scripts.run(move || Match::start(game, setup)).await?
        }
        outcome => outcome.map(|(game, _)| game),
    };
    let game = started.map_err(|refusal| {
        site.report_fault(&version, &refusal);
        match refusal.kind {
            RefusalKind::Illegal => Failure::malformed(refusal.reason),
            _ => Failure::conflict(format!("The game cannot start: {refusal}")),
        }
    })?;
    if let Some(seat) = seats.iter().find(|seat| game.seat(&seat.name).is_none()) {
        return Err(Failure::malformed(super::seats::no_such_seat(&game, &seat.name)));
    }
    let full = super::seats::arrange(&game, &seats).iter().all(super::seats::Seat::is_ready);
    let record = MatchRecord {
        id: secret(),
        version: version.hash.clone(),
        setup,
        turn_seconds: clock.map(|clock| clock.turn_seconds),
        phase: super::phase_of(&game, clock.is_some() && full),
        seats,
        ..MatchRecord::default()
    };
    version.save(&site.store).await?;
    let claim = site.store.create_match(record.clone()).await?;
    site.metrics.matches_created.inc();

    let id = record.id.clone();
    let room = Room::new(site.clone(), claim, version, game, record);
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
        // Everyone moves up one seat, so that someone else goes first.
        let sitters = self.seats.iter().cycle().skip(1).map(|seat| &seat.record);
        let seats = self.game.seats().iter().zip(sitters).map(|(name, sitter)| SeatRecord {
            name: name.clone(),
            reserved: sitter.token.is_some(),
            ..sitter.clone()
        });
        let (version, players) = (self.version.clone(), self.game.setup().players);
        let plan = Plan { version, players, clock: self.clocks.rule, seats: seats.collect() };
        let (id, _) = create(&self.site, plan).await?;
        self.rematch = Some(id.clone());
        self.commit(vec![Change::Rematch(id.clone())]).await?;
        self.announce_table();
        Ok(id)
    }
}
