//! The games on offer, the published ones, and the older versions that matches still play.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use clix_engine::{Game, Match};
use clix_store::{Blurb, GameRecord, Store};
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::caller::Caller;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{GameInfo, OptionInfo, PlayerRange};
use crate::site::{Site, lock};
use crate::workers::Workers;

const COVERS: [&str; 4] = ["cover.png", "cover.jpg", "cover.webp", "cover.svg"];

/// A game's place in the catalogue, which all its versions share.
#[derive(Clone, Debug)]
pub struct Listing {
    pub key: i64,
    pub name: String,
    /// Its source is not for players to see.
    pub is_closed: bool,
}

impl Listing {
    pub fn of(game: &GameRecord) -> Self {
        let is_open = game.owner_id.is_none() || game.is_open_source && game.is_reachable();
        Self { key: game.key, name: game.name.clone(), is_closed: !is_open }
    }
}

/// What the catalogue says of a game, from its own files.
pub fn blurb(game: &Game) -> Blurb {
    let (least, most) = game.players().into_inner();
    let kind = match (game.is_world(), game.has_stick(), game.has_cards()) {
        (false, ..) => "board",
        (_, true, _) => "action",
        (.., true) => "cards",
        _ => "world",
    };
    let has_bots = most > 1 && (game.has_turns() || game.plays_seats());
    let kinds = [
        (kind, true),
        ("solo", least == 1),
        ("two-player", most == 2),
        ("group", most > 2),
        ("bots", has_bots),
    ];
    Blurb {
        title: game.title().chars().take(limits::TITLE).collect(),
        description: game.description().chars().take(limits::PARAGRAPH).collect(),
        fees: game.fees(),
        kinds: kinds.into_iter().filter(|(_, holds)| *holds).map(|(kind, _)| kind.into()).collect(),
    }
}

/// One version of a game, compiled.
pub struct Version {
    pub hash: String,
    pub game: Game,
    /// For its scripts that run too long for the network's threads. A game that burns all its fuel thus
    /// keeps only its own matches waiting.
    pub scripts: Workers,
    /// The same for all else that its matches do, when that is slow.
    pub laggards: Workers,
    pictures: String,
    saved: OnceCell<()>,
    info: OnceCell<GameInfo>,
}

impl Version {
    pub fn new(game: Game, base: &str) -> Arc<Self> {
        let (hash, cores) =
            (game.package().version(), std::thread::available_parallelism().map_or(1, usize::from));
        Arc::new(Self {
            pictures: format!("{base}/api/versions/{hash}/pictures/"),
            hash,
            game,
            // Many busy threads delay the network's, however low their priority.
            scripts: Workers::new("script", limits::LONG_SCRIPTS * cores, 10),
            laggards: Workers::new("match", cores.div_ceil(2), 10),
            saved: OnceCell::new(),
            info: OnceCell::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.game.package().name
    }

    /// The address of its pictures, up to their paths.
    pub fn pictures(&self) -> String {
        self.pictures.clone()
    }

    /// Puts it in the store, the first time that a match needs it there.
    pub async fn save(&self, store: &Store) -> Result<()> {
        self.saved.get_or_try_init(|| store.save_version(self.game.package())).await?;
        Ok(())
    }

    pub fn describe(&self) -> GameInfo {
        GameInfo::of(&self.game, self.pictures())
    }

    pub async fn info(self: &Arc<Self>) -> Result<GameInfo> {
        let own = self.clone();
        Ok(self.info.get_or_try_init(|| spawn_blocking(move || own.describe())).await?.clone())
    }
}

impl GameInfo {
    /// It plays some moves, for the picture.
    pub fn of(game: &Game, pictures: String) -> Self {
        let (min, max) = game.players().into_inner();
        Self {
            name: game.package().name.clone(),
            title: game.title().into(),
            description: game.description().into(),
            players: PlayerRange { min, max },
            world: !game.has_turns(),
            bots: game.has_turns() || game.plays_seats(),
            options: game.options().iter().map(|(name, option)| OptionInfo::of(name, option)).collect(),
            picture: Match::preview(game),
            cover: COVERS.into_iter().find_map(|name| game.package().picture(name)).map(str::to_owned),
            pictures,
        }
    }
}

pub struct Catalog {
    base: String,
    offered: Mutex<Vec<Arc<Version>>>,
    /// The keys of those, by name, once the store has them.
    keys: tokio::sync::Mutex<HashMap<String, i64>>,
    /// Read back from the store, and shared for as long as a match uses them.
    older: Mutex<HashMap<String, Weak<Version>>>,
}

impl Catalog {
    pub fn new(games: Vec<Game>, base: &str) -> Self {
        let mut offered: Vec<Arc<Version>> = Vec::new();
        for game in games {
            if offered.iter().all(|earlier| earlier.name() != game.package().name) {
                offered.push(Version::new(game, base));
            }
        }
        Self {
            base: base.into(),
            keys: Default::default(),
            offered: Mutex::new(offered),
            older: Mutex::default(),
        }
    }

    pub fn offered(&self) -> Vec<Arc<Version>> {
        lock(&self.offered).clone()
    }

    /// Replaces all that is on offer.
    pub fn offer_only(&self, game: Game) -> Arc<Version> {
        let version = Version::new(game, &self.base);
        *lock(&self.offered) = vec![version.clone()];
        version
    }

    pub fn offered_as(&self, name: &str) -> Option<Arc<Version>> {
        lock(&self.offered).iter().find(|version| version.name() == name).cloned()
    }

    /// Enters the games on offer in the store's catalogue, unless they are there, and gives the key of one.
    pub async fn register(&self, store: &Store, name: &str) -> Result<Option<i64>> {
        let (mut keys, offered) = (self.keys.lock().await, self.offered());
        if offered.iter().any(|version| !keys.contains_key(version.name())) {
            let games = Vec::from_iter(
                offered.iter().map(|version| (version.name().to_owned(), blurb(&version.game))),
            );
            let made = store.offer(&games).await?;
            keys.extend(games.into_iter().map(|(name, _)| name).zip(made));
        }
        Ok(keys.get(name).copied())
    }

    pub fn forget_older(&self) {
        lock(&self.older).clear();
    }

    pub async fn version(&self, hash: &str, store: &Store) -> Result<Arc<Version>> {
        let offered = lock(&self.offered).iter().find(|version| version.hash == hash).cloned();
        if let Some(version) = offered.or_else(|| lock(&self.older).get(hash)?.upgrade()) {
            return Ok(version);
        }
        let package = store.version(hash).await?;
        let package = package.ok_or_else(|| Failure::missing("There is no such version of a game here."))?;
        let base = self.base.clone();
        let compiled =
            spawn_blocking(move || Game::compile(package).map(|game| Version::new(game, &base))).await?;
        let version =
            compiled.map_err(|_| Failure::internal(format!("Game version {hash} no longer compiles.")))?;
        let mut older = lock(&self.older);
        older.retain(|_, version| version.strong_count() > 0);
        older.insert(hash.into(), Arc::downgrade(&version));
        Ok(version)
    }
}

impl Site {
    /// Of a game on offer.
    pub(crate) async fn listing_of(&self, version: &Version) -> Result<Listing> {
        let name = version.name();
        let key = self.catalog.register(&self.store, name).await?.ok_or_else(|| no_such_game(name))?;
        Ok(Listing { key, name: name.into(), is_closed: false })
    }

    /// One that the caller may not see is as one that is not there.
    pub async fn game_for(&self, caller: &Caller, name: &str) -> Result<GameRecord> {
        self.catalog.register(&self.store, name).await?;
        let found = self.store.game_named(name).await?;
        let is_seen = |game: &GameRecord| {
            game.is_reachable() || game.owner_id.is_some() && caller.stands_for(game.owner_id)
        };
        found.filter(is_seen).ok_or_else(|| no_such_game(name))
    }

    /// What a new match of a game plays.
    pub async fn playable(&self, caller: &Caller, name: &str) -> Result<(Listing, Arc<Version>)> {
        if let Some(version) = self.catalog.offered_as(name) {
            return Ok((self.listing_of(&version).await?, version));
        }
        let game = self.game_for(caller, name).await?;
        match (&game.removal, &game.version) {
            (Some(_), _) => Err(removed()),
            (_, Some(hash)) => Ok((Listing::of(&game), self.catalog.version(hash, &self.store).await?)),
            _ => Err(Failure::conflict(format!("{} is played on another site.", game.title))),
        }
    }
}

fn no_such_game(name: &str) -> Failure {
    Failure::missing(format!("There is no game called {name:?} here."))
}

pub fn removed() -> Failure {
    Failure::missing("A moderator has removed this game.")
}
