//! A game's fees: what a player has agreed to, what is due, and taking it.

use clix_engine::{Fee, Fees};
use sea_orm::FromQueryResult;
use serde::Serialize;
use ts_rs::TS;
use utoipa::ToSchema;

use super::calendar::{Month, Term};
use super::ledger::{Books, Purse, Reason, funds, is_posted, with_books};
use crate::sql::{On, sql};
use crate::{DAY, Error, GameRecord, Result, Store, require};

/// An occasion on which fees may be due.
#[derive(Clone, Debug, Default)]
pub struct Bill {
    pub game: i64,
    /// `None` for a guest.
    pub user: Option<i64>,
    /// The player is joining, and so must have agreed to today's prices. One who is playing keeps those that they agreed to.
    pub is_joining: bool,
    /// The id of the match, and when the player's session in it began.
    pub session: Option<(String, i64)>,
    /// Credits for seconds, moves and events, with a key that no other bill has.
    pub metered: Option<(i64, String)>,
}

/// Why a player may not play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    Guest,
    Unagreed,
    Capped(i64),
    /// So much is needed to join.
    Short(i64),
    /// So much fell due, and could not be paid.
    Arrears(i64),
}

impl Bar {
    pub fn sentence(self, title: &str) -> String {
        match self {
            Self::Guest => format!("{title} has fees, so each player needs an account of their own."),
            Self::Unagreed => format!("{title} has fees. Agree to them first."),
            Self::Capped(cap) => format!("That would pass your cap of {cap} credits a month for {title}."),
            Self::Short(due) => format!("It takes {due} credits to play {title} now, and you have too few."),
            Self::Arrears(due) => {
                format!("You are in arrears for {title}: {due} credits could not be paid. Pay to play again.")
            }
        }
    }
}

/// Leave to play, once what is due has been paid.
#[derive(Clone, Debug)]
pub struct Pass {
    pub fees: Fees,
    pub due: i64,
    /// When more will be.
    pub until: i64,
    renews_at: Option<i64>,
    charges: Vec<Charge>,
}

#[derive(Clone, Debug)]
struct Charge {
    key: String,
    what: String,
    credits: i64,
    term: Option<Term>,
}

#[derive(FromQueryResult)]
struct Row {
    fees: String,
    cap: Option<i64>,
    is_cancelled: bool,
    arrears: i64,
    spent: i64,
    renews_at: Option<i64>,
}

/// Where a user stands with one game.
#[derive(Clone, Debug, Serialize, TS, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Agreement {
    #[schema(value_type = Object)]
    pub fees: Fees,
    /// The most that its fees may take in a calendar month, and what they have in this one.
    pub cap: Option<i64>,
    pub spent: i64,
    pub is_cancelled: bool,
    /// What fell due and could not be paid. While it is not 0, they cannot play.
    pub arrears: i64,
    pub renews_at: Option<i64>,
}

impl GameRecord {
    pub fn fees(&self) -> Result<Fees> {
        Ok(serde_json::from_str(self.site_fees.as_ref().unwrap_or(&self.file_fees))?)
    }
}

async fn agreement(on: On<'_>, user: i64, game: i64, now: i64) -> Result<Option<Agreement>> {
    let row = sql!(
        "SELECT fees, cap, is_cancelled, arrears, renews_at, CASE WHEN month = $3 THEN spent ELSE 0 END AS spent
         FROM agreements WHERE user_id = $1 AND game_key = $2",
        user, game, Month::of(now).0
    );
    let Some(Row { fees, cap, is_cancelled, arrears, spent, renews_at }) = row.one(on).await? else {
        return Ok(None);
    };
    Ok(Some(Agreement { fees: serde_json::from_str(&fees)?, cap, spent, is_cancelled, arrears, renews_at }))
}

/// What a bill comes to at these prices. With `is_afresh`, no period follows on from one that has ended.
async fn itemise(on: On<'_>, bill: &Bill, fees: Fees, now: i64, is_afresh: bool) -> Result<Pass> {
    let (user, game) = (bill.user.unwrap_or(0), bill.game);
    let (mut charges, mut until) = (Vec::new(), i64::MAX);
    let charge = |key: String, fee: Fee, term| Charge {
        key: format!("fee:{user}:{game}:{key}"),
        what: format!("{} fee", fee.name()),
        credits: fees.credits(fee),
        term,
    };
    for fee in Term::FEES.into_iter().filter(|&fee| fees.credits(fee) > 0) {
        let last = Term::read(on, user, game, fee).await?;
        let term = last.filter(|term| term.end() > now).unwrap_or_else(|| {
            let term = Term::after(last.filter(|_| !is_afresh), fee, now);
            charges.push(charge(term.key(), fee, Some(term)));
            term
        });
        until = until.min(term.end());
    }
    let renews_at = Some(until).filter(|&until| until < i64::MAX);
    if let Some((id, began)) = &bill.session {
        let days = (now - began).max(0) / DAY;
        for own in
            [charge(id.clone(), Fee::Game, None), charge(format!("{id}:{began}:{days}"), Fee::Session, None)]
        {
            if own.credits > 0 && !is_posted(on, &own.key).await? {
                charges.push(own);
            }
        }
        if fees.credits(Fee::Session) > 0 {
            until = until.min(began + (days + 1) * DAY);
        }
    }
    let metered = |(credits, key): (i64, String)| Charge {
        credits,
        what: "play".into(),
        ..charge(key, Fee::Second, None)
    };
    charges.extend(bill.metered.clone().map(metered));
    Ok(Pass { due: charges.iter().map(|charge| charge.credits).sum(), fees, until, renews_at, charges })
}

type Verdict = std::result::Result<Pass, Bar>;

async fn reckon(on: On<'_>, game: &GameRecord, bill: &Bill, now: i64, is_afresh: bool) -> Result<Verdict> {
    let asked =
        if bill.user.is_some() && bill.user == game.owner_id { Fees::default() } else { game.fees()? };
    let agreed = match bill.user.filter(|_| !asked.is_empty()) {
        Some(user) => agreement(on, user, game.key, now).await?,
        None => None,
    };
    let fees = agreed.as_ref().map_or_else(Fees::default, |agreed| asked.at_most(&agreed.fees));
    match &agreed {
        Some(Agreement { arrears: owed @ 1.., .. }) => return Ok(Err(Bar::Arrears(*owed))),
        _ if bill.is_joining && fees != asked => {
            return Ok(Err(bill.user.map_or(Bar::Guest, |_| Bar::Unagreed)));
        }
        _ => {}
    }
    let pass = itemise(on, bill, fees, now, is_afresh).await?;
    let Some((user, Agreement { cap, spent, is_cancelled, .. })) = bill.user.zip(agreed) else {
        return Ok(Ok(Pass { due: 0, charges: Vec::new(), ..pass }));
    };
    let is_owed = !is_afresh && (!bill.is_joining || pass.charges.iter().any(|charge| charge.term.is_some()));
    Ok(match cap {
        _ if is_cancelled && (pass.due > 0 || pass.fees.has_metered()) => Err(Bar::Unagreed),
        _ if pass.due == 0 => Ok(pass),
        Some(cap) if spent + pass.due > cap => Err(Bar::Capped(cap)),
        _ if funds(on, user, game.key).await? >= pass.due => Ok(pass),
        _ => Err(if is_owed { Bar::Arrears(pass.due) } else { Bar::Short(pass.due) }),
    })
}

async fn note_arrears(on: On<'_>, user: i64, game: i64, owed: i64) -> Result<()> {
    sql!("UPDATE agreements SET arrears = $3, renews_at = NULL WHERE user_id = $1 AND game_key = $2 AND NOT is_cancelled", user, game, owed)
        .run(on).await.map(drop)
}

impl Books<'_> {
    async fn take(self, game: &GameRecord, bill: &Bill, is_afresh: bool) -> Result<Verdict> {
        let (verdict, user) =
            (reckon(self.on, game, bill, self.now, is_afresh).await?, bill.user.unwrap_or(0));
        if let Err(Bar::Arrears(owed)) = verdict {
            note_arrears(self.on, user, game.key, owed).await?;
        }
        let Ok(pass) = &verdict else { return Ok(verdict) };
        for Charge { key, what, credits, term } in &pass.charges {
            let legs = self.spending(user, game.key, *credits, Purse::till(game.owner_id)).await?;
            self.post(key, Reason::Fee, &format!("{}: {what}", game.title), legs).await?;
            if let Some(term) = term {
                term.write(self.on, user, game.key).await?;
            }
        }
        sql!(
            "UPDATE agreements SET spent = CASE WHEN month = $3 THEN spent ELSE 0 END + $4, month = $3, renews_at = $5
             WHERE user_id = $1 AND game_key = $2 AND NOT is_cancelled",
            user, game.key, Month::of(self.now).0, pass.due, pass.renews_at
        ).run(self.on).await?;
        Ok(verdict)
    }

    /// Takes all of a bill or none. If the credits have gone since it was quoted, the player is in arrears.
    pub async fn collect(self, bill: &Bill) -> Result<()> {
        self.take(&GameRecord::of(self.on, bill.game).await?, bill, false).await.map(drop)
    }
}

impl Store {
    /// Says what a bill would take, or in a sentence why the player may not play. It takes nothing.
    pub async fn quote(&self, bill: &Bill) -> Result<std::result::Result<Pass, String>> {
        let game = GameRecord::of((&self.reading).into(), bill.game).await?;
        let verdict = reckon((&self.reading).into(), &game, bill, self.now(), false).await?;
        if let (Err(Bar::Arrears(owed)), Some(user)) = (&verdict, bill.user) {
            note_arrears((&self.writing).into(), user, game.key, *owed).await?;
        }
        Ok(verdict.map_err(|bar| bar.sentence(&game.title)))
    }

    pub async fn agreement(&self, user: i64, game: i64) -> Result<Option<Agreement>> {
        agreement((&self.reading).into(), user, game, self.now()).await
    }

    /// What agreeing to a game's fees would take at once.
    pub async fn due_on_agreeing(&self, user: i64, game: &GameRecord) -> Result<i64> {
        let bill = Bill { game: game.key, user: Some(user), ..Bill::default() };
        Ok(itemise((&self.reading).into(), &bill, game.fees()?, self.now(), true).await?.due)
    }

    /// `seen` are the prices that the user was shown. This pays what is due, and ends their arrears.
    pub async fn agree(&self, user: i64, game: i64, seen: &Fees, cap: Option<i64>) -> Result<()> {
        with_books!(self, |books| {
            let game = GameRecord::of(books.on, game).await?;
            require(game.fees()? == *seen, || "The prices have changed. Look at them again.".into())?;
            let owed =
                agreement(books.on, user, game.key, books.now).await?.map_or(0, |agreed| agreed.arrears);
            let has_funds = owed == 0 || funds(books.on, user, game.key).await? > 0;
            require(has_funds, || Bar::Short(owed).sentence(&game.title))?;
            sql!(
                "INSERT INTO agreements (user_id, game_key, fees, cap) VALUES ($1, $2, $3, $4) ON CONFLICT (user_id, game_key)
                 DO UPDATE SET fees = $3, cap = $4, is_cancelled = FALSE, arrears = 0",
                user, game.key, serde_json::to_string(seen)?, cap
            ).run(books.on).await?;
            let bill = Bill { game: game.key, user: Some(user), is_joining: true, ..Bill::default() };
            books.take(&game, &bill, true).await?.map_err(|bar| Error::Refused(bar.sentence(&game.title)))?;
        })
    }

    pub async fn set_cap(&self, user: i64, game: i64, cap: Option<i64>) -> Result<bool> {
        sql!("UPDATE agreements SET cap = $3 WHERE user_id = $1 AND game_key = $2", user, game, cap)
            .run(&self.writing)
            .await
    }

    /// Nothing more is taken, and nothing is owed. What has been paid for stays.
    pub async fn cancel_agreement(&self, user: i64, game: i64) -> Result<bool> {
        with_books!(self, |books| {
            sql!("UPDATE agreements SET is_cancelled = TRUE, arrears = 0, renews_at = NULL WHERE user_id = $1 AND game_key = $2", user, game)
                .run(books.on).await?
        })
    }

    /// With `None`, the game's files say.
    pub async fn set_fees(&self, game: i64, fees: Option<&Fees>) -> Result<()> {
        let json = fees.map(serde_json::to_string).transpose()?;
        sql!("UPDATE games SET site_fees = $2 WHERE key = $1", game, json).run(&self.writing).await.map(drop)
    }

    pub(super) async fn renew_fees(&self) -> Result<Vec<i64>> {
        let due: Vec<(i64, i64, bool)> = sql!(
            "SELECT user_id, game_key, ban IS NULL FROM agreements JOIN users ON id = user_id WHERE renews_at <= $1", self.now()
        ).values(&self.reading).await?;
        for &(user, game, is_welcome) in &due {
            self.renew(user, game, is_welcome).await?;
        }
        Ok(due.into_iter().map(|(user, ..)| user).collect())
    }

    /// Nothing is renewed for a game that the user could not play, as when its prices have risen.
    async fn renew(&self, user: i64, game: i64, is_welcome: bool) -> Result<()> {
        with_books!(self, |books| {
            let (game, bill) = (
                GameRecord::of(books.on, game).await?,
                Bill { game, user: Some(user), is_joining: true, ..Bill::default() },
            );
            let verdict = match is_welcome && game.is_reachable() {
                true => books.take(&game, &bill, false).await?,
                false => Err(Bar::Unagreed),
            };
            if let Err(bar) = verdict {
                let again = matches!(bar, Bar::Capped(_)).then(|| Month::of(books.now).next().start());
                sql!(
                    "UPDATE agreements SET renews_at = $3 WHERE user_id = $1 AND game_key = $2",
                    user,
                    game.key,
                    again
                )
                .run(books.on)
                .await?;
            }
        })
    }
}
