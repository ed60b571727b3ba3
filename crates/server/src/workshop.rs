//! `clix play`: serves one game, and keeps its matches in step with its files.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clix_engine::{Game, Match, Package, Report, Setup};
use futures_util::FutureExt;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::task::{JoinSet, spawn_blocking};

use crate::Server;
use crate::protocol::Problems;
use crate::room::{self, Plan};
use crate::site::{Draft, Site, lock};
use crate::source::Found;

/// An editor saves in several steps, which are over in this time.
const SETTLE: Duration = Duration::from_millis(50);

/// Stands in for a game that has not compiled yet, so that there is a page to show its errors on.
const STAND_IN: &str = "turn first, second { pick('Mend the game and save it', ['Wait']); }";

/// A file that takes the place of a game's script, with what makes a game of both.
#[derive(Clone)]
pub struct Converted {
    pub file: PathBuf,
    pub start: fn(Package, &Path) -> Result<Game, String>,
}

/// Watches for as long as it lives.
pub struct Workshop {
    /// The link to the first match.
    pub url: String,
    _watching: JoinSet<()>,
}

impl Workshop {
    pub async fn open(
        server: &Server,
        found: Found,
        converted: Option<Converted>,
        players: Option<u32>,
    ) -> Result<Self, String> {
        let changed = Arc::new(Notify::new());
        let notice = changed.clone();
        // Reading the files is an event too, which must not set off another reading.
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                notice.notify_one();
            }
        });
        let watcher = watcher.map_err(|error| format!("Cannot watch the game's files: {error}."))?;
        let mut watch =
            Watch { site: server.site.clone(), found, converted, watcher, unwatched: Vec::new(), last: None };
        watch.refresh().await;
        let url = first_match(server, players).await?;
        let mut watching = JoinSet::new();
        watching.spawn(async move {
            loop {
                // The first round catches a saving from before the folders were watched.
                tokio::time::sleep(SETTLE).await;
                watch.refresh().await;
                changed.notified().await;
            }
        });
        Ok(Self { url, _watching: watching })
    }
}

async fn first_match(server: &Server, players: Option<u32>) -> Result<String, String> {
    let site = &server.site;
    let Draft { version, problems } = site.draft().ok_or("The game could not be loaded.")?;
    let players = players.filter(|_| !problems.is_some_and(|problems| problems.broken));
    let made = async {
        room::create(site, Plan { players, ..Plan::of(site.listing_of(&version).await?, version) }).await
    };
    let (id, _) = made.await.map_err(|failure| failure.sentence)?;
    Ok(site.reach.link(&id, site.reach.origin_for(server.address(), None, false)).url)
}

struct Watch {
    site: Arc<Site>,
    found: Found,
    converted: Option<Converted>,
    watcher: RecommendedWatcher,
    /// The folders that could not be watched, each of which has been reported.
    unwatched: Vec<PathBuf>,
    last: Option<Result<Package, String>>,
}

impl Watch {
    async fn refresh(&mut self) {
        let (found, file) = (self.found.clone(), self.converted.as_ref().map(|own| own.file.clone()));
        let beside = file.as_deref().and_then(Path::parent).map(Path::to_owned);
        let read = move || {
            let mut package = found.read()?;
            // So that each change to it makes another version.
            package.files.extend(file.and_then(|file| Some(("converted".into(), std::fs::read(file).ok()?))));
            Ok(package)
        };
        let Ok(files) = spawn_blocking(read).await else { return };
        let (name, folders) = match &self.found {
            Found::OnDisk(source) => (source.name(), source.folders(files.as_ref().ok())),
            Found::Bundled(package) => (package.name.as_str(), Default::default()),
        };
        // Folders are watched, not files, since many editors save by putting a new file in the old one's place.
        for folder in folders.into_iter().chain(beside) {
            // Watching again does no harm, and finds a folder that has been made or replaced since.
            let watched = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
            if let Err(error) = watched
                && folder.is_dir()
                && !self.unwatched.contains(&folder)
            {
                eprintln!("Changes in {} will go unnoticed: {error}.", folder.display());
                self.unwatched.push(folder);
            }
        }
        if self.last.as_ref() != Some(&files) {
            let again = self.last.replace(files.clone()).is_some();
            if publish(&self.site, name, files, self.converted.clone()).await && again {
                eprintln!("Reloaded {name}.");
            }
        }
    }
}

/// Tells the terminal and every match what has become of the game. True if it can be played.
pub(crate) async fn publish(
    site: &Arc<Site>,
    name: &str,
    files: Result<Package, String>,
    converted: Option<Converted>,
) -> bool {
    let terminal = site.clone();
    let Ok((game, problems)) = spawn_blocking(move || examine(&terminal, files, converted)).await else {
        return false;
    };
    let playable = game.is_some();
    let version = match (game, site.draft()) {
        (Some(game), _) => site.catalog.offer_only(game),
        (None, Some(earlier)) => earlier.version,
        (None, None) => {
            let stand_in = Game::compile(Package::of_script(name, STAND_IN));
            let Ok(game) = stand_in else { return false };
            site.catalog.offer_only(game)
        }
    };
    *lock(&site.draft) = Some(Draft { version, problems });
    for room in site.rooms.all() {
        // A room that fails here is loaded again, and follows the edits then.
        let _ = room.call(|room| room.follow_edits().boxed()).await;
    }
    playable
}

/// Compiles the game and tries its start, printing whatever is wrong.
fn examine(
    site: &Site,
    files: Result<Package, String>,
    converted: Option<Converted>,
) -> (Option<Game>, Option<Problems>) {
    let said = |text: String| {
        site.tell_designer(&text);
        (None, Some(Problems { text, broken: true }))
    };
    let reported = |report: &Report, broken| {
        site.tell_designer(&report.render(std::io::stderr().is_terminal()));
        Problems { text: report.render(false), broken }
    };
    let compiled = match converted {
        Some(Converted { file, start }) => files.and_then(|package| start(package, &file)).map(Ok),
        None => files.map(Game::compile),
    };
    let game = match compiled {
        Err(sentence) => return said(sentence),
        Ok(Err(report)) => return (None, Some(reported(&report, true))),
        Ok(Ok(game)) => game,
    };
    if let Err(refusal) = Match::start(game.clone(), Setup::default()) {
        return said(refusal.report.unwrap_or(refusal.reason));
    }
    let texts = Vec::from_iter(game.warnings().into_iter().map(|report| reported(report, false).text));
    let warnings = (!texts.is_empty()).then(|| Problems { text: texts.join("\n"), broken: false });
    (Some(game), warnings)
}
