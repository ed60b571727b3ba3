//! One designer's editor: it keeps the preview in step with the folder, and the page in step with both.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use clix_engine::{Game, Package, Setup};
use clix_server::Desk;
use clix_server::protocol::{OptionInfo, PlayerRange};
use rand::distr::{Alphanumeric, SampleString};
use tokio::sync::{Mutex, Notify, watch};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use crate::debugger::{Debugger, Passage};
use crate::playtest::Playtests;
use crate::preview::{MOST_SEATS, Preview};
use crate::protocol::{GameSummary, Status, Stride, Upload};
use crate::{Result, Templates, Workspace, routes};

/// Between looks at the folder, which works on every kind of disk.
const LOOK: Duration = Duration::from_millis(400);
/// Between the moves of a seat that wanders.
const WANDER: Duration = Duration::from_millis(300);

/// The status, which anyone may change and wait on.
#[derive(Clone, Default)]
pub(crate) struct Board(watch::Sender<Status>);

impl Board {
    pub fn change(&self, change: impl FnOnce(&mut Status)) {
        self.0.send_modify(|status| {
            change(status);
            status.revision += 1;
        });
    }

    pub fn subscribe(&self) -> watch::Receiver<Status> {
        self.0.subscribe()
    }
}

/// Uploads a game to a site, and gives the address of its page there.
pub type Publisher = fn(&Package, &Upload) -> std::result::Result<String, String>;

pub enum Home {
    /// The designer's own computer, with the key that the page must have.
    Computer { token: String, publisher: Publisher },
    /// A site, which checks who is asking, and has this name for the project.
    Site { project: String },
}

pub struct Studio {
    pub(crate) home: Home,
    pub(crate) workspace: Workspace,
    pub(crate) templates: Arc<Templates>,
    pub(crate) desk: Desk,
    pub(crate) board: Board,
    pub(crate) debugger: Arc<Debugger>,
    pub(crate) preview: Mutex<Preview>,
    pub(crate) playtests: Playtests,
    /// Has the folder looked at now.
    pub(crate) changed: Notify,
    /// Whether the preview has a copy of the game that begins elsewhere.
    pub(crate) is_trial: AtomicBool,
}

fn summary(game: &Game) -> GameSummary {
    let (min, max) = game.players().into_inner();
    GameSummary {
        title: game.title().into(),
        players: PlayerRange { min, max: if game.has_turns() { max } else { max.min(MOST_SEATS).max(min) } },
        options: game.options().iter().map(|(name, option)| OptionInfo::of(name, option)).collect(),
        has_time: !game.has_turns(),
    }
}

impl Studio {
    pub fn new_token() -> String {
        Alphanumeric.sample_string(&mut rand::rng(), 32)
    }

    /// Gives a server's routes with the editor's, all behind its guard.
    pub fn attach(
        workspace: Workspace,
        templates: Arc<Templates>,
        home: Home,
        desk: Desk,
        site: Router,
    ) -> Router {
        let board = Board::default();
        board.change(|status| {
            status.folder = match &home {
                Home::Computer { .. } => workspace.folder().display().to_string(),
                Home::Site { project } => project.clone(),
            };
            status.files = workspace.list();
            status.main = workspace.source().map(|source| source.main().to_owned());
        });
        let debugger = Arc::new(Debugger::new(board.clone()));
        desk.observe(debugger.clone());
        let (preview, playtests, changed, is_trial) = Default::default();
        let studio = Arc::new(Self {
            home,
            workspace,
            templates,
            desk,
            board,
            debugger,
            preview,
            playtests,
            changed,
            is_trial,
        });
        tokio::spawn(studio.clone().run());
        routes::router(studio, site)
    }

    async fn run(self: Arc<Self>) {
        let following = async {
            let mut last = None;
            loop {
                _ = self.refresh(&mut last).await;
                _ = timeout(LOOK, self.changed.notified()).await;
            }
        };
        let wandering = async {
            loop {
                sleep(WANDER).await;
                self.wander().await;
            }
        };
        tokio::select! {
            () = self.desk.open() => {}
            () = following => {}
            () = wandering => {}
        }
        self.forget_playtest();
        std::mem::forget(self.debugger.stand_aside());
    }

    /// `last` is what was last published.
    async fn refresh(self: &Arc<Self>, last: &mut Option<std::result::Result<Package, String>>) -> Result {
        let (studio, known) =
            (self.clone(), last.is_some().then(|| self.board.subscribe().borrow().files.clone()));
        let look = move || {
            let files = Some(studio.workspace.list()).filter(|files| known.as_ref() != Some(files))?;
            Some((files, studio.workspace.source().map(|source| (source.read(), source))))
        };
        let Some((files, found)) = spawn_blocking(look).await? else { return Ok(()) };
        let main = found.as_ref().map(|(_, source)| source.main().to_owned());
        if last.is_some() || main.is_some() {
            self.board.change(|status| (status.files, status.main) = (files, main));
        }
        let Some((package, source)) = found.filter(|(package, _)| last.as_ref() != Some(package)) else {
            return Ok(());
        };
        *last = Some(package.clone());
        self.publish(source.name(), package).await
    }

    pub(crate) async fn publish(&self, name: &str, package: std::result::Result<Package, String>) -> Result {
        let _aside = self.debugger.stand_aside();
        let preview = &mut *self.preview.lock().await;
        let (game, problems) = self.desk.publish(name, package.clone()).await;
        self.forget_playtest();
        if game.is_some() && self.is_trial.swap(false, Ordering::SeqCst) {
            preview.game = None;
        }
        self.board.change(|status| {
            status.problem = problems.filter(|problems| problems.broken).map(|problems| problems.text);
            status.game = game.as_ref().map(summary).or(status.game.take());
        });
        if let Some(game) = game {
            let followed = self.follow(preview, game).await;
            return followed.inspect_err(|failure| {
                self.board.change(|status| status.problem = Some(failure.sentence.clone()))
            });
        }
        // One that compiles has a fault in its start.
        if let Some(game) = spawn_blocking(|| Game::compile(package.ok()?).ok()).await? {
            let passage = Passage { game, setup: Setup::default(), before: None, inputs: Vec::new() };
            self.debugger.examine(passage, Stride::Continue, false).await;
        }
        Ok(())
    }
}
