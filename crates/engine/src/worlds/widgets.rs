//! Who may use a widget, and what that does to it.

use clix_world::live::{Any, Array, Character, Field, Spot, Thing, Widget};

use super::deeds::{Deed, Kind, Tried, refused, require};
use super::host::Stage;
use crate::{limits, words};

impl Stage<'_, '_> {
    /// Itself, or the custom one that it is a part of.
    fn widget_of(&self, thing: Thing) -> Option<Widget> {
        self.world.holders(thing).find_map(|holder| self.world.cast(holder))
    }

    /// Itself, or a group box or a panel that it is in.
    pub(super) fn is_disabled(&self, widget: Widget) -> bool {
        self.world
            .holders(*widget)
            .filter_map(|holder| self.world.cast::<Widget>(holder))
            .any(|own| self.world.get(own.disabled()))
    }

    /// Whether a character is in the table that has a spot, or beside that table.
    pub(super) fn is_beside(&self, user: Character, spot: Spot) -> bool {
        let world = &self.world;
        let beside = |own| world.rect(own).grown(0.99 * world.unit(own)).meets(world.grid_rect(spot.grid));
        self.sees(user, spot) && world.whereabouts(*user).is_some_and(beside)
    }

    /// A player must be in its table or beside that. In a board game, it is enough to see it.
    pub(super) fn may_use(&self, user: Character, widget: Widget) -> Tried {
        let world = &self.world;
        require(!self.is_disabled(widget), || "That is disabled.".into())?;
        world.cast(user).map_or(Ok(()), |player| self.check_turn(player))?;
        let is_near =
            |spot| if self.game.is_board() { self.sees(user, spot) } else { self.is_beside(user, spot) };
        let is_shown = world.holders(*widget).all(|holder| self.is_shown(holder));
        require(is_shown && world.whereabouts(*widget).is_some_and(is_near), || {
            "You must be in that table, or beside it.".into()
        })
    }

    /// Some things, with all that those of them which are widgets hold.
    pub(super) fn with_parts(&self, mut things: Vec<Thing>) -> Vec<Thing> {
        let mut next = 0;
        while let Some(&thing) = things.get(next) {
            things.extend(self.world.is::<Widget>(thing).then(|| self.carried(thing)).into_iter().flatten());
            next += 1;
        }
        things
    }

    pub(super) fn check_click(&self, deed: &Deed) -> Tried {
        let widget = deed.object.and_then(|thing| self.widget_of(thing));
        deed.source.zip(widget).map_or(Ok(()), |(user, widget)| self.may_use(user, widget))
    }

    /// A click on a part that no handler takes goes on to its custom widget.
    pub(super) fn click(&self, deed: Deed, is_taken: bool) -> Option<Deed> {
        let widget = deed.object.and_then(|thing| self.widget_of(thing));
        if let Some(whole) = widget.filter(|&whole| Some(*whole) != deed.object) {
            return (!is_taken).then_some(Deed { object: Some(*whole), ..deed });
        }
        let is_ticked = widget.and_then(|widget| match self.world.text(widget.kind()) {
            "checkbox" => Some(!self.world.get(widget.checked())),
            "radioButton" if !self.world.get(widget.checked()) => Some(true),
            _ => None,
        });
        is_ticked.map(|is_ticked| Deed { text: is_ticked.to_string(), ..deed.then(Kind::Change) })
    }

    pub(super) fn choices(&self, widget: Widget) -> Vec<String> {
        self.lines_of(widget.choices())
    }

    pub(super) fn lines_of(&self, choices: Field<Array<Any>>) -> Vec<String> {
        let world = &self.world;
        let line = |&value| {
            let number = || world.heap.value(value).number().map(|number| number.to_string());
            world.as_text(value).map(words::caption).or_else(number).unwrap_or_default()
        };
        world.values(choices).iter().take(limits::CHOICES).map(line).collect()
    }

    /// Gives a widget the value that a deed has as its text.
    pub(super) fn change(&mut self, deed: &Deed) -> Tried {
        let widget = deed.object.and_then(|thing| self.world.cast::<Widget>(thing));
        let (Some(widget), Some(user), text) = (widget, deed.source, deed.text.as_str()) else {
            return refused("Only a widget can be changed.");
        };
        self.may_use(user, widget)?;
        match (self.world.text(widget.kind()), text.parse::<bool>()) {
            ("textEdit", _) if text.contains('\n') => return refused("This takes only one line."),
            ("textEdit" | "memoEdit" | "htmlEdit", _) => self.world.write(widget.text(), text)?,
            ("combobox", _) => {
                let line = self.choices(widget).iter().position(|line| line == text);
                let Some(line) = line else { return refused("That is not one of its lines.") };
                self.world.set(widget.selected(), line as i32);
                self.world.write(widget.text(), text)?;
            }
            ("checkbox", Ok(is_ticked)) => self.world.set(widget.checked(), is_ticked),
            ("radioButton", Ok(true)) => self.choose_radio(widget),
            _ => return refused("It cannot be changed to that."),
        }
        Ok(())
    }

    /// The radio buttons of one group box or panel are a group, and so are the others of one table.
    fn choose_radio(&mut self, chosen: Widget) {
        let world = &mut self.world;
        let cells =
            world.whereabouts(*chosen).map(|spot| world.cells_in(spot.grid, world.grid_rect(spot.grid)));
        let things = Vec::from_iter(cells.into_iter().flatten().flat_map(|cell| world.stacked(cell.top())));
        for thing in world.get(chosen.holder()).map_or(things, |holder| world.piled(holder.top())) {
            if let Some(radio) =
                world.cast::<Widget>(thing).filter(|own| world.text(own.kind()) == "radioButton")
            {
                world.set(radio.checked(), radio == chosen);
            }
        }
    }
}
