//! Clixmaker World: where users say that they are, and the places that they have added.

use super::handles::FACE;
use crate::sql::{shown, sql, word};
use crate::{Face, ONLINE, Result, Store, require};

/// One whose page has asked about a meeting place this lately is at it.
const AT_PLACE: i64 = 12_000;
/// Places that a city's map shows, and handles that a meeting place does.
const SHOWN: i64 = 300;

word! {
    #[derive(PartialOrd)]
    pub enum Sharing {
        Country,
        City,
        /// To about a kilometre.
        Area,
        Exact,
    }
}

shown! {
    pub struct Whereabouts {
        pub sharing: Sharing,
        /// Its ISO 3166 code.
        pub country: String,
        pub city: Option<i64>,
        pub latitude: Option<f64>,
        pub longitude: Option<f64>,
    }

    pub struct Neighbour {
        pub name: String,
        #[sea_orm(nested)]
        pub handle: Face,
        /// Null if they share only their city, and at a meeting place.
        pub latitude: Option<f64>,
        pub longitude: Option<f64>,
    }

    pub struct Place {
        pub id: i64,
        pub city: i64,
        pub name: String,
        pub latitude: f64,
        pub longitude: f64,
        pub owner: String,
        /// A business's world. A meeting place has none.
        pub game: Option<String>,
        #[serde(skip)]
        pub match_id: Option<String>,
        /// How many are at a meeting place.
        pub visitors: i64,
        pub is_favourite: bool,
    }
}

pub struct NewPlace {
    pub city: i64,
    pub name: String,
    pub at: [f64; 2],
    pub game: Option<i64>,
}

/// Which places to list.
#[derive(Clone, Copy)]
pub enum Places {
    In(i64),
    One(i64),
    /// The user's own, and their favourites.
    Dear,
}

impl Store {
    pub async fn whereabouts(&self, user: i64) -> Result<Option<Whereabouts>> {
        sql!("SELECT * FROM whereabouts WHERE user_id = $1", user).one(&self.reading).await
    }

    pub async fn set_whereabouts(&self, user: i64, new: Option<Whereabouts>) -> Result<()> {
        let transaction = self.begin_for(user).await?;
        sql!("DELETE FROM whereabouts WHERE user_id = $1", user).run(&transaction).await?;
        if let Some(Whereabouts { sharing, country, city, latitude, longitude }) = new {
            sql!(
                "INSERT INTO whereabouts VALUES ($1, $2, $3, $4, $5, $6)",
                user,
                sharing,
                country,
                city,
                latitude,
                longitude
            )
            .run(&transaction)
            .await?;
        }
        Ok(transaction.commit().await?)
    }

    /// How many are online, by country and city.
    pub async fn census(&self) -> Result<Vec<(String, Option<i64>, i64)>> {
        sql!("SELECT country, city, COUNT(*) FROM users JOIN whereabouts ON user_id = id WHERE seen_at > $1 GROUP BY country, city", self.now() - ONLINE)
            .values(&self.reading).await
    }

    /// A user's buddies who are online in a city.
    pub async fn buddies_in(&self, user: i64, city: i64) -> Result<Vec<Neighbour>> {
        sql!(
            "SELECT name, look, color, is_square, latitude, longitude FROM users JOIN whereabouts ON whereabouts.user_id = users.id {FACE}
             WHERE city = $2 AND seen_at > $3 AND users.id IN (SELECT other_id FROM relations WHERE user_id = $1 AND kind = 'buddy'
               INTERSECT SELECT user_id FROM relations WHERE other_id = $1 AND kind = 'buddy') ORDER BY folded",
            user, city, self.now() - ONLINE
        ).all(&self.reading).await
    }

    /// As this user sees them, with 0 for a guest. A business that cannot be played is shown only to its owner.
    pub async fn places(&self, user: i64, which: Places) -> Result<Vec<Place>> {
        let (filter, id) = match which {
            Places::In(city) => ("city = $3", city),
            Places::One(id) => ("places.id = $3", id),
            Places::Dear => (
                "(places.owner_id = $3 OR places.id IN (SELECT place_id FROM favourites WHERE user_id = $3))",
                user,
            ),
        };
        sql!(
            "SELECT places.id, city, places.name, latitude, longitude, users.name AS owner, games.name AS game, match_id,
               (SELECT COUNT(*) FROM visits WHERE place_id = places.id AND visits.seen_at > $2) AS visitors,
               EXISTS (SELECT 1 FROM favourites WHERE place_id = places.id AND user_id = $1) AS is_favourite
             FROM places JOIN users ON users.id = places.owner_id LEFT JOIN games ON key = game_key
             WHERE {filter} AND ban IS NULL
               AND (key IS NULL OR places.owner_id = $1 OR visibility <> 'private' AND NOT is_withdrawn AND removal IS NULL)
             ORDER BY is_favourite DESC, visitors DESC, places.id LIMIT {SHOWN}",
            user, self.now() - AT_PLACE, id
        ).all(&self.reading).await
    }

    pub async fn add_place(
        &self,
        user: i64,
        NewPlace { city, name, at, game }: NewPlace,
        most: i64,
    ) -> Result<i64> {
        let transaction = self.begin_for(user).await?;
        let count =
            sql!("SELECT COUNT(*) FROM places WHERE owner_id = $1", user).number(&transaction).await?;
        require(count < most, || format!("You have {count} places, which is the most. Remove one first."))?;
        let id = sql!(
            "INSERT INTO places (owner_id, city, name, latitude, longitude, game_key, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
            user, city, name, at[0], at[1], game, self.now()
        ).number(&transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Only if it is this user's, unless none is given.
    pub async fn drop_place(&self, id: i64, owner: Option<i64>) -> Result<bool> {
        sql!("DELETE FROM places WHERE id = $1 AND owner_id = COALESCE($2, owner_id)", id, owner)
            .run(&self.writing)
            .await
    }

    /// Gives a business a new match, unless another visitor has just done that. Gives the one that it then has.
    pub async fn replace_match(&self, id: i64, old: Option<String>, new: &str) -> Result<Option<String>> {
        sql!(
            "UPDATE places SET match_id = CASE WHEN COALESCE(match_id, '') = $2 THEN $3 ELSE match_id END WHERE id = $1 RETURNING match_id",
            id, old.unwrap_or_default(), new
        ).value(&self.writing).await
    }

    pub async fn set_favourite(&self, user: i64, place: i64, is: bool) -> Result<()> {
        let statement = match is {
            true => sql!("INSERT INTO favourites VALUES ($1, $2) ON CONFLICT DO NOTHING", user, place),
            false => sql!("DELETE FROM favourites WHERE user_id = $1 AND place_id = $2", user, place),
        };
        statement.run(&self.writing).await.map(drop)
    }

    /// Has a user be at a meeting place, and gives all who are but those whom a block keeps from them.
    pub async fn visit(&self, user: i64, place: i64) -> Result<Vec<Neighbour>> {
        sql!("INSERT INTO visits VALUES ($1, $2, $3) ON CONFLICT (user_id) DO UPDATE SET place_id = $2, seen_at = $3", user, place, self.now())
            .run(&self.writing).await?;
        sql!(
            "SELECT name, look, color, is_square FROM visits JOIN users ON users.id = visits.user_id {FACE}
             WHERE place_id = $2 AND visits.seen_at > $3 AND users.id NOT IN
               (SELECT user_id + other_id - $1 FROM relations WHERE kind = 'block' AND (user_id = $1 OR other_id = $1))
             ORDER BY folded LIMIT {SHOWN}",
            user, place, self.now() - AT_PLACE
        ).all(&self.reading).await
    }

    pub async fn end_visit(&self, user: i64, place: i64) -> Result<()> {
        sql!("DELETE FROM visits WHERE user_id = $1 AND place_id = $2", user, place)
            .run(&self.writing)
            .await
            .map(drop)
    }

    pub async fn are_at_one_place(&self, users: [i64; 2]) -> Result<bool> {
        let most = sql!(
            "SELECT COUNT(*) FROM visits WHERE user_id IN ($1, $2) AND seen_at > $3 GROUP BY place_id",
            users[0],
            users[1],
            self.now() - AT_PLACE
        );
        Ok(most.number(&self.reading).await? == 2)
    }
}
