//! The engine's classes. Saved worlds hold their fields by these names. The doc comments are the manual's.

use std::marker::PhantomData;

use clix_vm::Ref;

use super::records::{Any, Array, Declared, Field, Map, Record, Run, Text, Typed, records};

records! {
    /// Anything that an event can be about.
    Thing {
        /// Whether it is gone for good.
        read destroyed: bool;
        /// What players call it. Without one, it has the name of its class.
        public name: Text;
        /// A sprite, a picture in `assets/`, the name of a simple object that has art, or a short text to draw.
        public look: Text;
        /// The colour of its sprite, its line or its text.
        public color: Text;
        /// A small badge in its corner.
        public label: Text;
        /// What a double click does with it. Without one, that is the first in its menu.
        public verb: Text;
        /// Whether it is in the way of others.
        public solid: bool;
        /// Whether it is beyond being carried, moved and destroyed by characters.
        public fixed: bool;
        /// Whether players know nothing of it.
        public hidden: bool;
        /// What `toggle` switches. A thing that is on glows.
        public on: bool;
        /// Whether others may `receive` it from what holds it.
        public offered: bool;
        /// Whether characters may `create` copies of it.
        public creatable: bool;
        /// Whether they may `throw` it.
        public throwable: bool;
        /// In pixels: its place within its cell, and its size. With no size, it fills its cell or is as large as its art.
        public offset_x, offset_y, width, height: f64;
        /// If above 0, it is round: clicks go by this circle, which is also its size if it has no other.
        public radius: f64;
        /// The cell that it is in, or null if it is carried or nowhere.
        shown cell: Option<Cell>;
        /// What carries it, or null.
        shown holder: Option<Thing>;
        private id: i32;
        private below, top, original: Option<Thing>;
    }

    /// One who acts: a player, or a character of the game's.
    Character: Thing {
        /// In cells: how far it sees (16), reaches (1) and is heard (8).
        public sight, reach, voice: i32;
        /// How many things it can carry (20).
        public capacity: i32;
        private heading: i32;
        private inward, has_walked: bool;
        "(cons () (= solid true) (= sight 16) (= reach 1) (= voice 8) (= capacity 20) (= _heading 1))"
        r#"(func string facing () (return (? (_inward "inward") ((== _heading 0) "up") ((== _heading 1) "down") ((== _heading 2) "left") (else "right"))))"#
    }

    /// A player's handle. Players never stand in each other's way.
    Player: Character {
        /// `"square"`, or else it is a circle.
        public shape: Text;
        /// Where it comes back to life.
        public home: Option<Cell>;
        /// `"p1"`, `"p2"` and so on.
        shown seat: Text;
        /// Whether its player is in the world now.
        shown present: bool;
        /// Their points, which all players see once a script has used `&score`.
        shown score: i32;
        /// How well they are doing, besides their score. It is a hint for bots, and is never shown.
        public merit: f64;
        /// What they are told on their turn.
        public prompt: Text;
        /// The first stack that is theirs, or null.
        shown hand: Option<CardStack>;
        /// Whether they have left a game of turns.
        shown out: bool;
        /// Their stick, from -1 to 1, to the right and down.
        shown stick_x, stick_y: f64;
        /// Whether the script is to play their seat.
        shown bot: bool;
        /// The missile that they see from, by `&follow`.
        shown body: Option<Missile>;
        // A bit for each button that is down, and for each that went down in the tick of `pressed_at`.
        private buttons, pressed: i32;
        private pressed_at: i64;
        private overlays: Map;
        // The missiles in their sight, in a game that wants to know.
        private watched: Array<Missile>;
        // The id of the card that they are dragging.
        private grip: i32;
        private question: Option<Question>;
        private last: Option<Cell>;
        private log: Option<Log>;
        private figures: Map;
        // From their account: its id, the inside of their handle, and their record, with each value as JSON.
        private account: i64;
        private face, face_color: Text;
        private remembered: Map;
        // The payment that they have been asked for, as the event that it raises, and the name of the event if it fails.
        private bargain: Option<Event>;
        private bargain_lapse: Text;
    }

    /// A character that the game moves: `(Npc name look)`.
    Npc: Character {
        /// The ticks between its steps (30). With 0, it stands still.
        public pace: i32;
        /// Its chance of changing direction, for each tick.
        public threshold: f64;
        /// Whether it seeks out where it has not been lately, in place of going straight on.
        public exploring: bool;
        /// What it answers when spoken to.
        public greeting: Text;
        private urges: Array<Urge>;
        private visits: Map;
        "(cons () (= pace 30))"
        "(cons ((string called drawn)) (= pace 30) (= name called) (= look drawn))"
    }

    /// A simple object: `(Item name look)`.
    Item: Thing {
        /// What `fire` shoots a copy of, or null.
        public shot: Option<Missile>;
        "(cons ()) (cons ((string called drawn)) (= name called) (= look drawn))"
    }

    /// A playing card, a counter or a piece: `(Card value)`. Its `look` may give it any text or art, and its `color` is its foreground.
    Card: Thing {
        /// 0 is empty, 1 a circle, 2 a square, and 33 to 126 a character. With two seats, a negative one is the second's, and only that seat may move it.
        public value: i32;
        /// Of a playing card: 1 for an ace to 13 for a king.
        public rank: i32;
        /// And `"spades"`, `"hearts"`, `"diamonds"` or `"clubs"`.
        public suit: Text;
        /// The colours behind it, of its border, and of its shape's outline.
        public background, border_color, pen_color: Text;
        /// In pixels, from its edges to its shape. With 0, they are its stack's.
        public left_margin, top_margin: f64;
        /// Whether a line goes round it, and whether what is under it shows through.
        public has_border, transparent: bool;
        /// Whether players may drag it, and drop others on it. Both start true.
        public can_drag, can_drop: bool;
        /// Whether nobody can tell which card it is.
        public face_down: bool;
        /// Where `gather` takes it: at first, the first stack that it lay in.
        public home: Option<CardStack>;
        // Tells it from all others, for bots. No view has it.
        private birth: i32;
        "(cons () (= can-drag true) (= can-drop true)) (cons ((int shown)) (= can-drag true) (= can-drop true) (= value shown))"
        r#"(func string character () (return (?: (<= 33 (&abs value) 126) (&chr (&abs value)) "")))"#
        r#"(func boolean is-red () (return (|| (== suit "hearts") (== suit "diamonds"))))"#
        r#"(func string title () (return (?: (== rank 0) name (+ (? ((== rank 1) "A") ((> rank 10) (&substr "JQKK" (&min 3 (- rank 11)) (&min 4 (- rank 10)))) (else (&str rank)))
             (? ((== suit "hearts") "♥") ((== suit "diamonds") "♦") ((== suit "clubs") "♣") (else "♠"))))))"#
    }

    /// A card that is rolled.
    Die: Card {
        /// How many sides it has (6), and the number that is up (1).
        public sides, pips: i32;
        "(cons () (= sides 6) (= pips 1))"
    }

    /// A thing that is not bound to cells: `(Missile look radius)` is a circle, and `(Missile look width height)` a rectangle, which moves in four directions. It starts `solid`, and nothing pushes one that is `fixed`.
    Missile: Thing {
        /// Its middle, in pixels.
        shown x, y: f64;
        /// Its velocity and its acceleration, in pixels and ticks.
        shown vx, vy, ax, ay: f64;
        /// The level that it is in, or null before `&launch`.
        shown level: Option<Level>;
        /// The share of its speed that it loses in a tick, and that it keeps in a bounce (1).
        public friction, bounce: f64;
        /// How hard it is to push (1), and the speed that it stays under, if that is above 0.
        public mass, top_speed: f64;
        /// The speed at which it is fired (10) or thrown (8).
        public launch_speed: f64;
        /// How far it is drawn turned, in radians, clockwise; and how much of it shows (1).
        public angle, opacity: f64;
        /// A colour that its picture is multiplied by.
        public tint: Text;
        /// Higher ones are drawn over lower ones.
        public z: i32;
        /// Missiles of one group, other than 0, pass through each other.
        public group: i32;
        /// Who threw or fired it. It passes out of them freely.
        public owner: Option<Character>;
        /// The stack that it moves, by `&vector`.
        shown cargo: Option<CardStack>;
        private spin, fade: f64;
        // Looks, each followed by its seconds.
        private cycle: Array<Any>;
        // While it rests: the first and the last column and row of the index that have it.
        private west, north, east, south: i32;
        private flying, thrown, fired: bool;
        // Whether it was last said to have started, and whether it has been sent another way since.
        private moving, turned: bool;
        // The times that it has been put somewhere at once.
        private warps: i32;
        // As handlers last heard.
        private was_hidden: bool;
        private parent, load: i32;
        "(proc _begin () (= solid true) (= bounce 1) (= mass 1) (= opacity 1) (= launch-speed 10))"
        "(cons () (_begin))"
        "(cons ((string drawn) (double size)) (_begin) (= look drawn) (= radius size))"
        "(cons ((string drawn) (double across down)) (_begin) (= look drawn) (= width across) (= height down))"
        "(func double speed () (return (&sqrt (+ (* _vx _vx) (* _vy _vy)))))"
        "(func double heading () (return (&atan2 _vy _vx)))"
    }

    /// What a ray has met.
    Hit {
        /// The thing or the border, and the cell. Either may be null.
        read thing: Option<Thing>;
        /// As `thing`.
        read cell: Option<Cell>;
        /// Where, how far along, and the direction away from it.
        read x, y, distance, normal_x, normal_y: f64;
    }

    /// A control in a cell: `(Widget kind text)`. A custom one is drawn from the things that it holds, and a group box or a panel holds other widgets.
    Widget: Thing {
        /// `label`, `htmlLabel`, `button`, `checkbox`, `radioButton`, `textEdit`, `memoEdit`, `htmlEdit`, `combobox`, `customMade`, `groupBox` or `panel`.
        public kind: Text;
        /// Its caption, or what has been typed in it.
        public text: Text;
        /// A combobox's lines.
        public choices: Array<Any>;
        /// The index of the line that is chosen, or -1.
        public selected: i32;
        /// Whether it is ticked, and whether it is greyed out.
        public checked, disabled: bool;
        /// Its background's colour, and its font's name.
        public background, font: Text;
        /// In points. With 0, it is 12.
        public font_size: f64;
        "(cons () (= selected -1))"
        "(cons ((string type caption)) (= selected -1) (= kind type) (= text caption))"
    }

    /// A wall along one side of a cell.
    Border: Thing {
        /// `"top"`, `"bottom"`, `"left"` or `"right"`, set before it is placed. Without one, it faces out of its grid, or else across the passage.
        public side: Text;
        /// In pixels. With 0, it is 3.
        public thickness: f64;
        private edge: i32;
        private line: Text;
    }

    /// A border that can be passed while it is open.
    Door: Border {
        /// A locked door needs a key before it opens.
        public open, locked: bool;
        /// The things that lock and unlock it, or their names or classes as strings.
        public keys: Array<Any>;
        /// The door in whose cell those who pass come out, or null.
        public target: Option<Door>;
        // The name of that door, until its files are built.
        private wanted: Text;
    }

    /// A gap in the wall of a room, a corridor or a maze.
    Opening: Border {}

    /// One square of a grid, or one place of a table: `(Cell look)`.
    Cell {
        /// Its ground's colour, and what is drawn on that.
        public color, look: Text;
        /// Whether nothing can walk into it.
        public solid: bool;
        /// Its column and its row.
        shown x, y: i32;
        /// The grid or the table that it is in.
        shown grid: Option<Grid>;
        private walls: i32;
        private top, borders: Option<Thing>;
        private frame: Option<Frame>;
        "(cons ()) (cons ((string drawn)) (= look drawn))"
    }

    /// A cell that holds cards, by these rules: `(CardStack name)`. Its `color` is its background.
    CardStack: Cell {
        /// What moves call it, and what is written in it while it is empty.
        public name, label: Text;
        /// The seat whose hand it is, as `"p1"`. Only that seat sees its cards, and takes them.
        public seat: Text;
        /// The number by which a `dest-list` names it.
        public container_id: i32;
        /// Where its cards may be dragged: stacks, rows and boards, or their numbers or names. With none, anywhere.
        public dest_list: Array<Any>;
        /// In pixels: from each card to the next. They shrink if that keeps the cards inside it.
        public left_offset, top_offset: f64;
        /// In pixels, from its cards' edges to their shapes.
        public left_margin, top_margin: f64;
        /// The colours of its border, and of the background and the foreground of a card that is selected.
        public border_color, selected_color, selected_foreground_color: Text;
        /// The font of its cards' characters.
        public font: Text;
        /// In points. With 0, they fit the card.
        public font_size: f64;
        /// Whether a line goes round it, and whether players know of it. Both start true.
        public has_border, visible: bool;
        /// Whether players may drag cards from it, and drop cards on it. Both start true.
        public can_drag, can_drop: bool;
        /// With one destination, whether a click sends its card there.
        public clickable: bool;
        /// Whether a drag takes a copy, and whether it takes a card at random.
        public infinite, random: bool;
        /// Whether any card may be dragged with all those above it, and whether any may be alone. With neither, only the top one may.
        public multi_drag, can_pick: bool;
        /// Whether its face-down cards lie a third as far apart.
        public tucked: bool;
        /// `"up"` or `"down"`, to turn each card that comes into it. In a hand, that is up unless it says.
        public face: Text;
        /// Which of `"flip"`, `"shuffle"`, `"deal"`, `"gather"` and `"sort"` players may do to it.
        public verbs: Array<Any>;
        /// Whether it follows its row's or its board's `def-stack` in all but its name, its seat, its number and its cards.
        public is_default: bool;
        private id, number: i32;
        private row: Option<RowGrid>;
        private vector: Option<Missile>;
        "(cons () (= has-border true) (= visible true) (= can-drag true) (= can-drop true))"
        "(cons ((string called)) (= name called) (= has-border true) (= visible true) (= can-drag true) (= can-drop true))"
    }

    /// A grid or a table: `(Grid name)`.
    Grid {
        /// What players and moves call it.
        public name: Text;
        /// The colours of its ground, of the lines between its cells, and of its walls.
        public color, line_color, wall_color: Text;
        /// In pixels. With 0, they are 1 and 3.
        public line_width, wall_width: f64;
        /// Whether nothing can walk into it.
        public solid: bool;
        /// Its size, in cells.
        shown columns, rows: i32;
        /// The level that it is in.
        shown level: Option<Level>;
        private id, fence: i32;
        private left, upper, size: f64;
        private across, down: Array<f64>;
        private cells: Map;
        // Its `LineList`, until the script's legend is known.
        private lines: Text;
        // While its level sleeps: its plain ground, as steps from key to key, each with one of the models.
        private packed: Text;
        private models: Array<Cell>;
        "(cons ()) (cons ((string called)) (= name called))"
    }

    /// A grid with walls between its cells.
    Maze: Grid {}

    /// A grid with a wall on every side.
    Room: Grid {}

    /// A grid with walls along its two long sides.
    Corridor: Grid {}

    /// What a row and a board of stacks have alike.
    CardGrid: Grid {
        /// The number by which a `dest-list` names all its stacks.
        public container_id: i32;
        /// The stack that its default stacks follow.
        public def_stack: Option<CardStack>;
        /// Whether players know of it. It starts true.
        public visible: bool;
        "(cons () (= visible true))"
    }

    /// A row or a column of stacks: `(RowGrid name def-stack)`.
    RowGrid: CardGrid {
        "(cons ()) (cons ((string called) (CardStack usual)) (= name called) (= def-stack usual))"
    }

    /// Rows of stacks, one under another: `(BoardGrid name def-stack)`.
    BoardGrid: CardGrid {
        "(cons ()) (cons ((string called) (CardStack usual)) (= name called) (= def-stack usual))"
    }

    /// A rectangle that holds grids and tables: `(Level name)`.
    Level {
        /// What players call it.
        public name: Text;
        /// Its background.
        public color: Text;
        /// Its record in `Levels`. Those of `levels/` and of the script follow.
        shown number: i32;
        private left, upper, width, height: f64;
        private group: Option<Multilevel>;
        private groups: Array<Multilevel>;
        private grids: Array<Grid>;
        private scenery: Option<Thing>;
        private npcs: Array<Npc>;
        private players: i32;
        // One more than the number of the files that it holds, and whether those have been built.
        private sheet: i32;
        private built, asleep: bool;
        "(cons ()) (cons ((string called)) (= name called))"
    }

    /// What a handler is given. A part that an event does not have is null, `""` or 0.
    Event {
        /// What it is about.
        public object: Option<Thing>;
        /// Who does it, and to whom.
        public source, dest: Option<Character>;
        /// The missile that takes part.
        public missile: Option<Missile>;
        /// Where it happens, or leads.
        public cell: Option<Cell>;
        /// That cell's grid.
        public grid: Option<Grid>;
        /// That grid's level.
        public level: Option<Level>;
        /// The key that was struck or the direction of a step, and what was said or typed.
        public key, text: Text;
        /// The direction of a collision, away from what was hit.
        public normal_x, normal_y: f64;
        /// Where a missile touched, or where the pointer is, in pixels.
        public x, y: f64;
        /// The same `object`, `source` and `cell`, if they are a card, a player and a stack.
        public card: Option<Card>;
        /// As `card`.
        public player: Option<Player>;
        /// As `card`; and the stack that a card is dragged from.
        public stack, origin: Option<CardStack>;
        private kind: i32;
        private mirrored: bool;
        private from, goal: Option<Cell>;
        private next: Option<Event>;
    }

    Multilevel {
        private parent, front: Option<Level>;
        private levels: Array<Level>;
        private stack: bool;
        private line_color: Text;
        private line_width: f64;
    }

    // What only a table's cell, or an unusual one of a grid, needs.
    Frame {
        private left, upper, width, height, padding, offset: f64;
        private horizontal, clipped: bool;
        private parent: Option<Cell>;
        private parts: Array<Cell>;
    }

    // What an NPC goes towards or away from: one thing, or else all that answer to a name.
    Urge {
        private thing: Option<Thing>;
        private name: Text;
        private range: i32;
        private avoids: bool;
    }

    // Where players begin. The kit has their look, and holds what they carry.
    Start {
        private cell: Option<Cell>;
        private class: Text;
        private kit: Option<Thing>;
    }

    // With no choices, the answer is typed.
    Question {
        private prompt: Text;
        private choices: Array<Any>;
    }

    Timer {
        private due: i64;
        private event: Text;
        private thing: Option<Thing>;
    }

    Log {
        private lines: Array<Line>;
        private forgotten: i32;
        // The id of its player, and a count of all that they have been told and shown.
        private reader, news: i32;
    }

    Line {
        private text, speaker, whispered_with: Text;
        private from: i32;
        private personal: bool;
    }

    Overlay {
        private text, color: Text;
        private x, y, size: f64;
    }

    // Music, or a sound that goes round and round.
    Track {
        private name: Text;
        private volume: f64;
        private fade, number: i32;
        private loops, music: bool;
    }

    // The root of a world's state.
    Realm {
        private levels: Array<Level>;
        private root: Option<Multilevel>;
        private starts: Array<Start>;
        private stock: Array<Thing>;
        private stacks: Array<CardStack>;
        private births, shuffles: i32;
        // The missiles that change with each tick, and the others by where they lie.
        private flying: Array<Missile>;
        private lying: Map;
        private overlays: Map;
        private tracks: Array<Track>;
        // Counts the changes to those two.
        private notices: i32;
        // The levels that hold files of their own, named doors, and those whose targets are not built yet.
        private hosts: Array<Level>;
        private doors: Map;
        private dangling: Array<Door>;
        // The players who have moved in this step, and the tick at which levels next go to sleep.
        private travellers: Array<Player>;
        private dusk: i64;
        // Whether any card has had a negative value, and whether the script keeps scores.
        private sided, scored: bool;
        private mover: Option<Player>;
        private players, legend: Map;
        private serial, turn: i32;
        private tick, draws: i64;
        // Cells that were made since plain ones were last forgotten, and how many were left then.
        private new_cells, old_cells: i32;
        private timers: Array<Timer>;
        // The handlers that ran out of fuel in a tick, each with the tick until which it rests.
        private resting: Map;
        private log: Option<Log>;
        private over, whispered: bool;
        private message: Text;
        private winners: Array<Player>;
        // These are in use only within an input.
        private event, first, last: Option<Event>;
        private made: Array<Any>;
        private asked: i32;
    }
}
