//! A WebSocket with the frames that wait for it, shared by its session and its match.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};

use axum::extract::ws::{Message, WebSocket};
use futures_util::{SinkExt, StreamExt};

use crate::limits;
use crate::site::lock;

struct State {
    socket: WebSocket,
    queue: VecDeque<Message>,
    /// The session is writing, or has been woken to.
    is_writing: bool,
    /// Counts the outboxes. Only the last is heeded.
    outboxes: u32,
    /// That one has been dropped, so the client must start again from a full view.
    is_cut_off: bool,
    session: Waker,
}

impl State {
    fn poll_write(&mut self, context: &mut Context<'_>) -> Poll<Result<(), axum::Error>> {
        while !self.queue.is_empty() {
            ready!(self.socket.poll_ready_unpin(context))?;
            self.queue.pop_front().map_or(Ok(()), |frame| self.socket.start_send_unpin(frame))?;
        }
        self.socket.poll_flush_unpin(context)
    }
}

pub enum Happening {
    Frame(Option<Result<Message, axum::Error>>),
    /// Frames wait to be written, or the outlet is cut off.
    News,
}

/// The session's end.
pub struct Outlet(Arc<Mutex<State>>);

impl Outlet {
    pub fn new(socket: WebSocket) -> Self {
        let (queue, is_writing, outboxes, is_cut_off) = Default::default();
        let session = Waker::noop().clone();
        Self(Arc::new(Mutex::new(State { socket, queue, is_writing, outboxes, is_cut_off, session })))
    }

    /// What waits from the one before is dropped.
    pub fn outbox(&self) -> Outbox {
        let mut state = lock(&self.0);
        state.queue.clear();
        (state.outboxes, state.is_cut_off) = (state.outboxes + 1, false);
        Outbox { state: self.0.clone(), number: state.outboxes }
    }

    pub fn is_greeted(&self) -> bool {
        lock(&self.0).outboxes > 0
    }

    pub fn is_cut_off(&self) -> bool {
        lock(&self.0).is_cut_off
    }

    pub fn poll_next(&self, context: &mut Context<'_>) -> Poll<Happening> {
        let mut state = lock(&self.0);
        state.session.clone_from(context.waker());
        let has_news = state.is_writing || state.is_cut_off;
        match state.socket.poll_next_unpin(context) {
            Poll::Pending if has_news => Poll::Ready(Happening::News),
            frame => frame.map(Happening::Frame),
        }
    }

    pub fn has_news(&self) -> bool {
        let state = lock(&self.0);
        state.is_writing || state.is_cut_off
    }

    /// Writes all that waits, and then `last`.
    pub async fn write(&self, mut last: Option<Message>) -> Result<(), axum::Error> {
        poll_fn(|context| {
            let mut state = lock(&self.0);
            state.queue.extend(last.take());
            let written = state.poll_write(context);
            state.is_writing = written.is_pending();
            written
        })
        .await
    }

    pub async fn close(&self) {
        _ = poll_fn(|context| lock(&self.0).socket.poll_close_unpin(context)).await;
    }
}

/// The match's end.
pub struct Outbox {
    state: Arc<Mutex<State>>,
    number: u32,
}

impl Outbox {
    /// False if too much waits already. A frame that is sent `alone` is written here and now if it can be, which
    /// saves waking the session. Others are written together.
    pub fn send(&self, frame: Message, alone: bool) -> bool {
        let mut state = lock(&self.state);
        if state.outboxes != self.number {
            return true;
        }
        if state.queue.len() >= limits::OUTBOX {
            state.queue.clear();
            return false;
        }
        state.queue.push_back(frame);
        let write = |state: &mut State| state.poll_write(&mut Context::from_waker(Waker::noop()));
        if !(state.is_writing || alone && matches!(write(&mut state), Poll::Ready(Ok(())))) {
            state.is_writing = true;
            state.session.wake_by_ref();
        }
        true
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        let mut state = lock(&self.state);
        if state.outboxes == self.number {
            state.is_cut_off = true;
            state.session.wake_by_ref();
        }
    }
}
