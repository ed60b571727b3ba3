//! Fuel bounds a script, but not the views of what it has made. So a match's task is timed, and one that holds the
//! network's threads up is polled on its game's own threads until it is quick again.

use std::cell::Cell;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use clix_store::Store;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::runtime::Handle;
use tokio::sync::Notify;

use crate::failure::{Failure, Result};
use crate::workers::Workers;

/// A stretch of work that takes longer is added to a debt.
const SLOW: Duration = Duration::from_millis(4);
/// Past the first a task is moved, and the second is the most that it can owe.
const DEBT: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(5)];
/// Seconds in which a second of debt is forgiven.
const FORGIVING: u32 = 50;

/// About what it takes to show a word of a world's heap, if all of it is in sight.
const SHOWING: Duration = Duration::from_nanos(100);

thread_local! {
    /// What the task that is being polled expects of its next stretch.
    static FORESEEN: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// For a world that has gained so many words. If they would be slow to show, its task is moved before it does that.
pub async fn foresee(words: usize) {
    let expected = SHOWING.saturating_mul(words.try_into().unwrap_or(u32::MAX));
    if expected > SLOW {
        FORESEEN.set(expected);
        tokio::task::yield_now().await;
    }
}

struct Timed {
    task: BoxFuture<'static, ()>,
    debt: Duration,
    polled: Instant,
}

impl Timed {
    /// True once the task has ended.
    fn poll(&mut self, context: &mut Context<'_>) -> bool {
        let began = Instant::now();
        let has_ended = self.task.poll_unpin(context).is_ready();
        self.debt = self.debt.saturating_sub((began - self.polled) / FORGIVING);
        self.debt = DEBT[1].min(self.debt + FORESEEN.take());
        self.polled = Instant::now();
        if self.polled - began > SLOW {
            tracing::debug!(thread = std::thread::current().name(), took = ?(self.polled - began), "A match was slow.");
            self.debt = DEBT[1].min(self.debt + (self.polled - began));
        }
        has_ended
    }
}

#[derive(Default)]
struct Bell(Notify);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.0.notify_one();
    }
}

/// While there are no `threads`, the task stays where it is.
pub async fn run(task: BoxFuture<'static, ()>, threads: impl Fn() -> Option<Workers>) {
    let mut timed = Timed { task, debt: Duration::ZERO, polled: Instant::now() };
    loop {
        let here = poll_fn(|context| match timed.poll(context) {
            false if timed.debt <= DEBT[0] || threads().is_none() => Poll::Pending,
            has_ended => Poll::Ready(has_ended),
        });
        if here.await {
            return;
        }
        let bell = Arc::new(Bell::default());
        while let Some(threads) = threads().filter(|_| !timed.debt.is_zero()) {
            let (runtime, waker) = (Handle::current(), Waker::from(bell.clone()));
            let apart = threads.run(move || {
                let _inside = runtime.enter();
                (!timed.poll(&mut Context::from_waker(&waker))).then_some(timed)
            });
            let Ok(Some(back)) = apart.await else { return };
            timed = back;
            bell.0.notified().await;
        }
    }
}

/// Uses the database in a task of its own, so that a match that waits for a thread holds no connection and no lock.
pub async fn ask<T: Send + 'static, F>(store: &Store, question: impl FnOnce(Store) -> F) -> Result<T>
where
    F: Future<Output = clix_store::Result<T>> + Send + 'static,
{
    Ok(tokio::spawn(question(store.clone())).await.map_err(Failure::unavailable)??)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::thread;

    use super::*;

    #[tokio::test]
    async fn a_task_that_foresees_much_work_moves_away_first() {
        let task = async {
            foresee(10).await;
            assert_ne!(thread::current().name(), Some("apart"));
            foresee(10_000_000).await;
            assert_eq!(thread::current().name(), Some("apart"));
        };
        let (threads, (done, ended)) = (Workers::new("apart", 1, 0), tokio::sync::oneshot::channel());
        run(task.map(|()| _ = done.send(())).boxed(), || Some(threads.clone())).await;
        ended.await.unwrap();
    }

    #[tokio::test]
    async fn a_slow_task_moves_away_comes_back_and_can_be_aborted() {
        let (loaded, (tell, mut places)) =
            (Arc::new(AtomicBool::new(true)), tokio::sync::mpsc::unbounded_channel());
        let own = loaded.clone();
        let task = async move {
            for is_loaded in [true, false, true] {
                own.store(is_loaded, SeqCst);
                thread::sleep(2 * DEBT[0]);
                tokio::time::sleep(Duration::from_millis(300)).await;
                tell.send(thread::current().name() == Some("apart")).unwrap();
            }
            std::future::pending().await
        };
        let threads = Workers::new("apart", 1, 0);
        let running = tokio::spawn(run(task.boxed(), move || loaded.load(SeqCst).then(|| threads.clone())));
        for is_apart in [true, false, true] {
            assert_eq!(places.recv().await, Some(is_apart));
        }
        running.abort();
        assert_eq!(places.recv().await, None);
    }
}
