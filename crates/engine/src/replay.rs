//! A match as one JSON file that holds its game too, so that it plays again anywhere.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::view::Outcome;
use crate::{Game, Input, Match, Package, Refusal, Setup, limits::FUEL};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    format: u32,
    game: Files,
    setup: Start,
    /// In base 64: the save that a world's inputs follow, unless that is its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    saved: Option<String>,
    inputs: Vec<Input>,
    /// Null for a match that did not finish.
    result: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Files {
    name: String,
    main: String,
    files: BTreeMap<String, Content>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Text(String),
    Base64(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Start {
    /// In decimal, since many readers of JSON would round a number this large.
    seed: String,
    players: Option<u32>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    options: BTreeMap<String, String>,
}

impl Replay {
    pub fn of(game: &Match) -> Self {
        Self {
            saved: if let Match::World(world) = game {
                world.saved().map(|saved| BASE64_STANDARD.encode(saved))
            } else {
                None
            },
            inputs: Input::packed(game.inputs()),
            result: game.result(),
            ..Self::unplayed(&game.game(), game.setup())
        }
    }

    /// A match before its first input, even one that would not start.
    pub fn unplayed(game: &Game, setup: &Setup) -> Self {
        let Package { name, main, files } = game.package().clone();
        let files = files.into_iter().map(|(path, bytes)| match String::from_utf8(bytes) {
            Ok(text) => (path, Content::Text(text)),
            Err(other) => (path, Content::Base64(BASE64_STANDARD.encode(other.as_bytes()))),
        });
        Self {
            format: FORMAT,
            game: Files { name, main, files: files.collect() },
            setup: Start {
                seed: setup.seed.to_string(),
                players: setup.players,
                options: setup.options.clone(),
            },
            saved: None,
            inputs: Vec::new(),
            result: None,
        }
    }

    /// Adds an input that the match refused, so that playing the file meets the same fault.
    pub fn followed_by(mut self, input: Input) -> Self {
        self.inputs.push(input);
        self
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a replay is plain data with text for keys") + "\n"
    }

    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }

        let unreadable = |error| format!("This is not a replay file: {error}.");
        match serde_json::from_slice(json).map_err(unreadable)? {
            Head { format: FORMAT } => serde_json::from_slice(json).map_err(unreadable),
            Head { format } => {
                Err(format!("This replay has format {format}, and this release reads format {FORMAT}."))
            }
        }
    }

    /// With only the files that `is_wanted`. The others keep their names, which is all that the rules need of pictures and sounds.
    pub fn with_only(mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        let others = self.game.files.iter_mut().filter(|(path, _)| !is_wanted(path));
        others.for_each(|(_, content)| *content = Content::Text(String::new()));
        self
    }

    pub fn game(&self) -> Result<Game, String> {
        let files = self.game.files.iter().map(|(path, content)| match content {
            Content::Text(text) => Ok((path.clone(), text.clone().into_bytes())),
            Content::Base64(text) => match BASE64_STANDARD.decode(text) {
                Ok(bytes) => Ok((path.clone(), bytes)),
                Err(error) => Err(format!("The replay's file {path:?} is damaged: {error}")),
            },
        });
        let (name, main) = (self.game.name.clone(), self.game.main.clone());
        let package = Package { name, main, files: files.collect::<Result<_, _>>()? };
        Game::compile(package)
            .map_err(|report| format!("The replay's game does not compile.\n{}", report.render(false)))
    }

    fn start(&self) -> Result<(Setup, Option<Vec<u8>>), String> {
        let seed = self.setup.seed.parse().map_err(|_| "The replay's seed is not a whole number.")?;
        let saved = self.saved.as_ref().map(|text| BASE64_STANDARD.decode(text)).transpose();
        let saved = saved.map_err(|error| format!("The replay's save is damaged: {error}"))?;
        Ok((Setup { seed, players: self.setup.players, options: self.setup.options.clone() }, saved))
    }

    /// The match as it stands after the inputs, which are taken on trust.
    pub fn resume(&self, game: Game) -> Result<Match, String> {
        let (setup, saved) = self.start()?;
        Match::replay(game, setup, saved.as_deref(), &self.inputs).map_err(|refusal| refusal.reason)
    }

    /// Plays every input under the rules, and checks that the match ends as the file says. Also gives the
    /// faults of a world's handlers.
    pub fn play(&self) -> Result<(Match, Vec<Refusal>), String> {
        let (game, (setup, saved)) = (self.game()?, self.start()?);
        let why = |refusal: Refusal| refusal.report.unwrap_or(refusal.reason);
        let started = match saved {
            Some(saved) => Match::replay(game, setup, Some(&saved), &[]).map(|game| (game, Vec::new())),
            None => Match::open(game, setup, FUEL).map(|(game, opening)| (game, opening.faults)),
        };
        let (mut game, mut faults) =
            started.map_err(|refusal| format!("The replay's match does not start: {}", why(refusal)))?;
        for (number, input) in (1..)
            .zip(&self.inputs)
            .filter(|(_, input)| !matches!(input, Input::Exhausted { start: true, .. }))
        {
            let by = input.seat().map(|seat| format!(", by {seat:?},")).unwrap_or_default();
            let applied = game.apply(input).map_err(|refusal| {
                format!("Input {number} of the replay{by} is refused: {}", why(refusal))
            })?;
            faults.extend(applied.faults);
            faults.dedup();
        }
        // The engine's own wording of a result may change between releases. Who won may not.
        let winners = |result: Option<Outcome>| result.map(|result| result.winners);
        if winners(game.result()) != winners(self.result.clone()) {
            return Err("The replay's moves do not lead to the result that it records.".into());
        }
        Ok((game, faults))
    }
}
