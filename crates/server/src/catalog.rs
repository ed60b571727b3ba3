//! The games on offer, and the older versions that matches still play.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use clix_engine::{Game, Match};
use clix_store::Store;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{GameInfo, OptionInfo, PlayerRange};
use crate::site::lock;
use crate::workers::Workers;

/// One version of a game, compiled.
pub struct Version {
    pub hash: String,
    pub game: Game,
    /// For its scripts that run too long for the network's threads. A game that burns all its fuel thus
    /// keeps only its own matches waiting.
    pub scripts: Workers,
    saved: OnceCell<()>,
    info: OnceCell<GameInfo>,
}

impl Version {
    fn new(game: Game) -> Arc<Self> {
        Arc::new(Self {
            hash: game.package().version(),
            game,
            scripts: Workers::new("script", limits::LONG_SCRIPTS, 5),
            saved: OnceCell::new(),
            info: OnceCell::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.game.package().name
    }

    /// The address of its pictures, up to their paths.
    pub fn pictures(&self) -> String {
        format!("/api/versions/{}/pictures/", self.hash)
    }

    /// Puts it in the store, the first time that a match needs it there.
    pub async fn save(&self, store: &Store) -> Result<()> {
        self.saved.get_or_try_init(|| store.save_version(self.game.package())).await?;
        Ok(())
    }

    pub async fn info(&self) -> Result<GameInfo> {
        let describe = || async {
            let game = self.game.clone();
            let picture = spawn_blocking(move || Match::preview(&game)).await?;
            let (min, max) = self.game.players().into_inner();
            Ok(GameInfo {
                name: self.name().into(),
                title: self.game.title().into(),
                description: self.game.description().into(),
                players: PlayerRange { min, max },
                world: !self.game.has_turns(),
                bots: self.game.has_turns() || self.game.plays_seats(),
                options: self
                    .game
                    .options()
                    .iter()
                    .map(|(name, option)| OptionInfo::of(name, option))
                    .collect(),
                picture,
                pictures: self.pictures(),
            })
        };
        self.info.get_or_try_init(describe).await.cloned()
    }
}

pub struct Catalog {
    offered: Mutex<Vec<Arc<Version>>>,
    /// Read back from the store, and shared for as long as a match uses them.
    older: Mutex<HashMap<String, Weak<Version>>>,
}

impl Catalog {
    pub fn new(games: Vec<Game>) -> Self {
        let mut offered: Vec<Arc<Version>> = Vec::new();
        for game in games {
            if offered.iter().all(|earlier| earlier.name() != game.package().name) {
                offered.push(Version::new(game));
            }
        }
        Self { offered: Mutex::new(offered), older: Mutex::default() }
    }

    pub fn offered(&self) -> Vec<Arc<Version>> {
        lock(&self.offered).clone()
    }

    /// Replaces all that is on offer.
    pub fn offer_only(&self, game: Game) -> Arc<Version> {
        let version = Version::new(game);
        *lock(&self.offered) = vec![version.clone()];
        version
    }

    pub fn named(&self, name: &str) -> Result<Arc<Version>> {
        let found = lock(&self.offered).iter().find(|version| version.name() == name).cloned();
        found.ok_or_else(|| Failure::missing(format!("There is no game called {name:?} here.")))
    }

    pub async fn version(&self, hash: &str, store: &Store) -> Result<Arc<Version>> {
        let offered = lock(&self.offered).iter().find(|version| version.hash == hash).cloned();
        if let Some(version) = offered.or_else(|| lock(&self.older).get(hash)?.upgrade()) {
            return Ok(version);
        }
        let package = store.version(hash).await?;
        let package = package.ok_or_else(|| Failure::missing("There is no such version of a game here."))?;
        let compiled = spawn_blocking(|| Game::compile(package).map(Version::new)).await?;
        let version =
            compiled.map_err(|_| Failure::internal(format!("Game version {hash} no longer compiles.")))?;
        let mut older = lock(&self.older);
        older.retain(|_, version| version.strong_count() > 0);
        older.insert(hash.into(), Arc::downgrade(&version));
        Ok(version)
    }
}
