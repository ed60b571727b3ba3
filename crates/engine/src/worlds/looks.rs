//! Turns the `look` and the `color` of a thing or a cell into what a view has.

use std::collections::BTreeMap;
use std::sync::Arc;

use clix_vm::Ref;
use clix_world::live::{Field, Text, World};

use super::WorldGame;
use crate::view::Look;
use crate::{PAINTINGS, limits, words};

/// Remembers what it has worked out, by the addresses of the texts, so it lasts for one view.
pub(super) struct Palette<'a> {
    game: &'a WorldGame,
    colors: BTreeMap<Ref, Option<String>>,
    looks: BTreeMap<([Ref; 2], &'static str), Arc<Look>>,
}

impl<'a> Palette<'a> {
    pub fn new(game: &'a WorldGame) -> Self {
        Self { game, colors: BTreeMap::new(), looks: BTreeMap::new() }
    }

    /// What is no colour counts as none.
    pub fn color(&mut self, world: &World<'_>, field: Field<Text>) -> Option<String> {
        let read = || {
            Some(world.text(field)).filter(|text| text.len() < 100).and_then(clix_world::color::css_or_x11)
        };
        self.colors.entry(world.held(field)).or_insert_with(read).clone()
    }

    /// `usual` is its colour if it has none.
    pub fn look(
        &mut self,
        world: &World<'_>,
        look: Field<Text>,
        color: Option<Field<Text>>,
        usual: &'static str,
    ) -> Arc<Look> {
        self.look_of(world, world.held(look), color, usual)
    }

    pub fn look_of(
        &mut self,
        world: &World<'_>,
        look: Ref,
        color: Option<Field<Text>>,
        usual: &'static str,
    ) -> Arc<Look> {
        let key = ([look, color.map_or(Ref::NULL, |color| world.held(color))], usual);
        if let Some(known) = self.looks.get(&key) {
            return known.clone();
        }
        let color = color.and_then(|color| self.color(world, color)).unwrap_or(usual.to_owned());
        let made = Arc::new(self.game.look(world.heap.text(look), color));
        self.looks.insert(key, made.clone());
        made
    }
}

impl WorldGame {
    fn look(&self, name: &str, color: String) -> Look {
        let is_sprite = |name: &str| self.sprites.binary_search_by(|own| own.as_str().cmp(name)).is_ok();
        let is_id =
            |id: &str| id.len() < limits::CAPTION && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let name = self.atlas.named_looks.get(name).map_or(name, String::as_str);
        let (mut look, picture) =
            (Look { color, ..Look::default() }, self.package().picture(super::speech::clipped(name)));
        match picture {
            _ if name.is_empty() => {}
            _ if self.atlas.drawings.contains_key(name) => look.drawing = Some(name.to_owned()),
            _ if name.strip_prefix(PAINTINGS).is_some_and(is_id) => look.image = Some(name.to_owned()),
            _ if is_sprite(name) => look.sprite = Some(name.to_owned()),
            Some(path) => look.image = Some(path.to_owned()),
            None => look.text = Some(words::caption(name)),
        }
        look
    }
}
