//! What one player sees of a world: their vicinity. All places are in pixels, from one corner for all levels that
//! show together.

use std::sync::Arc;

use clix_world::plan::Rect;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{CardView, Drops, Figure, Look, MissileView, Show, StackView, is_default};

/// Gives a struct whose fields after the `;` are left out while they have their defaults.
macro_rules! sparse {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$always_meta:meta])* $always:ident: $always_type:ty,)* ;
        $($(#[$field_meta:meta])* $field:ident: $type:ty as $written:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $($(#[$always_meta])* pub $always: $always_type,)*
            $(
                $(#[$field_meta])*
                #[serde(default, skip_serializing_if = "is_default")]
                #[ts(as = $written, optional)]
                pub $field: $type,
            )*
        }
    };
}
pub(super) use sparse;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Scene {
    pub sight: Sight,
    /// From the back.
    pub panes: Vec<Pane>,
    /// By pane, row, column and part. A plain cell is left out.
    pub cells: Vec<CellView>,
    /// By id.
    pub things: Vec<ThingView>,
    /// Null for a spectator, and for a player who is away.
    pub you: Option<You>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[ts(as = "Option<Show>", optional)]
    pub show: Show,
}

sparse! {
    Sight {
        /// The id of the viewer's level among the panes.
        level: i32,
        /// What is outside this is not sent.
        window: Rect,
        /// The pixels of a cell where the viewer stands.
        unit: f64,
        ;
        /// The game would have the camera keep the player in the middle.
        centred: bool as "Option<bool>",
        /// Players sit round it and have no handles, so the view has `seats`.
        table: bool as "Option<bool>",
        /// They act in turn, so it has everyone's `waiting`.
        turns: bool as "Option<bool>",
        /// Cards are moved by two clicks, and not by dragging.
        clicking: bool as "Option<bool>",
        /// Players have a stick, and these buttons.
        buttons: Option<Vec<String>> as "Option<Vec<String>>",
        /// The window is a whole level.
        whole: bool as "Option<bool>",
        /// The script plays the seats that are given to bots.
        bots: bool as "Option<bool>",
        /// The game has no secrets, and a socket may ask to `mirror` it.
        open: bool as "Option<bool>",
    }
}

sparse! {
    /// A level, whose id is negative, or a grid or a table.
    Pane {
        id: i32,
        rect: Rect,
        /// What its levels let show of it.
        clip: Rect,
        ;
        name: String as "Option<String>",
        color: Option<String> as "Option<String>",
        /// Around a level, and between cells.
        lines: Option<Stroke> as "Option<Stroke>",
        grid: Option<GridView> as "Option<GridView>",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Stroke {
    pub color: String,
    pub width: f64,
}

sparse! {
    GridView {
        columns: i32,
        rows: i32,
        wall_width: f64,
        ;
        /// Of a table: where each column ends, and each row, from its corner. A grid's are even.
        ends: Option<[Vec<f64>; 2]> as "Option<[Vec<f64>; 2]>",
        /// The sides that have a wall all along: 1 for the top, 2 the bottom, 4 the left and 8 the right.
        walls: i32 as "Option<i32>",
        /// Without one, walls stand out from the ground.
        wall_color: Option<String> as "Option<String>",
    }
}

sparse! {
    CellView {
        pane: i32,
        x: i32,
        y: i32,
        ;
        /// Counts the cells within a split one, which is itself 0.
        part: i32 as "Option<i32>",
        /// How a move names it, if it is a part that is not split again.
        tile: Option<String> as "Option<String>",
        /// Where it is, if it may be merged or a part.
        rect: Option<Rect> as "Option<Rect>",
        color: Option<String> as "Option<String>",
        look: Option<Arc<Look>> as "Option<Look>",
        /// As a grid's.
        walls: i32 as "Option<i32>",
        solid: bool as "Option<bool>",
        stack: Option<Box<StackView>> as "Option<StackView>",
    }
}

impl CellView {
    pub fn key(&self) -> [i32; 4] {
        [self.pane, self.y, self.x, self.part]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ThingKind {
    #[default]
    Item,
    Card,
    Npc,
    Player,
    Widget,
    Door,
    Wall,
    Opening,
    /// A level's background.
    Scenery,
    Missile,
}

sparse! {
    ThingView {
        /// A move may name it as `@id`.
        id: i32,
        kind: ThingKind,
        name: String,
        pane: i32,
        /// A border's is a line, with no width or no height.
        rect: Rect,
        look: Arc<Look>,
        ;
        /// Its cell, as a move names it.
        tile: String as "Option<String>",
        /// Its place in its cell, from the bottom.
        layer: i32 as "Option<i32>",
        clip: Option<Rect> as "Option<Rect>",
        /// Its picture fills its rectangle, whatever that does to its shape.
        stretched: bool as "Option<bool>",
        /// Of a player's handle, and of what clicks on a thing go by.
        round: bool as "Option<bool>",
        /// `up`, `down`, `left`, `right` or `inward`.
        facing: Option<String> as "Option<String>",
        seat: Option<String> as "Option<String>",
        solid: bool as "Option<bool>",
        on: bool as "Option<bool>",
        /// It may be dragged, and moved by the arrows.
        loose: bool as "Option<bool>",
        card: Option<Box<CardView>> as "Option<CardView>",
        missile: Option<Box<MissileView>> as "Option<MissileView>",
        border: Option<BorderView> as "Option<BorderView>",
        widget: Option<Box<WidgetView>> as "Option<WidgetView>",
    }
}

sparse! {
    BorderView {
        /// `up`, `down`, `left` or `right`, of its cell.
        side: String,
        width: f64,
        ;
        open: bool as "Option<bool>",
        locked: bool as "Option<bool>",
        /// The path of a drawing, from its level's corner, that joins it to the door that it leads to.
        line: Option<String> as "Option<String>",
    }
}

sparse! {
    WidgetView {
        /// As `WidgetTyp` names them.
        kind: String,
        /// Of `htmlLabel` and `htmlEdit`, this is HTML as it was written, which a client must sanitise.
        text: String,
        /// In points.
        font_size: f64,
        ;
        /// It is enabled, and the viewer is where they may use it.
        usable: bool as "Option<bool>",
        disabled: bool as "Option<bool>",
        checked: bool as "Option<bool>",
        choices: Vec<String> as "Option<Vec<String>>",
        selected: Option<u32> as "Option<u32>",
        color: Option<String> as "Option<String>",
        background: Option<String> as "Option<String>",
        font: String as "Option<String>",
        /// What a custom one is drawn from, or the widgets in a group box or a panel, from the back.
        parts: Vec<ThingView> as "Option<Vec<ThingView>>",
    }
}

sparse! {
    You {
        /// Of the player's handle among the things.
        id: i32,
        /// The primary object comes first.
        carried: Vec<ThingView>,
        /// What may be done now. A thing's default comes first of its own.
        actions: Vec<Action>,
        figures: Vec<Figure>,
        ;
        /// Where cards may be dragged now.
        drops: Vec<Drops> as "Option<Vec<Drops>>",
        /// The ids of the things within reach.
        near: Vec<i32> as "Option<Vec<i32>>",
        /// The one that the player faces.
        external: Option<i32> as "Option<i32>",
        /// The game wants to hear of keys, as `keystroke KEY`.
        keys: bool as "Option<bool>",
        /// And of clicks, as `click THING` or `click TILE`.
        clicks: bool as "Option<bool>",
        /// And of these: `mouse-down X,Y`, `mouse-up`, `mouse-move`, `double-click THING`, `key-down KEY` and `key-up`.
        hears: Vec<String> as "Option<Vec<String>>",
        /// The id of the missile that the player sees from.
        body: Option<i32> as "Option<i32>",
    }
}

sparse! {
    Action {
        verb: String,
        /// For a menu.
        label: String,
        #[serde(rename = "move")]
        text: String,
        ;
        /// The thing in whose menu it is.
        object: Option<i32> as "Option<i32>",
        /// Its key, as `PageDown` or `Control+r`.
        key: Option<String> as "Option<String>",
        /// The move may go on with ` at DEGREES`, clockwise from the right.
        aimed: bool as "Option<bool>",
    }
}

impl ThingView {
    /// The column and the row of its cell.
    pub(crate) fn place(&self) -> Option<[i32; 2]> {
        let (x, y) = self.tile.split('#').next()?.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    }
}

impl Pane {
    /// The pixels of a cell, if it is a grid.
    pub(crate) fn unit(&self) -> Option<f64> {
        self.grid
            .as_ref()
            .filter(|grid| grid.ends.is_none())
            .map(|grid| self.rect.size[0] / f64::from(grid.columns))
    }
}

impl Scene {
    pub fn thing(&self, id: i32) -> Option<&ThingView> {
        self.things.binary_search_by_key(&id, |thing| thing.id).ok().map(|index| &self.things[index])
    }

    pub fn pane(&self, id: i32) -> Option<&Pane> {
        self.panes.iter().find(|pane| pane.id == id)
    }
}
