//! Reads a player's move: a direction, or a verb with the names of what it is about.

use clix_vm::Result;
use clix_world::live::{Character, Npc, Player, Side, Spot, Thing, Widget};

use super::deeds::{Deed, Kind, Stop, Tried, refused, require};
use super::host::Stage;
use super::walking::BACKPACK;
use crate::{limits, words};

/// Makes a carried thing the primary object. It raises no event.
const SELECT: &str = "select";

/// "coin#2" as "coin" and 1.
fn numbered(text: &str) -> (&str, usize) {
    let parts = text
        .rsplit_once('#')
        .and_then(|(name, count)| Some((name, count.parse::<usize>().ok()?.checked_sub(1)?)));
    parts.unwrap_or((text, 0))
}

impl Stage<'_, '_> {
    /// The things that a kind of move may name, in the order in which those of one name are numbered.
    pub(super) fn pool(&mut self, kind: Kind, player: Character) -> Result<Vec<Thing>> {
        Ok(match kind {
            Kind::Acquire | Kind::Kill | Kind::Talk => self.within_reach(player)?,
            Kind::Discard | Kind::Give | Kind::Throw | Kind::Fire => self.carried(*player),
            Kind::Catch => self.catchable(player),
            Kind::Receive => self.offers(player)?,
            Kind::Move => self.in_sight(player)?,
            Kind::Drag => [self.in_sight(player)?, self.carried(*player)].concat(),
            Kind::Click | Kind::DoubleClick | Kind::Change => {
                let seen = self.in_sight(player)?;
                let missiles = (!self.game.handlers(kind).is_empty()).then(|| self.missiles_in_sight(player));
                self.with_parts(seen)
                    .into_iter()
                    .chain(missiles.into_iter().flatten().map(|missile| *missile))
                    .collect()
            }
            Kind::Whisper => {
                let npcs = self.in_sight(player)?.into_iter().filter(|&thing| self.world.is::<Npc>(thing));
                self.present().into_iter().map(|other| **other).chain(npcs).collect()
            }
            Kind::Keystroke
            | Kind::KeyDown
            | Kind::KeyUp
            | Kind::MouseDown
            | Kind::MouseUp
            | Kind::MouseMove => Vec::new(),
            _ => [self.carried(*player), self.within_reach(player)?].concat(),
        })
    }

    /// A widget with no name of its own goes by its caption.
    pub(super) fn called(&self, thing: Thing) -> String {
        let widget = self.world.cast::<Widget>(thing).filter(|_| self.world.text(thing.name()).is_empty());
        let has_caption =
            |widget: &Widget| matches!(self.world.text(widget.kind()), "button" | "checkbox" | "radioButton");
        let caption = widget.filter(has_caption).map(|widget| words::caption(self.world.text(widget.text())));
        caption.filter(|caption| !caption.is_empty()).unwrap_or_else(|| self.world.name(thing))
    }

    /// By `@id`, by a player's seat, or by name, with `#2` and so on for the later ones of that name.
    fn find(&self, pool: &[Thing], text: &str) -> Option<Thing> {
        let (text, mut things) = (text.trim(), pool.iter().copied());
        let id = text.strip_prefix('@').and_then(|id| id.parse::<i32>().ok());
        let is_exactly = |thing: &Thing| {
            Some(self.world.get(thing.id())) == id
                || self
                    .world
                    .cast::<Player>(*thing)
                    .is_some_and(|player| self.world.text(player.seat()) == text)
        };
        let named = |(name, count): (&str, usize)| {
            let name = name.to_lowercase();
            pool.iter().copied().filter(|&thing| self.called(thing).to_lowercase() == name).nth(count)
        };
        things.find(is_exactly).or_else(|| named(numbered(text))).or_else(|| named((text, 0)))
    }

    /// The thing that the longest start of a text names, and what follows one of these separators.
    fn leading<'t>(&self, pool: &[Thing], text: &'t str, separators: &[&str]) -> Option<(Thing, &'t str)> {
        let head = &text[..text.floor_char_boundary(4 * limits::world::NAME)];
        let cuts = separators.iter().flat_map(|&separator| head.rmatch_indices(separator));
        let parts = cuts.map(|(at, separator)| (&text[..at], &text[at + separator.len()..]));
        [(text, "")].into_iter().chain(parts).find_map(|(name, rest)| Some((self.find(pool, name)?, rest)))
    }

    fn required<'t>(&self, pool: &[Thing], text: &'t str, separators: &[&str]) -> Tried<(Thing, &'t str)> {
        let missing = || Stop::Refused(format!("There is no {} here for that.", words::caption(text)));
        self.leading(pool, text, separators).ok_or_else(missing)
    }

    /// `x,y` in the player's own grid, `name:x,y` or `@id:x,y` in another, and `#2` and so on for a cell's parts.
    pub(super) fn tile(&self, player: Character, text: &str) -> Option<Spot> {
        let (world, from, (text, part)) = (&self.world, self.viewpoint(Some(player))?, numbered(text.trim()));
        let (name, place) = text.rsplit_once(':').unwrap_or(("", text));
        let mut grids =
            from.spot.map(|spot| spot.grid).into_iter().chain(world.grids_in(from.level, from.window));
        let grid = grids.find(|grid| {
            name.is_empty() || world.text(grid.name()) == name || format!("@{}", world.get(grid.id())) == name
        })?;
        let (x, y) = place.split_once(',')?;
        world.part(world.spot(grid, [x.parse().ok()?, y.parse().ok()?])?, part)
    }

    fn seen_tile(&self, player: Character, text: &str) -> Option<Spot> {
        self.tile(player, text).filter(|&spot| {
            self.sees(player, spot)
                && spot.cell.is_none_or(|cell| !self.world.is::<clix_world::live::CardStack>(cell))
        })
    }

    /// `None` for a move that is done already, and raises no event.
    pub(super) fn understand(&mut self, player: Character, text: &str) -> Tried<Option<Deed>> {
        require(text.len() <= limits::LINE, || format!("A move may have {} bytes at most.", limits::LINE))?;
        if let Some(deed) = self.understand_cards(player, text)? {
            return Ok(Some(deed));
        }
        let (word, rest) = text.trim_start().split_once(' ').unwrap_or((text.trim(), ""));
        if let Some(side) = Side::ALL.into_iter().find(|side| side.name() == text.trim()) {
            return Ok(Some(self.step_deed(*player, None, side)));
        }
        let is_for_players = |kind: &Kind| {
            matches!(kind, Kind::Click | Kind::Change | Kind::Drag | Kind::Move | Kind::Keystroke)
                || super::pointing::HEARD.contains(kind)
                || self.game.verbs().any(|verb| verb == *kind)
        };
        let Some(kind) = self.game.kind(word).filter(is_for_players) else {
            require(word == SELECT, || {
                format!(
                    "`{}` is not a move. Try up, down, left, right, or a verb and a name.",
                    words::caption(word)
                )
            })?;
            let (thing, _) = self.required(&self.carried(*player), rest, &[])?;
            return Ok(self.world.hand(thing, *player).map(|()| None)?);
        };
        let pool = self.pool(kind, player)?;
        self.deed(kind, player, &pool, rest).map(Some)
    }

    fn deed(&mut self, kind: Kind, player: Character, pool: &[Thing], rest: &str) -> Tried<Deed> {
        let plain = |stage: &Self, object| stage.located(Deed::new(kind, object, Some(player)));
        Ok(match kind {
            Kind::MouseDown | Kind::MouseUp | Kind::MouseMove => self.pointer_deed(kind, player, rest)?,
            Kind::Keystroke | Kind::KeyDown | Kind::KeyUp => {
                Deed { key: words::caption(rest), ..plain(self, Some(*player)) }
            }
            Kind::Click if let Some(spot) = self.seen_tile(player, rest) => {
                self.located_at(plain(self, None), spot)?
            }
            Kind::Click | Kind::DoubleClick => plain(self, Some(self.required(pool, rest, &[])?.0)),
            Kind::Change => {
                let (widget, value) = self.required(pool, rest, &[": ", ":"])?;
                Deed { text: value.to_owned(), ..plain(self, Some(widget)) }
            }
            Kind::Move => {
                let (thing, direction) = self.required(pool, rest, &[" "])?;
                let Some(side) = Side::named(direction) else {
                    return refused("Say which way: up, down, left or right.");
                };
                self.may_move(player, thing)?;
                self.step_deed(thing, Some(player), side)
            }
            Kind::Drag => {
                let (thing, target) = self.required(pool, rest, &[" to "])?;
                let dest = self.find(pool, target).and_then(|thing| self.world.cast(thing));
                let goal = self.cell_or_null(self.seen_tile(player, target))?;
                let is_somewhere = dest.is_some() || goal.is_some() || target == BACKPACK;
                require(is_somewhere, || "Drag it to a cell, to a character or to the backpack.".into())?;
                Deed {
                    dest,
                    goal,
                    key: if target == BACKPACK { target.into() } else { String::new() },
                    ..plain(self, Some(thing))
                }
            }
            Kind::Talk | Kind::Whisper => self.speech(kind, player, pool, rest)?,
            Kind::Throw | Kind::Fire => {
                let (name, aim) = rest
                    .strip_prefix("at ")
                    .map(|aim| ("", aim))
                    .or(rest.rsplit_once(" at "))
                    .unwrap_or((rest, ""));
                let fit =
                    || pool.iter().copied().find(|&thing| self.is_fit(kind, thing)).or(pool.first().copied());
                let object = if name.is_empty() { fit() } else { Some(self.required(pool, name, &[])?.0) };
                let normal = if aim.is_empty() { [0.0; 2] } else { super::shooting::aim(aim.trim())? };
                Deed { normal, ..plain(self, object) }
            }
            Kind::Own(_) if rest.is_empty() => self.verb(kind, player, None, None)?,
            _ if rest.is_empty() => {
                let fits = |thing: &Thing| kind != Kind::Acquire || self.is_loose(*thing);
                self.verb(kind, player, pool.iter().copied().find(fits), None)?
            }
            _ => {
                let (object, other) = self.required(pool, rest, &[" to ", " on "])?;
                let near = if other.is_empty() { None } else { Some(self.within_reach(player)?) };
                let dest = near.map(|near| self.required(&near, other, &[])).transpose()?;
                self.verb(kind, player, Some(object), dest.and_then(|(dest, _)| self.world.cast(dest)))?
            }
        })
    }

    /// `talk TEXT`, `talk NAME`, `talk NAME: TEXT`, or `talk : TEXT` for words that must not be taken for a name.
    fn speech(&mut self, kind: Kind, player: Character, pool: &[Thing], rest: &str) -> Tried<Deed> {
        let characters =
            Vec::from_iter(pool.iter().copied().filter(|&thing| self.world.is::<Character>(thing)));
        let addressed =
            self.leading(&characters, rest, if kind == Kind::Whisper { &[":", " "] } else { &[":"] });
        let addressed = addressed.filter(|&(thing, text)| {
            kind == Kind::Whisper || !text.is_empty() || self.world.is::<Npc>(thing)
        });
        let (object, text) = addressed
            .map_or((None, rest.strip_prefix(':').unwrap_or(rest)), |(thing, text)| (Some(thing), text));
        require(text.chars().count() <= limits::TYPED, || {
            format!("A line may have {} characters at most.", limits::TYPED)
        })?;
        Ok(Deed { text: text.trim().to_owned(), ..self.verb(kind, player, object, None)? })
    }
}
