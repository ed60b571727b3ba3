//! The kinds of event, and one event on its way: as a value, and as the object that handlers get.

use clix_compiler::clixtalk::{Handler, POSITIONS};
use clix_vm::{Fault, Ref, Result};
use clix_world::live::{CardStack, Cell, Character, Event, Grid, Level, Missile, Record, Spot, Thing};

use super::host::Stage;

macro_rules! kinds {
    ($($(#[doc = $help:literal])+ $kind:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Kind {
            $($kind,)*
            /// The game's own, by its index among all events.
            Own(usize),
            /// A try at a step, which becomes a move, a jump or a collision. No handler gets it.
            Step,
        }

        const KINDS: &[Kind] = &[$(Kind::$kind),*];

        impl Kind {
            pub fn index(self) -> Option<usize> {
                enum Index { $($kind),* }
                match self {
                    $(Self::$kind => Some(Index::$kind as usize),)*
                    Self::Own(index) => Some(index),
                    Self::Step => None,
                }
            }
        }

        /// The engine's events, each with the manual's sentence.
        pub const EVENTS: &[(&str, &str)] = &[$(($name, concat!($($help),+))),*];
    };
}

kinds! {
    /// The match begins. A handler with classes runs for each thing, cell, grid or level of them, before one without, and later for those of a level that is loaded.
    Init "init"
    /// Sixty times a second. A handler with classes runs for each such character, moving missile or level that is awake.
    Tick "tick"
    /// An NPC's turn, at its `pace`. It then takes a step, as its behaviours say.
    Think "think"
    /// A player has come, or come back. Failure turns them away.
    Join "join"
    /// A player is about to go. Their handle is taken up, with all that it carries.
    Leave "leave"
    /// A player clicks a thing, a cell or a widget. A checkbox or a radio button then changes.
    Click "click"
    /// A widget has its new value, which is in `text` too. Failure takes that back.
    Change "change"
    /// A player drags a thing from its cell. A `drop` follows, or a `give` or an `acquire`.
    Drag "drag"
    /// The thing goes to the cell that it was dragged to.
    Drop "drop"
    /// A player strikes `key`. Keys are sent only to a game that has such a handler.
    Keystroke "keystroke"
    /// A thing goes to the cell beside it, in the direction `key`.
    Move "move"
    /// A thing goes to a cell that is not beside it, through a door or by `&jump`.
    Jump "jump"
    /// After a `move` or a `jump`, a thing is about to leave `grid`. Also when a player leaves.
    Exit "exit"
    /// After that, it is about to come into `grid`. Also when a player joins.
    Enter "enter"
    /// A character walks into a solid thing, a border or a wall, or has stepped onto a thing, when the normal is 0. Or `missile` has met `object`, which is null for a plain wall; two missiles each get one.
    Collision "collision"
    /// A verb: picks an item up, unless it is `fixed`.
    Acquire "acquire"
    /// A verb: puts an item down.
    Discard "discard"
    /// A verb: offers an item to `dest`. A `receive` follows.
    Give "give"
    /// A verb: `dest` gets an item from `source`. A character may also take one that is `offered`.
    Receive "receive"
    /// A verb: a key unlocks and opens a door, or shuts and locks it. A door is toggled.
    Use "use"
    /// A verb: opens or shuts a door, with a key if it needs one, or switches an item's `on`.
    Toggle "toggle"
    /// A verb: destroys an item, unless it is `fixed`.
    Destroy "destroy"
    /// A verb: makes a copy to carry, of an item that is `creatable` or if a handler succeeds.
    Create "create"
    /// A verb: the victim drops what it carries. An NPC is gone, and a player goes `home`. A player kills another only if a handler succeeds.
    Kill "kill"
    /// A verb: those within `voice` hear `text`. An NPC that is spoken to answers with its `greeting`.
    Talk "talk"
    /// A verb: only `dest` hears `text`.
    Whisper "whisper"
    /// A thing that a script or `create` made has come into the world.
    Created "created"
    /// A thing has been destroyed, in `cell`.
    Destroyed "destroyed"
    /// A player has answered `&ask`, with `text`. The question is in `key`.
    Answer "answer"
    /// Cards that a player dropped have left `stack`, or a missile holds fewer things.
    Subtract "subtract"
    /// After that: they lie on `stack`, with `card` the lowest of them. Or a missile holds more.
    Add "add"
    /// A verb: sends an item that is `throwable` off as `missile`, in the direction of the normal. It lands where it stops.
    Throw "throw"
    /// A verb: takes an item that has been thrown, or a missile that is `throwable`. A character whom a thrown item hits tries this.
    Catch "catch"
    /// A verb: shoots `missile`, a copy of an item's `shot`, in the direction of the normal. It is destroyed by what stops it.
    Fire "fire"
    /// A missile is no longer `hidden`.
    Show "show"
    /// A missile has become `hidden`.
    Hide "hide"
    /// A missile has come into the sight of the player `source`.
    Appear "appear"
    /// It has gone out of their sight.
    Disappear "disappear"
    /// A missile has begun to move, or `&impel` has given it a new course.
    Start "start"
    /// A missile has come to rest, or has ended its old course.
    Stop "stop"
    /// A missile is over another `grid`, or is held by another thing.
    Reparent "reparent"
    /// After its `collision`: a missile has hit ground, a border or the edge of the world.
    HitWall "hit-wall"
    /// A player double-clicks a thing.
    DoubleClick "double-click"
    /// A player presses the pointer at `x` and `y`, on `object` if anything is there.
    MouseDown "mouse-down"
    /// They let it go.
    MouseUp "mouse-up"
    /// They move it, up to 15 times a second.
    MouseMove "mouse-move"
    /// A player's `key` goes down.
    KeyDown "key-down"
    /// It comes up, or their window loses the focus.
    KeyUp "key-up"
    /// It follows each `keystroke`.
    KeyPress "key-press"
}

impl Kind {
    /// The engine's, in the order of a menu. A game's own come after the third.
    pub const VERBS: [Self; 14] = {
        use Kind::*;
        [
            Acquire, Receive, Use, Talk, Fire, Throw, Catch, Toggle, Give, Create, Discard, Kill, Destroy,
            Whisper,
        ]
    };

    pub fn at(index: usize) -> Self {
        KINDS.get(index).copied().unwrap_or(Self::Own(index))
    }
}

/// Why a deed does not happen.
pub(super) enum Stop {
    /// With a sentence for the player.
    Refused(String),
    Fault(Box<Fault>),
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

pub(super) type Tried<T = ()> = std::result::Result<T, Stop>;

pub(super) fn refused<T>(reason: impl Into<String>) -> Tried<T> {
    Err(Stop::Refused(reason.into()))
}

/// Goes on only if something holds.
pub(super) fn require(holds: bool, reason: impl FnOnce() -> String) -> Tried {
    if holds { Ok(()) } else { refused(reason()) }
}

/// What the handlers made of a deed that did not fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Unheard,
    /// All that ran passed it on.
    Passed,
    Succeeded,
}

#[derive(Clone, Debug)]
pub(super) struct Deed {
    pub kind: Kind,
    pub object: Option<Thing>,
    pub source: Option<Character>,
    pub dest: Option<Character>,
    pub missile: Option<Missile>,
    pub cell: Option<Cell>,
    pub grid: Option<Grid>,
    pub level: Option<Level>,
    pub key: String,
    pub text: String,
    pub normal: [f64; 2],
    pub at: [f64; 2],
    /// It is the second of the two for one collision of missiles.
    pub is_mirrored: bool,
    /// Where a thing that is about to move is, and where it is going.
    pub from: Option<Cell>,
    pub goal: Option<Cell>,
}

impl Deed {
    pub fn new(kind: Kind, object: Option<Thing>, source: Option<Character>) -> Self {
        let (dest, missile, cell, grid, level, key, text, normal, at, is_mirrored, from, goal) =
            Default::default();
        Self {
            kind,
            object,
            source,
            dest,
            missile,
            cell,
            grid,
            level,
            key,
            text,
            normal,
            at,
            is_mirrored,
            from,
            goal,
        }
    }

    /// The same parts, for the event that follows.
    pub fn then(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    fn parts(&self) -> [Option<Ref>; POSITIONS] {
        let [source, dest] = [self.source, self.dest].map(|character| character.map(Record::address));
        let containers =
            (self.cell.map(Record::address), self.grid.map(Record::address), self.level.map(Record::address));
        [
            self.object.map(Record::address),
            source,
            dest,
            self.missile.map(Record::address),
            containers.0,
            containers.1,
            containers.2,
        ]
    }
}

/// The first position that has something, with the object, the source, the destination and the missile as one.
pub(super) fn subject<T>(parts: &[Option<T>; POSITIONS]) -> Option<usize> {
    parts.iter().position(Option::is_some).map(|position| position.max(3))
}

impl<'a> Stage<'_, 'a> {
    /// A deed about a thing, which is also its source if it is a character.
    pub(super) fn about(&self, kind: Kind, thing: Thing) -> Deed {
        self.located(Deed::new(kind, Some(thing), self.world.cast(thing)))
    }

    /// With the cell of its object, or else of its source, unless it has one; and with that cell's grid and level.
    pub(super) fn located(&self, deed: Deed) -> Deed {
        let (world, things) = (&self.world, [deed.object, deed.source.map(|source| *source)]);
        let own = || things.into_iter().flatten().find_map(|thing| world.whereabouts(thing));
        let spot = deed.cell.map_or_else(own, |cell| world.spot_of(cell));
        let (cell, grid) =
            (deed.cell.or(spot.and_then(|spot| spot.cell)), spot.map(|spot| spot.grid).or(deed.grid));
        let vector = || world.get(world.cast::<CardStack>(cell?)?.vector());
        let missile = deed.missile.or_else(|| world.cast(deed.object?)).or_else(vector);
        let level = grid
            .and_then(|grid| world.get(grid.level()))
            .or(deed.level)
            .or_else(|| world.get(missile?.level()));
        Deed { missile, cell, grid, level, ..deed }
    }

    pub(super) fn located_at(&mut self, deed: Deed, spot: Spot) -> Result<Deed> {
        let cell = Some(self.world.cell(spot)?);
        Ok(self.located(Deed { cell, ..deed }))
    }

    /// In the order in which they are tried.
    pub(super) fn matching(&self, deed: &Deed) -> Vec<&'a Handler> {
        let parts = deed.parts();
        let fits = |handler: &&Handler| {
            // These two are raised once for the world, and once for each thing, cell, grid and level.
            let is_meant =
                !matches!(deed.kind, Kind::Init | Kind::Tick) || subject(&handler.classes) == subject(&parts);
            is_meant
                && handler.classes.iter().zip(parts).all(|(class, part)| {
                    class.is_none_or(|class| {
                        part.is_some_and(|part| self.game.roster.belongs(self.world.heap.layout(part), class))
                    })
                })
        };
        self.game.handlers(deed.kind).iter().filter(fits).collect()
    }

    pub(super) fn record(&mut self, deed: &Deed) -> Result<Event> {
        let (event, world) = (self.world.make::<Event>()?, &mut self.world);
        world.set(event.kind(), deed.kind.index().map_or(-1, |index| index as i32));
        world.set(event.object(), deed.object);
        world.set(event.source(), deed.source);
        world.set(event.dest(), deed.dest);
        world.set(event.missile(), deed.missile);
        world.set(event.x(), deed.at[0]);
        world.set(event.y(), deed.at[1]);
        world.set(event.mirrored(), deed.is_mirrored);
        world.set(event.cell(), deed.cell);
        world.set(event.grid(), deed.grid);
        world.set(event.level(), deed.level);
        world.set(event.normal_x(), deed.normal[0]);
        world.set(event.normal_y(), deed.normal[1]);
        world.set(event.card(), deed.object.and_then(|object| world.cast(object)));
        world.set(event.player(), deed.source.and_then(|source| world.cast(source)));
        let cargo = deed.missile.and_then(|missile| world.get(missile.cargo()));
        world.set(event.stack(), deed.cell.and_then(|cell| world.cast(cell)).or(cargo));
        world.set(event.origin(), deed.from.and_then(|cell| world.cast(cell)));
        world.set(event.from(), deed.from);
        world.set(event.goal(), deed.goal);
        world.write(event.key(), &deed.key)?;
        world.write(event.text(), &deed.text).map(|()| event)
    }

    pub(super) fn deed_of(&self, event: Event) -> Deed {
        let world = &self.world;
        Deed {
            kind: usize::try_from(world.get(event.kind())).map_or(Kind::Step, Kind::at),
            object: world.get(event.object()),
            source: world.get(event.source()),
            dest: world.get(event.dest()),
            missile: world.get(event.missile()),
            at: [world.get(event.x()), world.get(event.y())],
            is_mirrored: world.get(event.mirrored()),
            cell: world.get(event.cell()),
            grid: world.get(event.grid()),
            level: world.get(event.level()),
            key: world.text(event.key()).to_owned(),
            text: super::speech::clipped(world.text(event.text())).to_owned(),
            normal: [world.get(event.normal_x()), world.get(event.normal_y())],
            from: world.get(event.from()),
            goal: world.get(event.goal()),
        }
    }

    /// Has it happen after the present event, and after those that already wait.
    pub(super) fn queue(&mut self, deed: &Deed) -> Result<()> {
        if self.host.console.is_none() {
            let (event, realm) = (Some(self.record(deed)?), self.world.realm());
            self.world.set(self.world.get(realm.last()).map_or(realm.first(), Event::next), event);
            self.world.set(realm.last(), event);
        }
        Ok(())
    }

    /// Has it happen before those that wait.
    pub(super) fn queue_first(&mut self, deed: &Deed) -> Result<()> {
        let (event, realm) = (self.record(deed)?, self.world.realm());
        self.world.set(event.next(), self.world.get(realm.first()));
        self.world.set(realm.first(), Some(event));
        self.world.set(realm.last(), self.world.get(realm.last()).or(Some(event)));
        Ok(())
    }

    /// Counts an event that the script raises, so that a handler that raises too many is the one to fault.
    pub(super) fn count_asked(&mut self) -> Result<()> {
        let (asked, limit) = (self.world.count(self.world.realm().asked(), 1), crate::limits::RAISED);
        let is_within = asked <= limit || self.host.console.is_some();
        is_within
            .then_some(())
            .ok_or_else(|| Fault::script(format!("one move or tick may raise {limit} events at most")))
    }

    pub(super) fn ask_for(&mut self, deed: &Deed) -> Result<()> {
        self.count_asked()?;
        self.queue(deed)
    }

    /// Queues an event that has no effect of its own, if any handler would get it.
    pub(super) fn notify(&mut self, deed: &Deed) -> Result<()> {
        if self.matching(deed).is_empty() { Ok(()) } else { self.queue(deed) }
    }

    pub(super) fn next_queued(&mut self) -> Option<Deed> {
        let realm = self.world.realm();
        let event = self.world.get(realm.first())?;
        self.world.set(realm.first(), self.world.get(event.next()));
        self.world.set(realm.last(), self.world.get(realm.last()).filter(|&last| last != event));
        Some(self.deed_of(event))
    }
}
