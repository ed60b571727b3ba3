//! The task that each match has: it loads the room, gives it one job at a time, and lets it go when idle.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clix_engine::Input;
use clix_store::TokenHash;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::{Room, lane};
use crate::failure::{Failure, Result};
use crate::limits;
use crate::site::{Site, lock};
use crate::workers::Workers;

const RETRY: Duration = Duration::from_secs(1);

/// Is given the room, or the reason that there is none.
type Job = Box<dyn for<'a> FnOnce(Result<&'a mut Room>) -> BoxFuture<'a, ()> + Send>;

#[derive(Default)]
struct Shared {
    is_loaded: AtomicBool,
    /// Steps that wait for the room's next beat or job. With `None`, it is not going to look.
    steps: Mutex<Option<Vec<(TokenHash, Input)>>>,
    /// Its game's, while it is in memory.
    threads: Mutex<Option<Workers>>,
}

/// The way to a match's task, which lives at least as long as this does.
#[derive(Clone)]
pub struct Handle(mpsc::Sender<Job>, Arc<Shared>);

impl Handle {
    /// Runs a job in the room. Once begun, it runs to its end even if the caller gives up.
    pub async fn call<T, F>(&self, job: F) -> Result<T>
    where
        T: Send + 'static,
        F: for<'a> FnOnce(&'a mut Room) -> BoxFuture<'a, Result<T>> + Send + 'static,
    {
        let (reply, outcome) = oneshot::channel();
        let job: Job = Box::new(move |room| {
            Box::pin(async move {
                let _ = reply.send(async { job(room?).await }.await);
            })
        });
        let ended = || Failure::unavailable("the match's task has ended");
        self.0.send(job).await.map_err(|_| ended())?;
        outcome.await.map_err(|_| ended())?
    }

    /// Runs a job, and waits only for room in the mailbox.
    pub async fn tell<F>(&self, job: F) -> Result<()>
    where
        F: for<'a> FnOnce(&'a mut Room) -> BoxFuture<'a, ()> + Send + 'static,
    {
        let job: Job = Box::new(move |room| room.map_or_else(|_| std::future::ready(()).boxed(), job));
        self.0.send(job).await.map_err(|_| Failure::unavailable("the match's task has ended"))
    }

    /// Has a match that is in memory look at whether this node still owns it.
    pub fn nudge(&self) {
        if self.1.is_loaded.load(Ordering::Relaxed) {
            _ = self.0.try_send(Box::new(|_| std::future::ready(()).boxed()));
        }
    }

    /// Nobody could see a step before the next beat, so only the first of a run wakes the room.
    pub async fn step(&self, token: TokenHash, input: Input) -> Result<()> {
        let is_first = {
            let mut steps = lock(&self.1.steps);
            let is_first = steps.is_none();
            steps.get_or_insert_default().push((token, input));
            is_first
        };
        if is_first { self.tell(|_| std::future::ready(()).boxed()).await } else { Ok(()) }
    }

    /// As [`Self::call`], unless the match would have to be loaded for it.
    pub async fn call_if_loaded<F>(&self, job: F) -> Result<()>
    where
        F: for<'a> FnOnce(&'a mut Room) -> BoxFuture<'a, Result<()>> + Send + 'static,
    {
        if self.1.is_loaded.load(Ordering::Relaxed) { self.call(job).await } else { Ok(()) }
    }

    /// Runs a job that has nothing to wait for.
    pub async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Room) -> T + Send + 'static,
    ) -> Result<T> {
        self.call(|room| std::future::ready(Ok(job(room))).boxed()).await
    }
}

/// The matches that have a task.
#[derive(Default)]
pub struct Rooms(Mutex<HashMap<String, (Handle, AbortHandle)>>);

impl Rooms {
    pub fn all(&self) -> Vec<Handle> {
        lock(&self.0).values().map(|(handle, _)| handle.clone()).collect()
    }

    pub fn close(&self) {
        lock(&self.0).drain().for_each(|(_, (_, task))| task.abort());
    }

    /// Handles are only made under this lock, so if there is no other now, no job can be lost.
    fn retire(&self, id: &str, mailbox: &mpsc::Receiver<Job>) -> bool {
        let mut rooms = lock(&self.0);
        let unwanted = mailbox.sender_strong_count() == 1 && mailbox.is_empty();
        if unwanted {
            rooms.remove(id);
        }
        unwanted
    }
}

impl Site {
    /// Whether there is such a match shows with the first job.
    pub fn room(self: &Arc<Self>, id: &str) -> Handle {
        self.host(id, None)
    }

    pub(super) fn host(self: &Arc<Self>, id: &str, made: Option<Room>) -> Handle {
        let mut rooms = lock(&self.rooms.0);
        // A task that panicked has left a closed mailbox behind.
        if let Some((handle, _)) = rooms.get(id).filter(|(handle, _)| !handle.0.is_closed()) {
            return handle.clone();
        }
        let (sender, mailbox) = mpsc::channel(limits::MAILBOX);
        let handle = Handle(sender, Arc::default());
        let host = Host { site: self.clone(), id: id.into(), mailbox, shared: handle.1.clone() };
        let shared = handle.1.clone();
        let task = lane::run(host.run(made).boxed(), move || lock(&shared.threads).clone());
        rooms.insert(id.into(), (handle.clone(), tokio::spawn(task).abort_handle()));
        handle
    }
}

/// After a restart, or the loss of a node, sets going again the clocks of matches that nobody has come back to.
pub async fn wake_timed(site: Arc<Site>) {
    let ids = loop {
        match site.store.timed_matches().await {
            Ok(ids) => break ids,
            Err(_) if site.is_stopping() => return,
            Err(_) => sleep(RETRY).await,
        }
    };
    for id in ids.into_iter().take_while(|_| !site.is_stopping()) {
        let _ = site.room(&id).ask(|_| ()).await;
    }
}

struct Host {
    site: Arc<Site>,
    id: String,
    mailbox: mpsc::Receiver<Job>,
    shared: Arc<Shared>,
}

impl Host {
    async fn run(mut self, mut made: Option<Room>) {
        // These are all that stays in memory of an idle match.
        let (mut clocks, mut wake, mut held, mut is_owned) = (None, None, None, false);
        loop {
            let mut first = None;
            *lock(&self.shared.steps) = None;
            let loaded = match made.take() {
                Some(room) => Ok(room),
                None => {
                    // Only this task takes the match and gives it up, so the two never cross.
                    if wake.is_none() && self.mailbox.is_empty() && std::mem::take(&mut is_owned) {
                        self.site.disown(&self.id).boxed().await;
                    }
                    let Some(job) = self.doze(wake).await else { return };
                    first = job;
                    // What is read from here on may be out of date by the time that it is in memory.
                    self.shared.is_loaded.store(true, Ordering::Relaxed);
                    Room::load(&self.site, &self.id, held).boxed().await
                }
            };
            match loaded {
                Ok(mut room) => {
                    room.clocks = clocks.take().unwrap_or(room.clocks);
                    self.shared.is_loaded.store(true, Ordering::Relaxed);
                    *lock(&self.shared.threads) = Some(room.version.laggards.clone());
                    lane::foresee(room.size()).await;
                    self.serve(&mut room, first).await;
                    *lock(&self.shared.threads) = None;
                    self.shared.is_loaded.store(false, Ordering::Relaxed);
                    // A game of turns can then still be looked at. A world would only lose its last second again.
                    (is_owned, held) = (true, (room.had_no_room && room.has_turns()).then_some(room.claim));
                    if room.broken {
                        // Time lost to the database is not taken from a player: the clocks start afresh.
                        wake = room.clocks.rule.map(|_| Instant::now() + RETRY);
                    } else {
                        wake = room.next_timeout();
                        clocks = Some(room.clocks);
                    }
                }
                Err(failure) => {
                    wake = wake
                        .filter(|_| failure.will_pass() && !failure.is_moving())
                        .map(|_| Instant::now() + RETRY);
                    self.shared.is_loaded.store(false, Ordering::Relaxed);
                    clocks = None;
                    while let Some(job) = first.take().or_else(|| self.mailbox.try_recv().ok()) {
                        job(Err(failure.clone())).await;
                    }
                }
            }
        }
    }

    /// Waits for a job or for the time to wake. None means that the task is no longer needed.
    async fn doze(&mut self, wake: Option<Instant>) -> Option<Option<Job>> {
        while wake.is_some() || !self.site.rooms.retire(&self.id, &self.mailbox) {
            match timeout_at(wake.unwrap_or_else(|| Instant::now() + RETRY), self.mailbox.recv()).await {
                Ok(job) => return job.map(Some),
                Err(_) if wake.is_some() => return Some(None),
                Err(_) => {}
            }
        }
        None
    }

    /// Returns when the room is idle or broken.
    async fn serve(&mut self, room: &mut Room, first: Option<Job>) {
        room.carry_on();
        if let Some(job) = first {
            self.perform(room, job).await;
        }
        let idle = self.site.timing.idle;
        let mut alarm = pin!(sleep_until(room.visited + idle));
        while !room.broken {
            // Most jobs only put things off, and an alarm that rings early does no harm.
            let due = room
                .next_timeout()
                .into_iter()
                .chain(room.next_absence)
                .chain(room.next_toll)
                .chain(room.told.renewal)
                .chain(room.next_beat())
                .min();
            if let Some(due) = due.filter(|due| *due < alarm.deadline()) {
                alarm.as_mut().reset(due);
            }
            tokio::select! {
                biased;
                () = &mut alarm => {
                    if self.is_ousted(room).await {
                        return;
                    }
                    if room.clocks.rule.is_some() {
                        room.enforce_clocks().boxed().await;
                    }
                    if room.next_absence.is_some_and(|due| due <= Instant::now()) {
                        room.note_absences().boxed().await;
                    }
                    if room.next_toll.is_some_and(|due| due <= Instant::now()) {
                        room.tend_money().boxed().await;
                    }
                    if room.told.renewal.is_some_and(|due| due <= Instant::now()) {
                        _ = room.commit(Vec::new()).boxed().await;
                    }
                    self.take_steps(room, true).await;
                    _ = room.beat().boxed().await;
                    if !room.audience.is_empty() {
                        room.visited = Instant::now();
                    } else if room.visited.elapsed() >= idle {
                        _ = room.put_away().boxed().await;
                        return;
                    }
                    alarm.as_mut().reset(room.next_beat().map_or(room.visited + idle, |beat| beat.min(room.visited + idle)));
                }
                Some(thought) = room.bots.next_thought() => room.play_thought(thought).boxed().await,
                Some(job) = self.mailbox.recv() => self.perform(room, job).await,
            }
        }
    }

    async fn perform(&self, room: &mut Room, job: Job) {
        if self.is_ousted(room).await {
            return job(Err(Failure::moving())).await;
        }
        room.visited = Instant::now();
        self.take_steps(room, false).await;
        job(Ok(room)).await;
    }

    /// With no lease, the room may be out of date. What it has yet to write is kept if no other node has claimed the match.
    async fn is_ousted(&self, room: &mut Room) -> bool {
        if self.site.term() != Some(room.term) {
            _ = room.put_away().boxed().await;
            room.broken = true;
        }
        room.broken
    }

    /// The room looks again at its next beat, unless this is one and there were none.
    async fn take_steps(&self, room: &mut Room, is_beat: bool) {
        let steps = {
            let mut waiting = lock(&self.shared.steps);
            waiting.take_if(|steps| is_beat && steps.is_empty());
            waiting.as_mut().map(std::mem::take)
        };
        room.pulse.expects_steps = steps.is_some();
        for (token, input) in steps.into_iter().flatten() {
            room.offer(token, input, None).await;
        }
    }
}
