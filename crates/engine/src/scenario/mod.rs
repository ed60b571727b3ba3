//! Scripted matches: some moves, and what must follow. `docs/testing.md` describes their lines.

mod answers;
mod lines;
mod scenes;
mod writing;

use clix_compiler::{Diagnostic, Report, Source, Span};

use crate::{Applied, Game, Input, Match, Refusal, SeatId, Setup, limits};
use lines::{Action, Line};
pub use writing::write;

/// How one test went. It stops at its first failure.
#[derive(Debug)]
pub struct Verdict {
    /// Empty for the lines before the first `test:`.
    pub name: String,
    pub failure: Option<Report>,
}

/// Runs the tests of a file, unless it has lines that cannot be read.
pub fn run(game: &Game, file: &str, bytes: &[u8]) -> Result<Vec<Verdict>, Report> {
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
    /// Of a world's handlers.
    faults: Vec<Refusal>,
    /// The ticks that pass after each move.
    pace: u32,
}

fn play(game: &Game, test: &[(Span, Line<'_>)]) -> Checked {
    let mut steps = test.chunk_by(|_, (_, next)| !matches!(next, Line::Act(_))).peekable();
    let opening = steps.next_if(|step| !matches!(step[0].1, Line::Act(_))).unwrap_or_default();
    let mut setup = Setup::default();
    for (_, line) in opening {
        match *line {
            Line::Seed(seed) => setup.seed = seed,
            Line::Players(players) => setup.players = Some(players),
            Line::Option(name, value) => _ = setup.options.insert(name.to_owned(), value.to_owned()),
            _ => {}
        }
    }
    let opened = Match::open_with_players(game.clone(), setup);
    judge(test[0].0, "the start of the match", opened.as_ref().err(), opening)?;
    let Ok((played, Applied { said, faults, .. })) = opened else {
        let more =
            test.iter().find(|(_, line)| matches!(line, Line::Act(_) | Line::Heard(..) | Line::Check(..)));
        return more
            .map_or(Ok(()), |(span, _)| Err(Diagnostic::error(*span, "the match never began").into()));
    };
    let mut run =
        Run { unread: vec![0; played.seats().len()], played, said, told: Vec::new(), faults, pace: 0 };
    run.listen();
    run.check(test[0].0, opening)?;
    for step in steps {
        if let Some((span, _)) =
            step.iter().find(|(_, line)| matches!(line, Line::Seed(_) | Line::Players(_) | Line::Option(..)))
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
            Action::Walk(seat, goal) => judge(span, "this walk", self.walk(seat, goal).err().as_ref(), after),
            Action::Moves(seat, moves) => moves.iter().enumerate().try_for_each(|(index, &text)| {
                let waiting = self.played.waiting().first().map_or(0, |seat| seat.index());
                let seat =
                    seat.map(str::to_owned).or(self.played.seats().get(waiting).cloned()).unwrap_or_default();
                let refusal = self.apply(&Input::Move { seat, text: text.to_owned() }).err();
                let after = if index + 1 == moves.len() { after } else { &[] };
                judge(span, &format!("move {}, `{text}`,", index + 1), refusal.as_ref(), after)
            }),
        }
    }

    fn apply(&mut self, input: &Input) -> Result<(), Refusal> {
        let Applied { said, faults, .. } = self.played.apply(input)?;
        self.said.extend(said);
        self.faults.extend(faults);
        self.listen();
        match input {
            Input::Move { .. } if self.pace > 0 && self.played.result().is_none() => {
                self.apply(&Input::Tick { count: self.pace })
            }
            _ => Ok(()),
        }
    }

    /// By a shortest way, until the seat is there or the game is over.
    fn walk(&mut self, name: &str, goal: &str) -> Result<(), Refusal> {
        let seat = self.played.required_seat(name)?;
        for _ in 0..limits::WALK {
            let way = self.played.world().and_then(|world| world.way(seat, goal));
            let (step, is_last) =
                way.ok_or_else(|| Refusal::illegal(format!("No way leads {name} to {goal}.")))?;
            if !step.is_empty() {
                self.apply(&Input::Move { seat: name.to_owned(), text: step.to_owned() })?;
            }
            if is_last || self.played.result().is_some() {
                return Ok(());
            }
        }
        Err(Refusal::illegal(format!("{name} has not arrived after {} steps.", limits::WALK)))
    }

    /// Takes told lines from the seats' views, so a test sees only what a player would.
    fn listen(&mut self) {
        for (seat, unread) in (0..).map(SeatId).zip(&mut self.unread) {
            let log = match &mut self.played {
                Match::Board(played) => played.table.transcript.audience(Some(seat)).log(),
                Match::World(played) if played.present().contains(&seat) => played.log(seat),
                Match::World(_) => continue,
            };
            let fresh =
                log.iter().filter(|line| (line.private || line.speaker.is_some()) && line.number >= *unread);
            self.told.extend(fresh.map(|line| match &line.speaker {
                Some(speaker) => (seat, format!("{speaker}: {}", line.text)),
                None => (seat, line.text.clone()),
            }));
            *unread = log.last().map_or(0, |line| line.number + 1);
        }
    }

    fn check(&mut self, action: Span, lines: &[(Span, Line<'_>)]) -> Checked {
        if let Some(fault) = self.played.board().and_then(|played| played.look_fault()) {
            return Err(Diagnostic::error(action, "a line of `look` has a fault after this")
                .hint(fault.reason)
                .into());
        }
        if let Some(fault) = self.faults.first() {
            return Err(Diagnostic::error(action, "a handler has a fault here").hint(&fault.reason).into());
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
                Line::Pace(ticks) => self.pace = ticks,
                Line::Check(question, expected) => {
                    if let Some(found) =
                        answers::differs(&mut self.played, question, expected).map_err(error)?
                    {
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
