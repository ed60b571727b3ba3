//! `clix admin`: works on a site's database. A running server follows within seconds.

mod audit;
mod copies;
mod money;

use std::io::{self, Write};
use std::path::PathBuf;

use clix_site::accounts::{create_admin, passwords};
use clix_site::people::moderation::{Ruling, Sanction};
use clix_store::{GameRecord, Store, User};

use crate::database::{self, Database};
use crate::failure::Result;
use crate::hosting;

#[derive(clap::Args)]
#[command(mut_arg("data", |arg| arg.global(true)), mut_arg("database", |arg| arg.global(true)))]
pub struct Args {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Makes an administrator, and prints their password unless CLIX_PASSWORD gives one
    Create { name: String },
    /// Makes a user an administrator
    Promote { name: String },
    /// Makes an administrator a plain user
    Demote { name: String },
    /// Lists the newest 100 users, or those whose names have this in them
    Users { part: Option<String> },
    /// Prints the path of a page where a user sets a new password, once, within a day
    Reset { name: String },
    /// Keeps a user from talking for so many hours. With 0, lifts that
    Mute { name: String, hours: u32 },
    /// Signs a user out for good, and hides their games
    Ban {
        name: String,
        #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
        reason: String,
    },
    /// Lifts a ban
    Unban { name: String },
    /// Removes a game, named as DESIGNER/GAME, and ends its matches
    Unpublish {
        game: String,
        #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
        reason: String,
    },
    /// Brings a removed game back
    Republish { game: String },
    /// Approves the host name that a game has asked for
    Host { game: String, host: String },
    /// Lists the open reports
    Reports,
    /// Closes a report
    Close { id: i64 },
    /// Copies the whole site, as it is at one moment, to a new SQLite file
    Backup { file: PathBuf },
    /// Fills an empty database, of either kind, from a backup or a clix.db
    Restore { file: PathBuf },
    /// Deletes unfinished matches that nobody has opened for so many days
    Prune {
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        days: u32,
    },
    /// Lists a cluster's nodes, each with its address and how many matches it runs
    Nodes,
    /// Proves that the books balance, and that every stored match can be played again
    Audit {
        /// Leaves the matches out
        #[arg(long)]
        books: bool,
    },
    #[command(flatten)]
    Money(money::Task),
}

async fn user(store: &Store, name: &str) -> Result<User> {
    Ok(store.user_named(name).await?.ok_or_else(|| format!("There is no user called {name}."))?)
}

async fn game(store: &Store, name: &str) -> Result<GameRecord> {
    Ok(store
        .game_named(&name.to_lowercase())
        .await?
        .ok_or_else(|| format!("There is no game called {name}. Name it as DESIGNER/GAME."))?)
}

pub fn run(Args { task, database }: Args) -> Result {
    hosting::block_on(async {
        let store = database::open(&database.location()?).await?;
        let outcome = perform(&store, task).await;
        store.close().await?;
        outcome
    })
}

async fn perform(store: &Store, task: Task) -> Result {
    let mut out = io::stdout();
    let sanction = async |name: &str, sanction: Sanction| {
        Result::Ok(sanction.apply(store, &user(store, name).await?).await?)
    };
    let rule =
        async |name: &str, ruling: Ruling| Result::Ok(ruling.apply(store, &game(store, name).await?).await?);
    match task {
        Task::Backup { file } => copies::back_up(store, &file).await?,
        Task::Restore { file } => copies::restore(store, &file).await?,
        Task::Prune { days } => writeln!(out, "Matches deleted: {}.", store.prune(days).await?)?,
        Task::Nodes => {
            for (id, address, owned) in store.nodes().await? {
                writeln!(out, "{id}\t{address}\t{owned}")?;
            }
        }
        Task::Audit { books } => audit::run(store, books).await?,
        Task::Money(task) => money::perform(store, task).await?,
        Task::Create { name } => {
            let (given, made) = (std::env::var("CLIX_PASSWORD").ok(), clix_server::secret());
            create_admin(store, &name, given.as_ref().unwrap_or(&made)).await?;
            if given.is_none() {
                eprintln!("{name} is an administrator, with this password:");
                writeln!(out, "{made}")?;
            }
        }
        Task::Promote { name } => store.set_admin(user(store, &name).await?.id, true).await?,
        Task::Demote { name } => store.set_admin(user(store, &name).await?.id, false).await?,
        Task::Users { part } => {
            for user in store.find_users(&part.unwrap_or_default()).await? {
                let states = [
                    (user.is_admin, "\tadministrator"),
                    (user.muted_until > store.now(), "\tmuted"),
                    (user.ban.is_some(), "\tbanned"),
                ];
                writeln!(
                    out,
                    "{}{}",
                    user.name,
                    String::from_iter(states.into_iter().filter_map(|(is, state)| is.then_some(state)))
                )?;
            }
        }
        Task::Reset { name } => {
            writeln!(out, "{}", passwords::reset_path(store, user(store, &name).await?.id).await?)?
        }
        Task::Mute { name, hours } => {
            sanction(&name, Sanction { mute_hours: Some(hours), ban: None }).await?
        }
        Task::Ban { name, reason } => {
            sanction(&name, Sanction { mute_hours: None, ban: Some(reason) }).await?
        }
        Task::Unban { name } => {
            sanction(&name, Sanction { mute_hours: None, ban: Some(String::new()) }).await?
        }
        Task::Unpublish { game, reason } => {
            rule(&game, Ruling { removal: Some(reason), ..Ruling::default() }).await?
        }
        Task::Republish { game } => {
            rule(&game, Ruling { removal: Some(String::new()), ..Ruling::default() }).await?
        }
        Task::Host { game, host } => {
            rule(&game, Ruling { approve_host: Some(host), ..Ruling::default() }).await?
        }
        Task::Reports => {
            for report in store.reports(None).await? {
                let (about, by) = (
                    report.user.or(report.game).unwrap_or_default(),
                    report.reporter.unwrap_or("a guest".into()),
                );
                writeln!(out, "{}\t{about}\tby {by}\t{:?}\t{:?}", report.id, report.reason, report.evidence)?;
            }
        }
        Task::Close { id } => {
            store.close_report(id).await?.then_some(()).ok_or_else(|| format!("There is no report {id}."))?
        }
    }
    Ok(())
}
