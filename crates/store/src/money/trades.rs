//! Payments that wait for both sides to agree. Nothing moves until they have.

use super::ledger::{Books, Purse, Reason, funds, with_books};
use crate::sql::{On, shown, sql, word};
use crate::{Error, GameRecord, MINUTE, Result, Store, require};

pub const TRADE_LASTS: i64 = MINUTE;
/// A trade is still listed for this long after it would have timed out, so that both sides learn how it ended.
const LINGERS: i64 = MINUTE / 4;

word! {
    #[derive(PartialOrd)]
    pub enum TradeState {
        Open,
        Paid,
        Cancelled,
        Expired,
    }
}

#[derive(Clone, Debug, Default)]
pub struct NewTrade {
    pub payer: i64,
    /// `None` for the designer of the game, whose script has agreed for them.
    pub payee: Option<i64>,
    /// Who asks for it, on the site.
    pub proposer: Option<i64>,
    /// The game and the match that ask for it.
    pub origin: Option<(i64, String)>,
    pub amount: i64,
    pub note: String,
}

#[derive(Clone, Debug, sea_orm::FromQueryResult)]
pub struct Trade {
    pub id: i64,
    pub payer_id: i64,
    pub payee_id: Option<i64>,
    pub game_key: Option<i64>,
    pub match_id: Option<String>,
    pub amount: i64,
    pub note: String,
    pub is_agreed: bool,
    pub state: TradeState,
}

impl Trade {
    pub fn users(&self) -> impl Iterator<Item = i64> + use<> {
        [self.payer_id].into_iter().chain(self.payee_id)
    }
}

shown! {
    /// A trade as one of its two sides sees it.
    pub struct TradeEntry {
        pub id: i64,
        pub is_paying: bool,
        /// The other side: a user, or null for the site's operator.
        pub other: Option<String>,
        /// The title of the game that asks.
        pub game: Option<String>,
        pub amount: i64,
        pub note: String,
        /// Another user has asked for it, on the site.
        pub is_unbidden: bool,
        pub has_agreed: bool,
        pub other_has_agreed: bool,
        /// What this side can spend.
        pub funds: i64,
        pub state: TradeState,
        pub millis_left: i64,
    }
}

const STATE: &str = "CASE WHEN state = 'open' AND expires_at <= $2 THEN 'expired' ELSE state END AS state";

async fn trade(on: On<'_>, id: i64, now: i64) -> Result<Trade> {
    sql!(
        "SELECT id, payer_id, payee_id, game_key, match_id, amount, note, payer_agrees AND payee_agrees AS is_agreed, {STATE}
         FROM trades WHERE id = $1",
        id, now
    ).one(on).await?.ok_or_else(over)
}

fn over() -> Error {
    Error::Refused("That payment has been cancelled, or has timed out.".into())
}

impl Books<'_> {
    /// It is refused unless both have agreed, and the payer has the credits.
    pub async fn settle(self, id: i64) -> Result<()> {
        let Trade { payer_id, payee_id, game_key, amount, note, is_agreed, state, .. } =
            trade(self.on, id, self.now).await?;
        (is_agreed && state == TradeState::Open).then_some(()).ok_or_else(over)?;
        let name = |user: i64| sql!("SELECT name FROM users WHERE id = $1", user).value::<String>(self.on);
        let game = game_key.unwrap_or(0);
        let (to, payee) = match payee_id {
            Some(user) => (Purse::wallet(user, game), name(user).await?.unwrap_or_default()),
            None => {
                GameRecord::of(self.on, game).await.map(|game| (Purse::till(game.owner_id), game.title))?
            }
        };
        let (legs, payer) =
            (self.spending(payer_id, game, amount, to).await?, name(payer_id).await?.unwrap_or_default());
        let note = format!("{payer} to {payee}{}{note}", if note.is_empty() { "" } else { ": " });
        self.post(&format!("trade:{id}"), Reason::Trade, &note, legs).await?;
        sql!("UPDATE trades SET state = 'paid' WHERE id = $1", id).run(self.on).await.map(drop)
    }
}

impl Store {
    pub async fn propose_trade(&self, new: NewTrade) -> Result<Trade> {
        let NewTrade { payer, payee, proposer, origin, amount, note } = new;
        require(payee != Some(payer), || "That is you.".into())?;
        let estranged = self.estranged(payer).await?;
        require(payee.is_none_or(|payee| !estranged.contains(&payee)), || {
            "One of you has blocked the other.".into()
        })?;
        let (game, match_id) = origin.unzip();
        with_books!(self, |books| {
            let open = sql!(
                "SELECT COUNT(*) FROM trades WHERE expires_at > $2 AND state = 'open' AND proposer_id = $1",
                proposer,
                books.now
            );
            require(open.number(books.on).await? == 0, || {
                "Finish or cancel your other payment first.".into()
            })?;
            let id = sql!(
                "INSERT INTO trades (payer_id, payee_id, proposer_id, game_key, match_id, amount, note, payer_agrees, payee_agrees, state, expires_at)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, FALSE, $8, 'open', $9) RETURNING id",
                payer, payee, proposer, game, match_id, amount, note, payee.is_none(), books.now + TRADE_LASTS
            ).number(books.on).await?;
            trade(books.on, id, books.now).await?
        })
    }

    pub async fn trade(&self, id: i64) -> Result<Trade> {
        trade((&self.reading).into(), id, self.now()).await
    }

    /// The second to agree settles it, unless a match must do that together with its own part.
    pub async fn agree_to_trade(&self, user: i64, id: i64) -> Result<Trade> {
        with_books!(self, |books| {
            let Trade { payer_id, game_key, amount, state, .. } = trade(books.on, id, books.now).await?;
            (state <= TradeState::Paid).then_some(()).ok_or_else(over)?;
            let has = funds(books.on, user, game_key.unwrap_or(0)).await?;
            require(user != payer_id || has >= amount || state == TradeState::Paid, || {
                format!("That takes {amount} credits, and you have {has}.")
            })?;
            sql!(
                "UPDATE trades SET payer_agrees = payer_agrees OR payer_id = $2, payee_agrees = payee_agrees OR payee_id = $2 WHERE id = $1",
                id, user
            ).run(books.on).await?;
            if let Trade { is_agreed: true, state: TradeState::Open, match_id: None, .. } =
                trade(books.on, id, books.now).await?
            {
                books.settle(id).await?;
            }
            trade(books.on, id, books.now).await?
        })
    }

    /// One that has been paid stays so.
    pub async fn cancel_trade(&self, id: i64) -> Result<Trade> {
        with_books!(self, |books| {
            sql!(
                "UPDATE trades SET state = 'cancelled' WHERE id = $1 AND state = 'open' AND expires_at > $2",
                id,
                books.now
            )
            .run(books.on)
            .await?;
            trade(books.on, id, books.now).await?
        })
    }

    /// Those that are open or have just ended, the oldest first.
    pub async fn trades_of(&self, user: i64) -> Result<Vec<TradeEntry>> {
        sql!(
            "SELECT trades.id, payer_id = $1 AS is_paying, users.name AS other, title AS game, amount, note,
               COALESCE(proposer_id <> $1, FALSE) AS is_unbidden, {STATE}, expires_at - $2 AS millis_left,
               CASE WHEN payer_id = $1 THEN payer_agrees ELSE payee_agrees END AS has_agreed,
               CASE WHEN payer_id = $1 THEN payee_agrees ELSE payer_agrees END AS other_has_agreed,
               (SELECT CAST(COALESCE(SUM(balance), 0) AS BIGINT) FROM purses WHERE user_id = $1 AND kind = 'wallet' AND part IN (0, game_key)) AS funds
             FROM trades LEFT JOIN games ON key = game_key
             LEFT JOIN users ON users.id = CASE WHEN payer_id = $1 THEN COALESCE(payee_id, owner_id) ELSE payer_id END
             WHERE expires_at > $2 - {LINGERS} AND (payer_id = $1 OR payee_id = $1) ORDER BY trades.id",
            user, self.now()
        ).all(&self.reading).await
    }
}
