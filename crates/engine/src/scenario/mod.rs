//! Scripted matches: some moves, and what must follow. `docs/testing.md` describes their lines.

mod answers;
mod lines;

use std::sync::Arc;

use clix_compiler::{Diagnostic, Report, Source, Span};

use crate::{Game, Input, Match, Refusal, SeatId, Setup, limits};
use lines::{Action, Line};

/// How one test went. It stops at its first failure.
#[derive(Debug)]
pub struct Verdict {
    /// Empty for the lines before the first `test:`.
    pub name: String,
    pub failure: Option<Report>,
}

/// Runs the tests of a file, unless it has lines that cannot be read.
pub fn run(game: &Arc<Game>, file: &str, bytes: &[u8]) -> Result<Vec<Verdict>, Report> {
    let source = Source::read(file, bytes)?;
    let lines = lines::read(&source).map_err(|errors| Report::new(source.clone(), errors))?;
    let tests = lines.chunk_by(|_, (_, next)| !matches!(next, Line::Test(_)));
    let verdict = |test: &[(Span, Line<'_>)]| Verdict {
        name: if let Line::Test(name) = test[0].1 { name.to_owned() } else { String::new() },
        failure: play(game, test).err().map(|error| Report::new(source.clone(), vec![*error])),
    };
    Ok(tests.map(verdict).collect())
}

type Checked<T = ()> = Result<T, Box<Diagnostic>>;

/// A match, with what its latest action made known.
struct Run {
    played: Match,
    said: Vec<String>,
    /// Each with the seat that was told it.
    told: Vec<(SeatId, String)>,
    /// By seat, the number of the first line that it has not been sent yet.
    unread: Vec<u32>,
}

fn play(game: &Arc<Game>, test: &[(Span, Line<'_>)]) -> Checked {
    let mut steps = test.chunk_by(|_, (_, next)| !matches!(next, Line::Act(_))).peekable();
    let opening = steps.next_if(|step| !matches!(step[0].1, Line::Act(_))).unwrap_or_default();
    let setup = opening.iter().fold(Setup::default(), |setup, (_, line)| match *line {
        Line::Seed(seed) => Setup { seed, ..setup },
        Line::Players(players) => Setup { players: Some(players), ..setup },
        _ => setup,
    });
    let opened = Match::open(game.clone(), setup, limits::FUEL);
    judge(test[0].0, "the start of the match", opened.as_ref().err(), opening)?;
    let Ok((played, applied)) = opened else {
        let more =
            test.iter().find(|(_, line)| matches!(line, Line::Act(_) | Line::Heard(..) | Line::Check(..)));
        return more
            .map_or(Ok(()), |(span, _)| Err(Diagnostic::error(*span, "the match never began").into()));
    };
    let mut run = Run { unread: vec![0; played.seats().len()], played, said: applied.said, told: Vec::new() };
    run.listen();
    run.check(test[0].0, opening)?;
    for step in steps {
        if let Some((span, _)) =
            step.iter().find(|(_, line)| matches!(line, Line::Seed(_) | Line::Players(_)))
        {
            let error = Diagnostic::error(*span, "the match has begun already");
            return Err(error
                .hint("put this before the first move, or begin another match with `test: NAME`")
                .into());
        }
        if let (span, Line::Act(action)) = &step[0] {
            run.act(*span, action, step)?;
            run.check(*span, step)?;
        }
    }
    Ok(())
}

/// Checks that something was refused if the lines after it say so, and not otherwise.
fn judge(span: Span, what: &str, refusal: Option<&Refusal>, after: &[(Span, Line<'_>)]) -> Checked {
    let expected = after
        .iter()
        .filter_map(|(span, line)| if let Line::Refused(part) = line { Some((*span, *part)) } else { None });
    let error = match (refusal, expected.clone().next()) {
        (None, None) => return Ok(()),
        (None, Some((span, _))) => Diagnostic::error(span, format!("{what} was not refused")),
        (Some(refusal), None) => Diagnostic::error(span, format!("{what} was refused")).hint(&refusal.reason),
        (Some(refusal), _) => match expected.into_iter().find(|(_, part)| !refusal.reason.contains(part)) {
            Some((span, _)) => Diagnostic::error(span, format!("{what} was refused for another reason"))
                .hint(&refusal.reason),
            None => return Ok(()),
        },
    };
    Err(error.into())
}

impl Run {
    fn act(&mut self, span: Span, action: &Action<'_>, after: &[(Span, Line<'_>)]) -> Checked {
        (self.said, self.told) = (Vec::new(), Vec::new());
        match action {
            Action::Input(input) => judge(span, "this", self.apply(input).err().as_ref(), after),
            Action::Moves(moves) => moves.iter().enumerate().try_for_each(|(index, &text)| {
                let waiting = self.played.waiting().first().map_or(0, |seat| seat.index());
                let seat = self.played.seats().get(waiting).cloned().unwrap_or_default();
                let refusal = self.apply(&Input::Move { seat, text: text.to_owned() }).err();
                let after = if index + 1 == moves.len() { after } else { &[] };
                judge(span, &format!("move {}, `{text}`,", index + 1), refusal.as_ref(), after)
            }),
        }
    }

    fn apply(&mut self, input: &Input) -> Result<(), Refusal> {
        self.said.extend(self.played.apply(input)?.said);
        self.listen();
        Ok(())
    }

    /// Takes told lines from the seats' views, so a test sees only what a player would.
    fn listen(&mut self) {
        for (seat, unread) in (0..).map(SeatId).zip(&mut self.unread) {
            let log = self.played.table.transcript.audience(Some(seat)).log();
            let fresh = log.iter().filter(|line| line.private && line.number >= *unread);
            self.told.extend(fresh.map(|line| (seat, line.text.clone())));
            *unread = log.last().map_or(0, |line| line.number + 1);
        }
    }

    fn check(&self, action: Span, lines: &[(Span, Line<'_>)]) -> Checked {
        if let Some(fault) = self.played.look_fault() {
            return Err(Diagnostic::error(action, "a line of `look` has a fault after this")
                .hint(fault.reason)
                .into());
        }
        let mut listeners = Vec::new();
        for (span, line) in lines {
            let error = |message: String| Diagnostic::error(*span, message);
            match *line {
                Line::Heard(listener, _) if !listeners.contains(&listener) => {
                    listeners.push(listener);
                    let seat =
                        listener.map(|name| answers::seat(&self.played, name)).transpose().map_err(error)?;
                    let expected = lines.iter().filter_map(|(span, line)| match *line {
                        Line::Heard(other, text) if other == listener && !text.is_empty() => {
                            Some((*span, text))
                        }
                        _ => None,
                    });
                    self.compare_heard(seat, *span, expected)?;
                }
                Line::Check(question, expected) => {
                    if let Some(found) = answers::differs(&self.played, question, expected).map_err(error)? {
                        let found =
                            if found.is_empty() { "nothing".to_owned() } else { format!("`{found}`") };
                        return Err(error(format!("the match has {found} here")).into());
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn compare_heard<'a>(
        &self,
        seat: Option<SeatId>,
        mut last: Span,
        expected: impl Iterator<Item = (Span, &'a str)>,
    ) -> Checked {
        let told = self.told.iter().filter(|(to, _)| Some(*to) == seat).map(|(_, text)| text);
        let (verb, texts): (_, Vec<_>) =
            if seat.is_some() { ("told", told.collect()) } else { ("printed", self.said.iter().collect()) };
        let mut heard =
            texts.into_iter().flat_map(|text| text.lines()).map(str::trim).filter(|line| !line.is_empty());
        for (span, text) in expected {
            last = span;
            let message = match heard.next() {
                Some(line) if line == text => continue,
                Some(line) => format!("the game {verb} `{line}` here"),
                None => format!("the game never {verb} this"),
            };
            return Err(Diagnostic::error(span, message).into());
        }
        heard.next().map_or(Ok(()), |line| {
            let error = Diagnostic::error(last, format!("the game also {verb} `{line}`"));
            Err(error.hint(format!("list every line that was {verb}, or none")).into())
        })
    }
}
