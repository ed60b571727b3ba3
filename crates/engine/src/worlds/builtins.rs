//! What the engine offers Clixtalk. A parameter that ends in `?` may be left out.

use clix_compiler::ir::Effects;
use clix_compiler::{Access, Builtin};
use clix_vm::{Fault, Flow, Heap, Ref, Result, Slot, Type};
use clix_world::live::{
    Card, CardGrid, CardStack, Cell, Character, Die, Door, Grid, Hit, Level, Missile, Npc, Player, Record,
    Thing,
};

use clix_world::shape::length;

use super::deeds::{Deed, Kind};
use super::host::{Host, Stage};
use super::layout::side;
use super::speech::clipped;
use crate::Setting;
use crate::builtins::builtins;
use crate::builtins::values::{IntoFlow, Value};

macro_rules! handles {
    ($($class:ident)*) => {$(
        impl Value for $class {
            fn from_slot(slot: Slot) -> Result<Self> {
                Ref::of(slot).checked().map(Self::of)
            }

            fn into_slot(self) -> Slot {
                self.address().slot()
            }
        }
    )*};
}
handles!(Card CardGrid CardStack Die Cell Character Door Grid Hit Level Missile Npc Player Thing);

builtins! {
    for Host<'_>, |host, heap|

    direct {}

    queries {}

    natives {
        print "void $print(string line)" SPEAKS |line: Ref| host.on(heap).print(line)?;
        random "long $random(long bound)" CHANCE |bound: Slot| host.on(heap).below(bound)?;
        fraction "double $fraction()" CHANCE | | host.on(heap).fraction()?;
        shuffle "void $shuffle(sequence s)" CHANCE |sequence: Slot| host.on(heap).shuffle(sequence)?;
        ran "void $ran(int line)" SPEAKS |line: i32| _ = host.lines.insert(line as u32);
        guest "int $guest(int number, any subject?)" MOVES CHANCE SPEAKS |number: i32, subject: Slot|
            super::guests::visit(host, heap, number, subject)?;

        /// Has a character of a level's lines stand for copies of a cell or a thing. One may stand for several.
        legend "void legend(string symbol, any model)" MOVES |symbol: Ref, model: Slot| {
            let symbol = clipped(heap.text(symbol)).to_owned();
            host.on(heap).world.define(&symbol, model)?
        };
        /// Makes a level that is one grid, and draws these lines in it.
        level "Grid level(string name, array lines)" MOVES |name: Ref, lines: Ref| host.on(heap).level(name, lines)?;
        /// Fills a grid from lines of text, by the legend. `@` is where players begin, `#` is rock, and `.` is floor.
        draw "void draw(Grid grid, array lines)" MOVES |grid: Grid, lines: Ref| host.on(heap).draw(grid, lines)?;
        /// Puts a new `Grid`, `Maze`, `Room` or `Corridor` in a level, so many cells from its corner, and gives it.
        add_grid "Grid add-grid(Level level, Grid grid, int columns, int rows, double x?, double y?)" MOVES
            |level: Level, grid: Grid, columns: i32, rows: i32, x: f64, y: f64|
            host.on(heap).add_grid(level, grid, [columns, rows], [x, y])?;
        /// The same for a table, with the sizes of its columns and its rows in cells.
        add_table "Grid add-table(Level level, Grid table, array widths, array heights, double x?, double y?)" MOVES
            |level: Level, table: Grid, widths: Ref, heights: Ref, x: f64, y: f64|
            host.on(heap).add_table(level, table, [widths, heights], [x, y])?;
        /// Adds a place where players begin. Seats take these in turn.
        add_start "void add-start(Cell cell)" MOVES |cell: Cell| {
            let mut stage = host.on(heap);
            stage.world.add_start(stage.spot(cell)?)?
        };
        /// Walls a grid at random, so that one way leads between any two cells.
        maze "void maze(Grid grid)" CHANCE MOVES |grid: Grid| host.on(heap).maze(grid)?;
        /// Builds a plain wall on one side of a cell, or takes it away.
        wall "void wall(Cell cell, string side, boolean stands)" MOVES |cell: Cell, name: Ref, stands: bool| {
            let (side, mut stage) = (side(heap.text(name))?, host.on(heap));
            stage.world.set_wall(stage.spot(cell)?, side, stands)?
        };
        /// Has a table's cell cover so many columns and rows, and gives it.
        merge "Cell merge(Cell cell, int columns, int rows)" MOVES |cell: Cell, columns: i32, rows: i32| {
            let mut stage = host.on(heap);
            stage.world.merge(stage.spot(cell)?, [columns, rows]).map(|()| cell)?
        };
        /// Splits a cell into equal parts, across or else down, and gives them.
        divide "array divide(Cell cell, int parts, boolean across?)" MOVES |cell: Cell, parts: i32, across: bool| {
            let mut stage = host.on(heap);
            let parts = stage.world.divide(stage.spot(cell)?, parts, across)?;
            stage.world.array(parts)?
        };
        /// Sets a cell's padding and the offset between its things, in pixels, and whether it cuts off what sticks out.
        arrange "void arrange(Cell cell, double padding, double offset?, boolean across?, boolean clipped?)" MOVES
            |cell: Cell, padding: f64, offset: f64, across: bool, clips: bool| {
            let (mut stage, sane) = (host.on(heap), super::scenes::sane);
            stage.world.arrange(stage.spot(cell)?, sane(padding).max(0.0), sane(offset), [across, clips])?
        };
        /// Has two doors lead to each other.
        link "void link(Thing a, Thing b)" MOVES |a: Thing, b: Thing| {
            let mut world = host.on(heap).world;
            let (a, b) = world.cast::<Door>(a).zip(world.cast::<Door>(b)).ok_or_else(|| Fault::script("only doors are linked"))?;
            world.set(a.target(), Some(b));
            world.set(b.target(), Some(a))
        };
        /// Brings a level to the front of its stack, for all who are not in that stack.
        reveal "void reveal(Level level)" MOVES |level: Level| {
            let mut world = host.on(heap).world;
            world.get(level.group()).into_iter().for_each(|group| world.set(group.front(), Some(level)))
        };

        /// All the levels but the palette's, in the order of their numbers.
        levels "array levels()" EDITS | | {
            let mut world = host.on(heap).world;
            world.array(world.levels_in_play())?
        };
        /// A level's grids and tables, from the back.
        grids "array grids(Level level)" EDITS |level: Level| {
            let world = host.on(heap).world;
            world.heap.copy_list(world.held(level.grids()))?
        };
        /// The cell at a column and a row, or null outside the grid.
        cell "Cell cell(Grid grid, int x, int y)" EDITS |grid: Grid, x: i32, y: i32| {
            let mut stage = host.on(heap);
            stage.cell_or_null(stage.world.spot(grid, [x, y]))?
        };
        /// The cell that lies `"up"`, `"down"`, `"left"` or `"right"` of another, walls or no walls, or null.
        beside "Cell beside(Cell cell, string direction)" EDITS |cell: Cell, name: Ref| {
            let (side, mut stage) = (side(heap.text(name))?, host.on(heap));
            stage.world.heap.pay(30)?;
            stage.cell_or_null(stage.world.beyond(stage.spot(cell)?, side))?
        };
        /// What is in a cell, from the top, and then its borders.
        things "array things(Cell cell)" EDITS |cell: Cell| {
            let mut world = host.on(heap).world;
            world.array(Vec::from_iter(world.stacked(cell.top()).chain(world.stacked(cell.borders()))))?
        };
        /// What a thing holds, with a character's primary object first.
        items "array items(Thing holder)" EDITS |holder: Thing| {
            let mut world = host.on(heap).world;
            world.array(Vec::from_iter(world.stacked(holder.top())))?
        };
        /// The first thing in a cell that has this name, or is of a class that has, or null.
        at "Thing at(Cell cell, string name)" EDITS |cell: Cell, name: Ref| {
            let mut stage = host.on(heap);
            let things = Vec::from_iter(stage.world.stacked(cell.top()).chain(stage.world.stacked(cell.borders())));
            stage.answering(things, name)?.first().copied()
        };
        /// The same among what a thing holds.
        carried "Thing carried(Thing holder, string name)" EDITS |holder: Thing, name: Ref| {
            let mut stage = host.on(heap);
            stage.answering(stage.world.stacked(holder.top()).collect(), name)?.first().copied()
        };
        /// The same in the whole world, which takes a while in a large one.
        named "Thing named(string name)" EDITS |name: Ref| {
            let mut stage = host.on(heap);
            let things = stage.world.everything()?;
            stage.answering(things, name)?.first().copied()
        };
        /// All such things in the world, level by level and row by row.
        all "array all(string name)" EDITS |name: Ref| {
            let mut stage = host.on(heap);
            let things = stage.world.everything()?;
            let found = stage.answering(things, name)?;
            stage.world.array(found)?
        };
        /// Those within so many cells of a thing, across and down, with the nearest first, and then the missiles.
        near "array near(Thing thing, string name, int cells)" EDITS |thing: Thing, name: Ref, cells: i32| {
            let mut stage = host.on(heap);
            let around = stage.world.whereabouts(thing).and_then(|spot| Some((stage.world.level_of(spot)?, stage.world.window(spot, cells))));
            let things = around.map_or(Ok(Vec::new()), |(level, window)| stage.world.things_near(level, window))?;
            let missiles = around.map_or(Vec::new(), |(level, window)| stage.world.missiles_near(level, window));
            let found = stage.answering(things.into_iter().chain(missiles.into_iter().map(|own| *own)).collect(), name)?;
            stage.world.array(found.into_iter().filter(|&other| other != thing))?
        };
        /// The direction of a thing's first step on a shortest way to a cell, or `""`.
        way "string way(Thing thing, Cell goal)" EDITS |thing: Thing, goal: Cell| {
            let mut stage = host.on(heap);
            let direction = stage.direction(thing, stage.spot(goal)?)?;
            stage.world.heap.new_text(direction)?
        };
        /// The players who are here, and not out.
        players "array players()" EDITS | | {
            let mut stage = host.on(heap);
            stage.world.array(stage.playing())?
        };

        /// Puts a thing in a cell at once, whatever is in the way, and gives it. A border goes on its `side`.
        place "Thing place(Thing thing, Cell cell)" MOVES |thing: Thing, cell: Cell| {
            host.on(heap).bring(thing, |stage| stage.world.place(thing, stage.spot(cell)?)).map(|()| thing)?
        };
        /// Puts a thing in another at once, and gives it.
        hand "Thing hand(Thing thing, Thing holder)" MOVES |thing: Thing, holder: Thing| {
            host.on(heap).bring(thing, |stage| stage.world.hand(thing, holder)).map(|()| thing)?
        };
        /// Takes a thing out of its cell or its holder, to be put somewhere later.
        lift "void lift(Thing thing)" MOVES |thing: Thing| host.on(heap).world.lift(thing)?;
        /// A new thing with the same fields, which holds copies of the same things.
        copy "Thing copy(Thing thing)" EDITS |thing: Thing| host.on(heap).world.copy(thing)?;
        /// Takes a thing out of the world for good.
        destroy "void destroy(Thing thing)" MOVES |thing: Thing| host.on(heap).destroy(thing)?;

        /// Has a thing try a step, after the present event.
        step "void step(Thing thing, string direction)" MOVES |thing: Thing, name: Ref| {
            let (side, mut stage) = (side(heap.text(name))?, host.on(heap));
            stage.ask_for(&stage.step_deed(thing, None, side))?
        };
        /// Has it try a jump to a cell, after the present event.
        jump "void jump(Thing thing, Cell cell)" MOVES |thing: Thing, cell: Cell| {
            let mut stage = host.on(heap);
            let deed = Deed { cell: Some(cell), ..stage.about(Kind::Jump, thing) };
            stage.ask_for(&stage.located(deed))?
        };
        /// Has a character try a verb, after the present event, by the rules that hold for players.
        act "void do(Character who, string verb, Thing object?, Character dest?)" MOVES
            |who: Character, verb: Ref, object: Option<Thing>, dest: Option<Character>| {
            let mut stage = host.on(heap);
            let kind = stage.game.kind(stage.world.heap.text(verb)).filter(|&kind| stage.game.verbs().any(|verb| verb == kind));
            let unknown = || Fault::script(format!("there is no verb called `{}`", clipped(stage.world.heap.text(verb))));
            let deed = stage.verb(kind.ok_or_else(unknown)?, who, object, dest)?;
            stage.ask_for(&deed)?
        };
        /// Has a character talk, after the present event. With someone to say it to, it whispers.
        talk "void talk(Character who, string text, Character dest?)" SPEAKS
            |who: Character, text: Ref, dest: Option<Character>| {
            let (text, mut stage) = (clipped(heap.text(text)).to_owned(), host.on(heap));
            let deed = stage.verb(if dest.is_some() { Kind::Whisper } else { Kind::Talk }, who, None, dest)?;
            stage.ask_for(&Deed { text, ..deed })?
        };
        /// Ends the handler, undoes it, and fails the event with this reason. A player's move is refused whole.
        refuse "void refuse(string reason)" ENDS |reason: Ref| {
            host.refusal = Some(clipped(heap.text(reason)).to_owned());
            if host.console.is_some() { Err(Fault::script("there is nothing to refuse outside a game"))? } else { Flow::Halt }
        };
        /// Draws an NPC to a thing, or to all that have a name or a class of that name, within so many cells.
        attract "void attract(Npc npc, any target, int cells)" MOVES |npc: Npc, target: Slot, cells: i32|
            host.on(heap).urge(npc, target, cells, false)?;
        /// Has it keep away from them, which comes first.
        avoid "void avoid(Npc npc, any target, int cells)" MOVES |npc: Npc, target: Slot, cells: i32|
            host.on(heap).urge(npc, target, cells, true)?;
        /// Ends all that attracts it and that it avoids.
        calm "void calm(Npc npc)" MOVES |npc: Npc| host.on(heap).world.clear(npc.urges())?;

        /// Makes a level to play cards on, of so many pixels. Unless it is given a colour, it is green.
        table "Level table(double width, double height, string color?)" MOVES |width: f64, height: f64, color: Option<Ref>|
            host.on(heap).table([width, height], color)?;
        /// Puts a new stack on a table, so many pixels from its corner, and gives it. With no size, it is 70 by 98.
        add_stack "CardStack add-stack(Level table, CardStack stack, double x, double y, double width?, double height?)" MOVES
            |table: Level, stack: CardStack, x: f64, y: f64, width: f64, height: f64|
            host.on(heap).add_stack(table, stack, [x, y], [width, height])?;
        /// The same for a `RowGrid` or a `BoardGrid`, with the size of each stack and the gap between them. Gives its stacks.
        add_stacks "array add-stacks(Level table, CardGrid grid, int columns, int rows, double x, double y, double width?, double height?, double gap?)" MOVES
            |table: Level, grid: CardGrid, columns: i32, rows: i32, x: f64, y: f64, width: f64, height: f64, gap: f64|
            host.on(heap).add_stacks(table, grid, [columns, rows], [[x, y], [width, height]], gap)?;
        /// Gives each seat a hand, like a model if there is one. Players see their own at the bottom.
        add_hands "void add-hands(Level table, CardStack model?)" MOVES |table: Level, model: Option<CardStack>|
            host.on(heap).add_hands(table, model)?;
        /// Puts the 52 playing cards on a stack, in order and face down, as copies of a model if there is one.
        add_deck "void add-deck(CardStack stack, Card model?)" MOVES |stack: CardStack, model: Option<Card>|
            host.on(heap).world.add_deck(stack, model)?;
        /// Shuffles a stack.
        shuffle_cards "void shuffle-cards(CardStack stack)" CHANCE MOVES |stack: CardStack| host.on(heap).shuffle_stack(stack)?;
        /// Puts a stack in order of suit and rank.
        sort_cards "void sort-cards(CardStack stack)" MOVES |stack: CardStack| host.on(heap).world.sort(stack)?;
        /// Moves so many cards, one at a time, from the top of one stack to another. Gives how many there were.
        deal "int deal(CardStack from, CardStack to, int count)" MOVES |from: CardStack, to: CardStack, count: i32|
            host.on(heap).deal(from, to, count)?;
        /// A stack's cards, from the bottom.
        cards "array cards(CardStack stack)" EDITS |stack: CardStack| {
            let mut world = host.on(heap).world;
            world.array(world.cards(stack))?
        };
        /// How many they are.
        count "int count(CardStack stack)" EDITS |stack: CardStack| {
            let world = host.on(heap).world;
            let count = world.cards_down(stack).count();
            world.heap.pay(count).map(|()| count as i32)?
        };
        /// The top one, or null.
        top "Card top(CardStack stack)" EDITS |stack: CardStack| host.on(heap).world.cards_down(stack).next();
        /// A card, with those that would be dragged along with it.
        run "array run(Card card)" EDITS |card: Card| {
            let mut stage = host.on(heap);
            stage.world.array(stage.run_of(card))?
        };
        /// Rolls a die, and gives its number.
        roll "int roll(Die die)" CHANCE MOVES |die: Die| host.on(heap).roll(die)?;

        /// Puts a missile's middle at a point of a level at once, in pixels, and gives it.
        launch "Missile launch(Missile missile, Level level, double x, double y)" MOVES
            |missile: Missile, level: Level, x: f64, y: f64| host.on(heap).launch(missile, level, [x, y]).map(|()| missile)?;
        /// Sets its velocity, in pixels a tick.
        velocity "void velocity(Missile missile, double x, double y)" MOVES |missile: Missile, x: f64, y: f64|
            host.on(heap).world.set_velocity(missile, [x, y])?;
        /// Sends it on a new course. A heading is in radians, clockwise from the right.
        impel "void impel(Missile missile, double heading, double speed)" MOVES |missile: Missile, heading: f64, speed: f64|
            host.on(heap).impel(missile, heading, speed)?;
        /// Sets what is added to its velocity in each tick.
        accelerate "void accelerate(Missile missile, double x, double y)" MOVES |missile: Missile, x: f64, y: f64|
            host.on(heap).set_rates(missile, [(missile.ax(), x), (missile.ay(), y)])?;
        /// Sets the radians by which it turns in each tick.
        spin "void spin(Missile missile, double rate)" MOVES |missile: Missile, rate: f64|
            host.on(heap).set_rates(missile, [(missile.spin(), rate)])?;
        /// Has it fade away in so many ticks, and then be destroyed. With 0, it fades no more.
        fade "void fade(Missile missile, int ticks)" MOVES |missile: Missile, ticks: i32| {
            let mut stage = host.on(heap);
            let rate = if ticks > 0 { stage.world.get(missile.opacity()).max(1e-9) / f64::from(ticks) } else { 0.0 };
            stage.set_rates(missile, [(missile.fade(), rate)])?
        };
        /// Adds a look to those that it goes round, for so many seconds. With 0, it has none.
        cycle "void cycle(Missile missile, string look, double seconds)" MOVES |missile: Missile, look: Ref, seconds: f64|
            host.on(heap).add_to_cycle(missile, look, seconds)?;
        /// The missile that moves a stack of cards, in any direction.
        vector "Missile vector(CardStack stack)" MOVES |stack: CardStack| host.on(heap).vector(stack)?;
        /// Has a player see from a missile, and throw from it. With none, they see from their handle.
        follow "void follow(Player who, Missile body?)" MOVES |who: Player, body: Option<Missile>|
            host.on(heap).world.set(who.body(), body);
        /// Where a thing's middle is, in pixels.
        x_of "double x-of(Thing thing)" EDITS |thing: Thing| host.on(heap).shape_of(thing)?.middle[0];
        /// The same, down.
        y_of "double y-of(Thing thing)" EDITS |thing: Thing| host.on(heap).shape_of(thing)?.middle[1];
        /// The pixels from one thing's middle to another's.
        distance "double distance(Thing from, Thing to)" EDITS |from: Thing, to: Thing| length(host.on(heap).offset(from, to)?);
        /// And the heading.
        bearing "double bearing(Thing from, Thing to)" EDITS |from: Thing, to: Thing|
            host.on(heap).offset(from, to).map(|[x, y]| libm::atan2(y, x))?;
        /// Whether two things overlap, or are less than a pixel apart.
        touching "boolean touching(Thing a, Thing b)" EDITS |a: Thing, b: Thing| {
            let stage = host.on(heap);
            stage.shape_of(a)?.gap(stage.shape_of(b)?).0 < 1.0
        };
        /// The first wall or solid thing within so many pixels of a thing's middle, or null.
        ray "Hit ray(Thing from, double heading, double reach)" EDITS |from: Thing, heading: f64, reach: f64|
            host.on(heap).ray(from, heading, reach)?;
        /// The x and the y of each corner of a short way round what is still, to a point or as near as can be, on a grid of so many pixels (20).
        path "array path(Thing mover, double x, double y, double step?)" EDITS |mover: Thing, x: f64, y: f64, step: f64|
            host.on(heap).path(mover, [x, y], step)?;
        /// Whether a player has one of the `buttons` of `game.toml` down. The shortest press counts for a tick.
        held "boolean held(Player who, string button)" EDITS |who: Player, name: Ref| {
            let stage = host.on(heap);
            stage.button_of(who, stage.world.heap.text(name))?.contains(&true)
        };
        /// Whether it has gone down since the last tick.
        pressed "boolean pressed(Player who, string button)" EDITS |who: Player, name: Ref| {
            let stage = host.on(heap);
            stage.button_of(who, stage.world.heap.text(name))?[0]
        };
        /// Plays a sound of `assets/`, at a volume of up to 1, to everyone or to those who see where a thing is.
        sound "void sound(string name, double volume?, Thing source?)" SPEAKS |name: Ref, volume: f64, source: Option<Thing>|
            host.on(heap).sound(name, volume, source)?;
        /// Plays music in place of the last, once or round and round, and fades from that in so many ticks.
        music "void music(string name, double volume?, boolean loops?, int fade?)" SPEAKS
            |name: Ref, volume: f64, loops: bool, fade: i32| host.on(heap).play_track(name, volume, fade, [loops, true])?;
        /// Plays a sound round and round, or takes it to this volume in so many ticks.
        repeat "void loop(string name, double volume?, int fade?)" SPEAKS |name: Ref, volume: f64, fade: i32|
            host.on(heap).play_track(name, volume, fade, [true, false])?;
        /// Ends a sound that loops, or with `""` the music, in so many ticks.
        hush "void hush(string name?, int fade?)" SPEAKS |name: Option<Ref>, fade: i32| host.on(heap).hush(name, fade)?;
        /// Writes over everyone's picture, or one player's, in place of the text with that id. Its middle and its size are in hundredths of the picture. `""` takes it away.
        overlay "void overlay(string id, string text, double x?, double y?, double size?, string color?, Player who?)" SPEAKS
            |id: Ref, text: Ref, x: f64, y: f64, size: f64, color: Option<Ref>, who: Option<Player>|
            host.on(heap).overlay([id, text], [x, y, size], color, who)?;

        /// The player whose turn it is. The first seat begins.
        turn "Player turn()" EDITS | | {
            let stage = host.on(heap);
            stage.require_turns().map(|()| stage.world.get(stage.world.realm().mover()))?
        };
        /// Ends the turn. The next is this player's, or else the next seat's.
        next_turn "void next-turn(Player who?)" MOVES |who: Option<Player>| host.on(heap).next_turn(who)?;
        /// Asks a player to choose, or with no choices to type, and goes on at once. Their answer raises `answer`.
        ask "void ask(Player who, string prompt, array choices?)" SPEAKS |who: Player, prompt: Ref, choices: Option<Ref>|
            host.on(heap).ask(who, prompt, choices)?;
        /// Adds to a player's score.
        score "void score(Player who, int points)" SPEAKS |who: Player, points: i32| {
            let mut world = host.on(heap).world;
            world.count(who.score(), points);
            world.set(world.realm().scored(), true)
        };

        /// The ticks so far, at 60 a second.
        now "long now()" EDITS | | host.on(heap).now() as Slot;
        /// Raises an event of the game's own after so many ticks, about a thing. With 0, it follows the present event.
        after "void after(int ticks, event name, Thing object?)" MOVES |ticks: i32, name: Ref, object: Option<Thing>|
            host.on(heap).after(ticks, name, object)?;
        /// Gives a line to one player. An NPC is told nothing.
        tell "void tell(Character who, string line)" SPEAKS |who: Character, line: Ref| {
            let line = clipped(heap.text(line)).to_owned();
            host.on(heap).tell(Some(who), &line)?
        };
        /// Keeps a figure on a player's screen. `""` takes it away.
        show "void show(Player who, string label, any value)" SPEAKS |who: Player, label: Ref, value: Slot|
            host.on(heap).show(who, label, value)?;
        /// The id of a player's account, which is the same in every match, or 0 for a guest or an NPC.
        user "long user(Character who)" EDITS |who: Character| {
            let world = host.on(heap).world;
            world.cast::<Player>(who).map_or(0, |who| world.get(who.account()) as Slot)
        };
        /// The inside of the handle that they have chosen, as a `look`, or `""`. It shows while their own `look` is `""`.
        handle "string handle(Player who)" EDITS |who: Player| host.on(heap).world.held(who.face());
        /// A copy of a value from their [record](worlds.md#records), or else `otherwise`, or null.
        recall "any recall(Character who, string key, any otherwise?)" EDITS |who: Character, key: Ref, otherwise: Slot|
            host.on(heap).recall(who, key, otherwise)?;
        /// Puts a copy of a value in their record. With null, it takes the key out.
        remember "void remember(Character who, string key, any value)" MOVES |who: Character, key: Ref, value: Slot|
            host.on(heap).remember(who, key, value)?;
        /// Asks a player to [pay](money.md#trades-in-a-game) another, or with null the game's designer, for `what`. The event `paid` or `unpaid` follows, about the thing. False if they have yet to answer another.
        trade "boolean trade(Character payer, Character payee, int credits, string what, event paid, Thing object?, event unpaid?)" MOVES
            |payer: Character, payee: Option<Character>, credits: i32, what: Ref, paid: Ref, object: Option<Thing>, unpaid: Option<Ref>|
            host.on(heap).trade((payer, payee), credits, what, [Some(paid), unpaid], object)?;
        /// The value that this match has for an option of `game.toml`.
        option "any option(string name)" EDITS |name: Ref| host.on(heap).option(name)?;
        /// Ends the game, with the players who have won.
        finish "void finish(string message, array winners?)" ENDS |message: Ref, winners: Option<Ref>|
            host.on(heap).finish(message, winners)?;
    }
}

impl Stage<'_, '_> {
    fn answering(&mut self, mut things: Vec<Thing>, name: Ref) -> Result<Vec<Thing>> {
        self.world.heap.pay((4 + self.world.heap.text_bytes(name).len() / 8) * things.len())?;
        things.retain(|&thing| self.world.answers_to(thing, self.world.heap.text(name)));
        Ok(things)
    }

    fn option(&mut self, name: Ref) -> Result<Slot> {
        let (heap, options) = (&mut *self.world.heap, &self.game.settings.options);
        let name = clipped(heap.text(name));
        let option = options
            .get(name)
            .ok_or_else(|| Fault::script(format!("game.toml has no option called `{name}`")))?;
        match self
            .host
            .setup
            .options
            .get(name)
            .and_then(|text| option.read(text).ok())
            .unwrap_or(option.default.clone())
        {
            Setting::Flag(flag) => heap.wrap(Type::Bool, flag.into()),
            Setting::Number(number) => heap.wrap(Type::Int, number as Slot),
            Setting::Text(text) => heap.new_text(&text).map(Ref::slot),
        }
    }
}
