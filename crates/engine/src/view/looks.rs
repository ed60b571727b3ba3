//! How things look: what the lines of `look` have said, and what a game gets without them.

use clix_compiler::ir::{Const, Ty};
use clix_compiler::tiler::{Attribute, Script};
use clix_vm::Heap;
pub(crate) use clix_world::color::css as color;
use clix_world::{Cell, Ground, Object};

use super::Look;
use crate::host::Host;
use crate::{BoardGame, words};

/// For what nobody owns.
pub(crate) const NEUTRAL: &str = "#8a8f9c";

/// Seats take these in order, unless their names are colours. Neighbours differ in lightness too.
const PALETTE: [(&str, &str); 8] = [
    ("red", "#d9453a"),
    ("blue", "#2f7fd0"),
    ("yellow", "#f2b632"),
    ("green", "#1f9273"),
    ("purple", "#8e5bc8"),
    ("orange", "#ec7f2b"),
    ("pink", "#e46fa8"),
    ("brown", "#8d6242"),
];
const MONOCHROME: [(&str, &str); 4] =
    [("white", "#f8f5ec"), ("black", "#33363d"), ("light", "#f0e2c4"), ("dark", "#5a3a2e")];
const SHAPES: [&str; 6] = ["circle", "square", "diamond", "triangle", "hexagon", "star"];

/// What the lines of `look` have said of one piece, tile or board.
#[derive(Debug, Default)]
pub(crate) struct Painted {
    pub sprite: Option<String>,
    /// Of the sprite.
    pub color: Option<String>,
    /// From `color` or `checkered`.
    pub fill: Vec<String>,
    pub image: Option<String>,
    pub text: Option<String>,
    pub label: Option<String>,
    pub link: Option<Cell>,
}

impl Painted {
    pub fn of<'a>(host: &'a mut Host<'_, '_>) -> &'a mut Self {
        host.painted.get_or_insert_default()
    }

    pub fn sprite(&mut self, name: &str, paint: Option<&str>) {
        (self.sprite, self.image, self.link) = (Some(words::caption(name)), None, None);
        if let Some(paint) = paint.and_then(color) {
            self.color = Some(paint);
        }
    }

    pub fn image(&mut self, file: &str) {
        (self.sprite, self.image, self.link) = (None, Some(file.chars().take(1000).collect()), None);
    }

    pub fn fill(&mut self, paints: &[&str]) {
        self.fill = paints.iter().filter_map(|paint| color(paint)).collect();
    }

    pub fn link(&mut self, sprite: &str, to: Cell) {
        if to.exists() {
            self.sprite(sprite, None);
            self.link = Some(to);
        }
    }
}

/// The looks of a game's things where it says nothing.
#[derive(Debug)]
pub(crate) struct Defaults {
    sprites: Vec<String>,
    /// The seats, and then the other states of `player`.
    owners: Vec<(String, Look)>,
}

fn plain(color: &str, sprite: &str) -> Look {
    Look { color: color.to_owned(), sprite: Some(sprite.to_owned()), ..Look::default() }
}

/// The look that a name asks for by itself.
fn by_name(name: &str, shape: &str) -> Option<Look> {
    let name = name.to_lowercase();
    let among = |table: &[(&str, &'static str)]| {
        table.iter().find(|(known, _)| *known == name).map(|(_, color)| *color)
    };
    match name.as_str() {
        "x" => Some(plain(PALETTE[0].1, "cross")),
        "o" => Some(plain(PALETTE[1].1, "ring")),
        _ => (among(&MONOCHROME).map(|color| plain(color, "circle")))
            .or_else(|| among(&PALETTE).map(|color| plain(color, shape)))
            // The parser also reads "ace" and "bad" as hexadecimal.
            .or_else(|| {
                color(&name)
                    .filter(|_| !name.chars().all(|char| char.is_ascii_hexdigit()))
                    .map(|color| plain(&color, shape))
            }),
    }
}

fn state_names<'a>(script: &'a Script, attribute: &'a Attribute) -> impl Iterator<Item = &'a str> {
    attribute.states.iter().filter_map(|state| {
        if let Const::Text(id) = state { Some(script.texts[id.0].as_str()) } else { None }
    })
}

impl Defaults {
    pub fn of(script: &Script, sprites: Vec<String>) -> Self {
        let seats: Vec<&str> = script.game.seats.iter().map(|id| script.texts[id.0].as_str()).collect();
        let mut others: Vec<&str> = Vec::new();
        let attributes =
            script.game.classes.iter().filter_map(|class| Some(&class.attributes[class.player?]));
        let states: Vec<&str> =
            attributes.flat_map(|attribute| state_names(script, attribute)).take(1000).collect();
        for &state in &states {
            if !seats.contains(&state) && !others.contains(&state) {
                others.push(state);
            }
        }
        // Seats `player1` and `player2` whose pieces are `x` and `o` look as those do.
        let by_proxy = others.len() == seats.len() && !states.iter().any(|state| seats.contains(state));
        let names = if by_proxy { others.clone() } else { [&seats[..], &others[..]].concat() };
        let named: Vec<Option<Look>> =
            (names.iter().zip(SHAPES.iter().cycle())).map(|(name, shape)| by_name(name, shape)).collect();
        let free = PALETTE
            .iter()
            .map(|(_, color)| *color)
            .filter(|color| named.iter().flatten().all(|look| look.color != *color));
        let mut spare = free.cycle();
        let mut owners = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let mut look = named[index]
                .clone()
                .unwrap_or_else(|| plain(spare.next().unwrap_or(NEUTRAL), SHAPES[index % SHAPES.len()]));
            if let Some(given) = script.game.looks.owners.iter().rfind(|owner| owner.player == *name) {
                look.color = color(&given.color).unwrap_or(look.color);
                look.sprite = given.sprite.clone().filter(|sprite| sprites.contains(sprite)).or(look.sprite);
            }
            owners.extend(by_proxy.then(|| (seats[index].to_owned(), look.clone())));
            owners.push(((*name).to_owned(), look));
        }
        Self { sprites, owners }
    }

    pub fn has_sprite(&self, name: &str) -> bool {
        self.sprites.binary_search_by(|own| own.as_str().cmp(name)).is_ok()
    }

    pub fn of_owner(&self, name: &str) -> Look {
        let known = self.owners.iter().find(|(owner, _)| owner == name).map(|(_, look)| look.clone());
        known.or_else(|| by_name(name, "circle")).unwrap_or_else(|| {
            let spread = name.bytes().map(usize::from).sum::<usize>() + self.owners.len();
            plain(PALETTE[spread % PALETTE.len()].1, SHAPES[spread % SHAPES.len()])
        })
    }

    /// The sprite for a word, from the group that has most of its fellows: `checkers/king` beside a man.
    fn sprite_for<'a>(&self, word: &str, fellows: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
        let word = word.to_lowercase();
        let groups = self.sprites.iter().filter_map(|sprite| sprite.strip_suffix(&word)?.strip_suffix('/'));
        let shared = |group: &&str| {
            fellows.clone().filter(|fellow| self.has_sprite(&format!("{group}/{fellow}"))).count()
        };
        groups.max_by_key(shared).map(|group| format!("{group}/{word}"))
    }

    pub fn of_piece(&self, game: &BoardGame, heap: &Heap, piece: Object) -> Look {
        let Some(class) = game.class_of(heap, piece.0) else { return Look::default() };
        let unowned = || plain(NEUTRAL, SHAPES[usize::from(class.layout.0) % SHAPES.len()]);
        let mut look = words::owner(heap, piece).map_or_else(unowned, |owner| self.of_owner(&owner));
        let value =
            |attribute: &Attribute| words::value(heap, &attribute.ty, heap.get(piece.0, attribute.field));
        let number = words::others(class).find(|attribute| attribute.ty.is_number()).map(value);
        let sprite = match words::telling(class) {
            Some(attribute) => {
                let (state, states) =
                    (value(attribute), state_names(&game.script, attribute).take(100).collect::<Vec<_>>());
                match by_name(&state, "circle").filter(|_| class.player.is_none()) {
                    Some(named) => look = named,
                    None => look.text = Some(abbreviation(&state, &states)),
                }
                self.sprite_for(&state, states.iter().copied())
            }
            None => {
                let text = words::others(class).find(|attribute| attribute.ty == Ty::Text).map(value);
                look.text = text.filter(|text| !text.is_empty()).map(|text| abbreviation(&text, &[]));
                self.sprite_for(&class.name, [].into_iter())
            }
        };
        match sprite {
            Some(sprite) => Look { sprite: Some(sprite), text: None, label: number, ..look },
            None if look.text.is_some() => Look { label: number, ..look },
            None => Look { text: number, ..look },
        }
    }

    /// A tile shows its most telling state as scenery, if there is some of that name, or else as a tint.
    pub fn of_ground(&self, game: &BoardGame, heap: &Heap, Ground(ground): Ground) -> Painted {
        let Some(attribute) = game.class_of(heap, ground).and_then(words::telling) else {
            return Painted::default();
        };
        let state = heap.text(heap.get_ref(ground, attribute.field));
        let sprite = self.sprite_for(if state == "forest" { "tree" } else { state }, ["grass"].into_iter());
        let index = state_names(&game.script, attribute).position(|other| other == state).unwrap_or(0);
        let tint = (index > 0 && sprite.is_none()).then(|| format!("{}59", PALETTE[index % PALETTE.len()].1));
        let named = by_name(state, "square").map(|look| look.color);
        Painted { fill: named.or(tint).into_iter().collect(), sprite, ..Painted::default() }
    }
}

/// A short word whole, or else as few of its first letters as tell it from its fellows.
fn abbreviation(word: &str, fellows: &[&str]) -> String {
    let start = |word: &str, letters: usize| word.chars().take(letters).collect::<String>();
    if word.chars().count() <= 2 {
        return word.to_owned();
    }
    let tells = |letters: &usize| {
        fellows.iter().all(|fellow| *fellow == word || start(fellow, *letters) != start(word, *letters))
    };
    words::capitalized(&start(word, (1..3).find(tells).unwrap_or(3)))
}
