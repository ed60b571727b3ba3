//! Runs a playtest of the saved game, and shows its findings as they grow.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use clix_bots::playtest::{Findings, Playtest, Rate, Rates};
use clix_engine::{Input, Setup};
use clix_server::{Failure, Workers, limits};

use crate::protocol::{OutcomeRates, PlaytestFault, PlaytestStatus};
use crate::{Home, Result, Studio, lock};

const MOST_GAMES: u32 = 10_000;
const PROGRESS: Duration = Duration::from_millis(250);

/// The playtest that is wanted, by its number, and the way to each of its faults.
pub struct Playtests(Mutex<(u32, Vec<Way>)>, Workers);

impl Default for Playtests {
    /// One that is no longer wanted may still be finishing a game.
    fn default() -> Self {
        Self(Mutex::default(), Workers::new("playtest", 2, 10))
    }
}

type Way = (Setup, Vec<Input>);

fn status(findings: &Findings, played: u32, games: u32) -> PlaytestStatus {
    let rates = |label: String, Rates { random, bots, .. }: &Rates| {
        let [random, bots] = [random, bots].map(|Rate { times, of }| [*times as u32, *of as u32]);
        OutcomeRates { label, random, bots }
    };
    let wins = findings.wins.iter().map(|(seat, wins)| rates(format!("{seat} wins"), wins));
    let mut never_ran = BTreeMap::<_, Vec<_>>::new();
    for (file, line, _) in findings.never_ran.iter().map(|&line| findings.game.line(line)) {
        never_ran.entry(file.to_owned()).or_default().push(line);
    }
    PlaytestStatus {
        played,
        games,
        outcomes: wins
            .chain([rates("draws".into(), &findings.draws), rates("unfinished".into(), &findings.unfinished)])
            .collect(),
        lengths: findings.turns.clone(),
        faults: findings
            .faults()
            .map(|own| PlaytestFault { message: own.refusal.reason.clone(), games: own.games as u32 })
            .collect(),
        never_ran: (played == games).then_some(never_ran),
    }
}

impl Studio {
    /// Ends any that is under way, and gives the number of the next.
    pub(crate) fn forget_playtest(&self) -> u32 {
        let mut wanted = lock(&self.playtests.0);
        *wanted = (wanted.0 + 1, Vec::new());
        self.board.change(|status| status.playtest = None);
        wanted.0
    }

    /// With no games, it only ends the last one.
    pub(crate) async fn playtest(self: Arc<Self>, games: u32) -> Result {
        let most = if matches!(self.home, Home::Site { .. }) { limits::STUDIO_GAMES } else { MOST_GAMES };
        if games > most {
            return Err(Failure::malformed(format!(
                "A playtest here has {most} games at most. `clix playtest` has no limit."
            )));
        }
        let game = self
            .preview
            .lock()
            .await
            .game
            .clone()
            .ok_or_else(|| Failure::conflict("The game cannot be played yet."))?;
        let (number, workers) = (self.forget_playtest(), self.playtests.1.clone());
        let play = move || {
            let picks = Playtest::usual_picks(&game) as usize;
            let test = Playtest::new(game, Setup::default(), picks).ok().filter(|_| games > 0)?;
            let (mut findings, mut shown) = (test.findings(), None::<Instant>);
            for played in 0..=games {
                let mut wanted = Some(lock(&self.playtests.0)).filter(|wanted| wanted.0 == number)?;
                if played == games || shown.is_none_or(|shown| shown.elapsed() > PROGRESS) {
                    let ways = findings.faults().map(|fault| &fault.recording).map(|recording| {
                        let setup =
                            recording.played.as_ref().map_or(&recording.setup, |played| played.setup());
                        (setup.clone(), recording.inputs().cloned().collect())
                    });
                    (wanted.1, shown) = (ways.collect(), Some(Instant::now()));
                    self.board.change(|all| all.playtest = Some(status(&findings, played, games)));
                }
                drop(wanted);
                findings.add((played < games).then(|| test.play(played.into()))?);
            }
            Some(())
        };
        tokio::spawn(async move { workers.run(play).await });
        Ok(())
    }

    pub(crate) async fn show_playtests_fault(&self, index: usize) -> Result {
        let way = lock(&self.playtests.0).1.get(index).cloned();
        let (setup, inputs) = way.ok_or_else(|| Failure::missing("The playtest has no such fault."))?;
        self.show_fault(setup, inputs).await
    }
}
