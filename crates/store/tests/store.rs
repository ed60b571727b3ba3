//! Every test here runs on SQLite and on the PostgreSQL server that `CLIX_TEST_POSTGRES` names.

use std::sync::atomic::{AtomicU32, Ordering};

use clix_engine::{Input, Package, Setup};
use clix_store::*;
use sea_orm::{ConnectionTrait, Database};
use tokio::task::JoinSet;

const ODD: &str = "a\0b ' \" \\ ; -- $1 ? 棋 🎲";

/// An empty database.
struct Place {
    url: String,
    fixture: &'static str,
    _folder: Option<tempfile::TempDir>,
}

impl Place {
    async fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}/clix.db?mode=rwc", folder.path().display());
        Self { url, fixture: include_str!("fixtures/0.1.0-sqlite.sql"), _folder: Some(folder) }
    }

    async fn postgres() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let server = std::env::var("CLIX_TEST_POSTGRES").expect(
            "Set CLIX_TEST_POSTGRES to the URL of a PostgreSQL server, or run the tests under scripts/with-postgres",
        );
        let schema = format!("test_{}_{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let create = format!("DROP SCHEMA IF EXISTS {schema} CASCADE; CREATE SCHEMA {schema}");
        Database::connect(&server).await.unwrap().execute_unprepared(&create).await.unwrap();
        let url =
            format!("{server}{}options[search_path]={schema}", if server.contains('?') { '&' } else { '?' });
        Self { url, fixture: include_str!("fixtures/0.1.0-postgres.sql"), _folder: None }
    }

    async fn open(&self) -> Store {
        let store = Store::open(&Location::Url(self.url.clone())).await.unwrap();
        store.save_version(&package()).await.unwrap();
        store.offer(&[(package().name, Blurb::default())]).await.unwrap();
        store
    }
}

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test] async fn $test() { super::$test(super::Place::sqlite().await).await })*
        }
        mod postgres {
            $(#[tokio::test] async fn $test() { super::$test(super::Place::postgres().await).await })*
        }
    };
}

on_both!(
    a_version_comes_back_whole,
    a_match_comes_back_after_reopening,
    what_is_not_there_is_none,
    an_old_claim_writes_nothing,
    a_bad_write_fails_alone_and_whole,
    many_matches_write_at_once,
    chat_keeps_its_latest_lines,
    a_rewrite_replaces_the_log,
    a_save_cuts_the_log,
    servers_may_start_together,
    the_first_release_still_opens,
);

fn package() -> Package {
    let mut package = Package::of_script("棋", "turn a { }");
    package.files.insert("assets/a b.png".into(), vec![0, 159, 255]);
    package
}

fn empty(id: &str) -> MatchRecord {
    MatchRecord { id: id.into(), game: 1, version: package().version(), ..MatchRecord::default() }
}

fn played(text: &str) -> InputRecord {
    InputRecord { request: Some(text.into()), input: Input::Move { seat: "x".into(), text: text.into() } }
}

/// Has a value in every column of the first release.
fn full() -> MatchRecord {
    let odd = || Some(ODD.to_owned());
    let unasked = |input| InputRecord { request: None, input };
    MatchRecord {
        setup: Setup::new(u64::MAX - 1, Some(2)),
        turn_seconds: Some(60),
        phase: Phase::Timed,
        rematch: Some("next".into()),
        seats: vec![
            SeatRecord { name: "o".into(), bot: Some("hard".into()), ..SeatRecord::default() },
            SeatRecord {
                name: "x".into(),
                token: Some(TokenHash::of("t")),
                player: odd(),
                bot: None,
                reserved: true,
                ..SeatRecord::default()
            },
        ],
        inputs: vec![
            played(ODD),
            unasked(Input::Undo { seat: "x".into() }),
            unasked(Input::Timeout { seat: "x".into() }),
            unasked(Input::Resign { seat: "o".into() }),
        ],
        chat: vec![ChatRecord {
            number: 0,
            request: odd(),
            seat: Some("x".into()),
            name: odd(),
            text: ODD.into(),
            user: None,
        }],
        ..empty("full")
    }
}

async fn read(store: &Store, id: &str) -> MatchRecord {
    store.claim_match(id).await.unwrap().unwrap().1
}

async fn a_version_comes_back_whole(place: Place) {
    let store = place.open().await;
    store.save_version(&package()).await.unwrap();
    assert_eq!(store.version(&package().version()).await.unwrap(), Some(package()));
}

async fn a_match_comes_back_after_reopening(place: Place) {
    let (store, full) = (place.open().await, full());
    let start = MatchRecord { setup: full.setup.clone(), turn_seconds: full.turn_seconds, ..empty("full") };
    let claim = store.create_match(start).await.unwrap();
    assert!(store.timed_matches().await.unwrap().is_empty());
    let mut changes = vec![Change::Seat(SeatRecord { name: "x".into(), ..SeatRecord::default() })];
    changes.extend(full.seats.iter().cloned().map(Change::Seat));
    changes.extend((0..).zip(&full.inputs).map(|(number, input)| Change::Input(number, input.clone())));
    changes.extend([
        Change::Chat(full.chat[0].clone()),
        Change::Phase(Phase::Timed),
        Change::Rematch("next".into()),
    ]);
    store.commit(claim, changes).await.unwrap();
    store.close().await.unwrap();

    let store = place.open().await;
    assert_eq!(read(&store, "full").await, full);
    assert_eq!(store.timed_matches().await.unwrap(), ["full"]);
}

async fn what_is_not_there_is_none(place: Place) {
    let store = place.open().await;
    for name in ["nothing", ODD, ""] {
        assert_eq!(store.claim_match(name).await, Ok(None));
        assert_eq!(store.version(name).await, Ok(None));
    }
}

async fn an_old_claim_writes_nothing(place: Place) {
    let (paused, successor) = (place.open().await, place.open().await);
    let old = paused.create_match(empty("m")).await.unwrap();
    let (new, _) = successor.claim_match("m").await.unwrap().unwrap();
    for change in [Change::Input(0, played("old")), Change::Phase(Phase::Finished)] {
        assert_eq!(paused.commit(old, vec![change]).await, Err(Error::Fenced));
    }
    successor.commit(new, vec![Change::Input(0, played("new"))]).await.unwrap();
    assert_eq!(read(&successor, "m").await, MatchRecord { inputs: vec![played("new")], ..empty("m") });
}

async fn a_bad_write_fails_alone_and_whole(place: Place) {
    let store = place.open().await;
    let stale = store.create_match(empty("stale")).await.unwrap();
    let clashing = store.create_match(empty("clashing")).await.unwrap();
    let good = store.create_match(empty("good")).await.unwrap();
    read(&store, "stale").await;
    let first = || Change::Input(0, played("a"));
    let outcomes = tokio::join!(
        store.commit(stale, vec![first()]),
        store.commit(good, vec![first()]),
        store.commit(clashing, vec![Change::Phase(Phase::Finished), first(), first()]),
    );
    assert!(matches!(outcomes, (Err(Error::Fenced), Ok(()), Err(Error::Database(_)))), "{outcomes:?}");
    assert_eq!(read(&store, "good").await.inputs, [played("a")]);
    assert_eq!(read(&store, "stale").await, empty("stale"));
    assert_eq!(read(&store, "clashing").await, empty("clashing"));
}

async fn many_matches_write_at_once(place: Place) {
    let store = place.open().await;
    let mut tasks = JoinSet::new();
    for id in (0..300).map(|index| format!("m{index}")) {
        let store = store.clone();
        tasks.spawn(async move {
            let claim = store.create_match(empty(&id)).await.unwrap();
            let log: Vec<_> = (0..5).map(|number| played(&format!("{id}/{number}"))).collect();
            for (number, input) in (0..).zip(&log) {
                store.commit(claim, vec![Change::Input(number, input.clone())]).await.unwrap();
            }
            (id, log)
        });
    }
    for (id, log) in tasks.join_all().await.into_iter().step_by(10) {
        assert_eq!(read(&store, &id).await.inputs, log);
    }
}

async fn chat_keeps_its_latest_lines(place: Place) {
    let store = place.open().await;
    let claim = store.create_match(empty("m")).await.unwrap();
    let lines: Vec<_> =
        (0..CHAT_KEPT + 3).map(|number| ChatRecord { number, ..ChatRecord::default() }).collect();
    store.commit(claim, lines.iter().cloned().map(Change::Chat).collect()).await.unwrap();
    assert_eq!(read(&store, "m").await.chat, lines[3..]);
}

async fn a_rewrite_replaces_the_log(place: Place) {
    let store = place.open().await;
    let edited = Package::of_script("棋", "turn b { }");
    store.save_version(&edited).await.unwrap();
    let claim = store.create_match(full()).await.unwrap();
    let after = MatchRecord {
        version: edited.version(),
        setup: Setup::new(1, None),
        seats: full().seats[1..].to_vec(),
        inputs: (0..600).map(|number| played(&number.to_string())).collect(),
        ..full()
    };
    let MatchRecord { version, setup, seats, inputs, .. } = after.clone();
    store.commit(claim, vec![Change::Rewrite { version, setup, seats, inputs }]).await.unwrap();
    assert_eq!(read(&store, "full").await, after);
}

async fn a_save_cuts_the_log(place: Place) {
    let store = place.open().await;
    let setup = Setup { options: [(ODD.to_owned(), ODD.to_owned())].into(), ..Setup::default() };
    let claim = store.create_match(MatchRecord { setup: setup.clone(), ..full() }).await.unwrap();
    let save = |state| SaveRecord { state: vec![0, state], requests: vec![("p1".into(), ODD.into())] };
    let second = InputRecord {
        request: None,
        input: Input::Several(vec![Input::Tick { count: 60 }, Input::join(ODD.into())]),
    };
    store.commit(claim, vec![Change::Input(4, played("lost")), Change::Save(save(1))]).await.unwrap();
    store.commit(claim, vec![Change::Save(save(255)), Change::Input(0, second.clone())]).await.unwrap();
    assert_eq!(
        read(&store, "full").await,
        MatchRecord { setup, save: Some(save(255)), inputs: vec![second], ..full() }
    );
}

async fn servers_may_start_together(place: Place) {
    let (first, _, third) = tokio::join!(place.open(), place.open(), place.open());
    first.create_match(full()).await.unwrap();
    assert_eq!(read(&third, "full").await, full());
}

/// The fixtures are dumps of what that release wrote for `full()`. They never change.
async fn the_first_release_still_opens(place: Place) {
    Database::connect(&place.url).await.unwrap().execute_unprepared(place.fixture).await.unwrap();
    let store = Store::open(&Location::Url(place.url.clone())).await.unwrap();
    let (claim, record) = store.claim_match("full").await.unwrap().unwrap();
    assert_eq!(record, full());
    assert_eq!(store.version(&record.version).await.unwrap(), Some(package()));
    store.commit(claim, vec![Change::Input(4, played("more"))]).await.unwrap();
    store.create_match(empty("new")).await.unwrap();
}
