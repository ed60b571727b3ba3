//! Lays out a grid from lines of text, with a legend that says what each character stands for.

use clix_vm::{Fault, Kind, Ref, Result, Slot};

use super::{Cell, Grid, Record, Spot, Start, Thing, World};

/// What these mean unless the legend says otherwise.
const START: char = '@';
const ROCK: char = '#';
const FLOOR: [char; 2] = ['.', ' '];

impl World<'_> {
    /// Adds a cell or a thing to what a character stands for.
    pub fn define(&mut self, symbol: &str, meaning: Slot) -> Result<()> {
        if symbol.chars().count() != 1 {
            return Err(Fault::script("a legend's symbol is one character"));
        }
        if self.as_record::<Cell>(meaning).is_none() && self.as_record::<Thing>(meaning).is_none() {
            return Err(self.heap.misfit(&self.roster.types, meaning, "a Cell or a Thing"));
        }
        let known = self.look_up(self.realm().legend(), symbol).map(Ref::of);
        let meanings = known.map_or_else(|| self.heap.new_list(Kind::Ref, 1), Ok)?;
        self.heap.push(meanings, meaning)?;
        self.put(self.realm().legend(), symbol, meanings.slot())
    }

    /// Gives the things that it made. All the cells come first, so that doors can tell which way to face.
    pub fn letter(&mut self, grid: Grid, lines: &[String]) -> Result<Vec<Thing>> {
        let (mut things, mut rock) = (Vec::new(), None);
        for (y, line) in (0..).zip(lines) {
            for (x, symbol) in (0..).zip(line.chars()) {
                let problem =
                    |what: &str| Fault::script(format!("`{symbol}`, in column {x} of row {y}, is {what}"));
                let spot = self.spot(grid, [x, y]).ok_or_else(|| problem("outside the grid"))?;
                self.heap.pay(4 + self.heap.map_length(self.held(self.realm().legend())))?;
                let meanings = self.look_up(self.realm().legend(), symbol.encode_utf8(&mut [0; 4]));
                for meaning in meanings.map_or(Vec::new(), |list| self.heap.items(Ref::of(list)).to_vec()) {
                    things.extend(self.as_record::<Thing>(meaning).map(|thing| (thing, [x, y])));
                    self.as_record(meaning).map_or(Ok(()), |model| self.pave(grid, [x, y], model))?;
                }
                match symbol {
                    START => self.add_start(spot)?,
                    ROCK if meanings.is_none() => {
                        let model = rock.map_or_else(|| self.rock(), Ok)?;
                        self.pave(grid, [x, y], *rock.insert(model))?;
                    }
                    _ if meanings.is_some() || FLOOR.contains(&symbol) => {}
                    _ => return Err(problem("not in the legend: add it with `&legend`")),
                }
            }
        }
        let placed = things.into_iter().map(|(model, at)| {
            let thing = self.copy(model)?;
            self.spot(grid, at).map_or(Ok(()), |spot| self.place(thing, spot)).map(|()| thing)
        });
        placed.collect()
    }

    fn rock(&mut self) -> Result<Cell> {
        let rock: Cell = self.make()?;
        self.set(rock.solid(), true);
        self.write(rock.look(), "terrain/wall").map(|()| rock)
    }

    pub fn add_start(&mut self, spot: Spot) -> Result<()> {
        let (start, cell) = (self.make::<Start>()?, self.cell(Spot { cell: None, ..spot })?);
        self.set(start.cell(), Some(cell));
        self.push(self.realm().starts(), start)
    }

    /// Puts a copy of a cell in a grid, with the walls and the things of the one that was there.
    fn pave(&mut self, grid: Grid, at: [i32; 2], model: Cell) -> Result<()> {
        let old = self.spot(grid, at).and_then(|spot| spot.cell);
        if self.frame(old).is_some() {
            return Err(Fault::script("a legend cannot replace a cell that is merged, split or arranged"));
        }
        let cell = Cell::of(self.heap.duplicate(&self.roster.types, model.address())?);
        self.set(cell.frame(), None);
        self.set(cell.walls(), self.get(old.unwrap_or(model).walls()));
        for (top, old) in [(cell.top(), old.map(Cell::top)), (cell.borders(), old.map(Cell::borders))] {
            self.set(top, old.and_then(|old| self.get(old)));
            old.into_iter().for_each(|old| self.set(old, None));
            self.piled(top).into_iter().for_each(|thing| self.set(thing.cell(), Some(cell)));
        }
        if let Some(old) = old {
            self.set(old.grid(), None);
            let starts = Vec::from_iter(self.each(self.realm().starts()).map(Start::cell));
            starts.into_iter().for_each(|start| {
                self.set(start, self.get(start).map(|own| if own == old { cell } else { own }))
            });
        }
        self.install(cell, grid, at, [1, 1])
    }
}
