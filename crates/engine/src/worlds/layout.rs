//! The built-ins that make levels, between a script's values and the world's.

use clix_vm::{Fault, Ref, Result};
use clix_world::limits::{CELL, EXTENT, TRACKS};
use clix_world::live::{CARD, CardGrid, CardStack, Cell, Grid, Level, Side, Spot};
use clix_world::plan::{Rect, Tracks};

use super::deeds::Kind;
use super::host::{Stage, draw};

/// The columns and the rows of the field that a world with no level gets.
const FIELD: [i32; 2] = [16, 12];
/// Between its cells, and those of a level that is drawn from lines.
const LINES: &str = "#00000014";

const FELT: &str = "#1f6a4c";
/// Pixels between hands, and round them.
const RIM: f64 = 12.0;

pub(super) fn side(name: &str) -> Result<Side> {
    Side::named(name).ok_or_else(|| Fault::script("a direction is \"up\", \"down\", \"left\" or \"right\""))
}

fn pixels(cells: f64) -> Result<f64> {
    let is_within = (0.0..=EXTENT).contains(&(cells * CELL));
    is_within
        .then_some(cells * CELL)
        .ok_or_else(|| Fault::script(format!("a length is from 0 to {} cells", EXTENT / CELL)))
}

fn counted(count: usize) -> Result<usize> {
    let limit =
        || Fault::script(format!("a grid or a table has from 1 to {TRACKS} rows, and as many columns"));
    (1..=TRACKS).contains(&count).then_some(count).ok_or_else(limit)
}

impl Stage<'_, '_> {
    pub(super) fn spot(&self, cell: Cell) -> Result<Spot> {
        self.world.spot_of(cell).ok_or_else(|| Fault::script("this cell is in no grid"))
    }

    pub(super) fn cell_or_null(&mut self, spot: Option<Spot>) -> Result<Option<Cell>> {
        spot.map(|spot| self.world.cell(spot)).transpose()
    }

    pub(super) fn add_grid(
        &mut self,
        level: Level,
        grid: Grid,
        counts: [i32; 2],
        at: [f64; 2],
    ) -> Result<Grid> {
        let [across, down] =
            counts.map(|count| counted(count as usize).map(|count| Tracks::Even { count, size: CELL }));
        self.world.add_grid(grid, level, [pixels(at[0])?, pixels(at[1])?], &[across?, down?]).map(|()| grid)
    }

    pub(super) fn add_table(
        &mut self,
        level: Level,
        table: Grid,
        sizes: [Ref; 2],
        at: [f64; 2],
    ) -> Result<Grid> {
        let heap = &*self.world.heap;
        let [across, down] = sizes.map(|sizes| {
            let mut end = 0.0;
            let ends = heap.items(sizes)[..counted(heap.length(sizes))?].iter().map(|&size| {
                end += heap
                    .value(size)
                    .number()
                    .ok_or_else(|| heap.misfit(&self.game.roster.types, size, "a number"))?
                    .max(0.0);
                pixels(end)
            });
            ends.collect::<Result<_>>().map(Tracks::Uneven)
        });
        self.world.add_grid(table, level, [pixels(at[0])?, pixels(at[1])?], &[across?, down?]).map(|()| table)
    }

    fn texts(&mut self, lines: Ref) -> Result<Vec<String>> {
        let heap = &*self.world.heap;
        let mut room = heap.fuel() as usize;
        let texts = heap.items(lines)[..counted(heap.length(lines))?].iter().map(|&line| {
            let text = self
                .world
                .as_text(line)
                .ok_or_else(|| heap.misfit(&self.game.roster.types, line, "a string"))?;
            room = room.saturating_sub(counted(text.chars().take(TRACKS + 1).count().max(1))?);
            Ok(if room == 0 { String::new() } else { text.to_owned() })
        });
        let texts = texts.collect::<Result<Vec<_>>>()?;
        self.world.heap.pay(self.world.heap.fuel() as usize - room + 1).map(|()| texts)
    }

    pub(super) fn draw(&mut self, grid: Grid, lines: Ref) -> Result<()> {
        self.texts(lines).and_then(|lines| self.letter(grid, &lines))
    }

    pub(super) fn letter(&mut self, grid: Grid, lines: &[String]) -> Result<()> {
        let made = self.world.letter(grid, lines)?;
        made.into_iter().try_for_each(|thing| self.notify(&self.about(Kind::Created, thing)))
    }

    /// A level that is one grid, as large as its lines.
    pub(super) fn level(&mut self, name: Ref, lines: Ref) -> Result<Grid> {
        let (texts, level, grid) =
            (self.texts(lines)?, self.world.make::<Level>()?, self.world.make::<Grid>()?);
        let columns = texts.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        self.world.hold(level.name(), name);
        self.world.hold(grid.name(), name);
        self.world.write(grid.line_color(), LINES)?;
        self.add_grid(level, grid, [columns as i32, texts.len() as i32], [0.0; 2])?;
        self.draw(grid, lines).map(|()| grid)
    }

    pub(super) fn table(&mut self, size: [f64; 2], color: Option<Ref>) -> Result<Level> {
        let level: Level = self.world.make()?;
        match color {
            Some(color) => self.world.hold(level.color(), color),
            None => self.world.write(level.color(), FELT)?,
        }
        self.world.add_lone_level(level, [pixels(size[0] / CELL)?, pixels(size[1] / CELL)?]).map(|()| level)
    }

    /// A size that is left out is a card's.
    fn place_for(at: [f64; 2], size: [f64; 2]) -> Result<Rect> {
        let size = [0, 1].map(|axis| if size[axis] == 0.0 { CARD[axis] } else { size[axis] });
        at.into_iter().chain(size).try_for_each(|length| pixels(length / CELL).map(drop))?;
        Ok(Rect { at, size })
    }

    pub(super) fn add_stack(
        &mut self,
        level: Level,
        stack: CardStack,
        at: [f64; 2],
        size: [f64; 2],
    ) -> Result<CardStack> {
        self.world.lay_stack(stack, level, Self::place_for(at, size)?)?;
        self.give_hands();
        Ok(stack)
    }

    /// Each stack is of this size, and this far from the last.
    pub(super) fn add_stacks(
        &mut self,
        level: Level,
        group: CardGrid,
        counts: [i32; 2],
        first: [[f64; 2]; 2],
        gap: f64,
    ) -> Result<Ref> {
        let (first, [columns, rows]) = (
            Self::place_for(first[0], first[1])?,
            [counted(counts[0] as usize)?, counted(counts[1] as usize)?],
        );
        self.world.heap.pay(200 * columns * rows)?;
        let (usual, gap) = (self.world.get(group.def_stack()), super::scenes::sane(gap));
        let rows = (0..rows).map(|y| {
            let stacks = (0..columns).map(|x| {
                let by = [x as f64 * (first.size[0] + gap), y as f64 * (first.size[1] + gap)];
                Ok((self.world.default_stack(usual)?, first.shifted(by)))
            });
            stacks.collect::<Result<Vec<_>>>()
        });
        let rows = rows.collect::<Result<Vec<_>>>()?;
        self.world.lay_stacks(*group, level, &rows)?;
        self.world.array(rows.into_iter().flatten().map(|(stack, _)| stack))
    }

    /// The first seat's runs along the bottom, and the others share the top.
    pub(super) fn add_hands(&mut self, level: Level, model: Option<CardStack>) -> Result<()> {
        let ([width, height], count) = (self.world.level_rect(level).size, self.seat_count());
        let share = (width - RIM) / (count.max(2) - 1) as f64;
        for seat in 0..count {
            let hand = self.world.default_stack(model)?;
            let (own, other) = (0.23 * height, (0.15 * height).min(share));
            let rect = match seat {
                0 => Rect { at: [RIM, height - own - RIM], size: [width - 2.0 * RIM, own] },
                _ => Rect {
                    at: [RIM + share * (seat - 1) as f64, 2.5 * RIM],
                    size: [(share - RIM).max(1.0), other],
                },
            };
            let world = &mut self.world;
            let name = model.map_or("", |model| world.text(model.name())).to_owned();
            world.write(hand.name(), if name.is_empty() { "hand" } else { &name })?;
            world.write(hand.seat(), &self.game.seats[seat])?;
            world.set(hand.left_offset(), rect.size[1] * if seat == 0 { 0.6 } else { 0.2 });
            world.set(hand.is_default(), false);
            world.set(hand.can_pick(), !world.get(hand.multi_drag()));
            world.set(hand.has_border(), false);
            world.lay_stack(hand, level, rect)?;
        }
        self.give_hands();
        Ok(())
    }

    pub(super) fn maze(&mut self, grid: Grid) -> Result<()> {
        let seed = self.host.setup.seed;
        self.note_chance();
        self.world.carve(grid, |world, bound| Ok(draw(world, seed, bound as u64)? as usize))
    }

    /// So that the first lines of a new game can be played.
    pub(super) fn make_sure_of_ground(&mut self) -> Result<()> {
        if self.world.levels_in_play().is_empty() && !self.game.is_board() && !self.game.has_stick() {
            let (level, grid) = (self.world.make()?, self.world.make::<Grid>()?);
            self.add_grid(level, grid, FIELD, [0.0; 2])?;
            self.world.write(grid.line_color(), LINES)?;
            self.world
                .spot(grid, FIELD.map(|count| count / 2))
                .map_or(Ok(()), |spot| self.world.add_start(spot))?;
        }
        Ok(())
    }
}
