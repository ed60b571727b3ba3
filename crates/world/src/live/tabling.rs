//! Turns the records of cards, stacks, rows and boards into a world's.

use clix_vm::{Result, Slot, Type};

use super::building::Builder;
use super::{CARD, Card, CardGrid, CardStack, Die, Level, Record, RowGrid};
use crate::files::{FACES, Field, Id, Row, Table};
use crate::limits;
use crate::plan::Rect;

/// A stack that is to be laid out, with its own record and the one that it follows.
struct Planned<'a> {
    stack: CardStack,
    own: Option<Row<'a>>,
    usual: Option<Row<'a>>,
    rect: Rect,
}

fn position(row: Row<'_>) -> [f64; 2] {
    [Field::PosX, Field::PosY].map(|field| row.number(field))
}

fn size(row: Option<Row<'_>>, axis: usize) -> Option<f64> {
    row?.size([Field::Width, Field::Height][axis])
}

impl<'a> Builder<'a, '_> {
    pub fn cards(&mut self) -> Result<()> {
        let (plan, files) = (self.plan(), self.plan().files());
        files.rows(Table::Cards).try_for_each(|row| self.card(row))?;
        files.rows(Table::CardStacks).try_for_each(|row| self.stack(row))?;
        let groups = || [Table::BoardGrids, Table::RowGrids].into_iter().flat_map(|table| files.rows(table));
        groups().try_for_each(|row| self.group(row))?;
        let usual = Vec::from_iter(groups().filter_map(|row| row.index(Field::DefStack)));
        let lone = files
            .rows(Table::CardStacks)
            .filter(|row| plan.parent(row.id).is_some() || !usual.contains(&row.id.1));
        for row in groups().chain(lone).filter(|row| !plan.is_extra(row.id)) {
            let level = match plan.parent(row.id) {
                Some(level @ Id(Table::Levels, _)) => self.object(level),
                Some(_) => continue,
                None => self.first_level()?,
            };
            self.lay(row, level)?;
        }
        Ok(())
    }

    fn first_level(&mut self) -> Result<Level> {
        let first = self.world.levels_in_play().first().copied();
        first.map_or_else(|| self.world.make(), Ok)
    }

    fn lay(&mut self, row: Row<'a>, level: Level) -> Result<()> {
        let rows = match row.id.0 {
            Table::BoardGrids => self.board(row)?,
            Table::RowGrids if row.flag(Field::Horizontal) => {
                vec![self.row(Some(row), None, position(row), None)?]
            }
            Table::RowGrids => {
                self.row(Some(row), None, position(row), None)?.into_iter().map(|own| vec![own]).collect()
            }
            _ => {
                let rect = Rect {
                    at: position(row),
                    size: [0, 1].map(|axis| size(Some(row), axis).unwrap_or(CARD[axis])),
                };
                self.world.lay_stack(self.object(row.id), level, rect)?;
                return self.fill(self.object(row.id), row, false);
            }
        };
        let laid = Vec::from_iter(
            rows.iter().map(|row| Vec::from_iter(row.iter().map(|own| (own.stack, own.rect)))),
        );
        self.world.lay_stacks(self.object(row.id), level, &laid)?;
        for Planned { stack, own, usual, .. } in rows.into_iter().flatten() {
            own.map_or(Ok(()), |own| self.fill(stack, own, false))?;
            if let Some(usual) = usual.filter(|_| self.world.get(stack.top()).is_none()) {
                self.fill(stack, usual, true)?;
            }
        }
        Ok(())
    }

    fn usual(&self, group: Option<Row<'a>>) -> Option<Row<'a>> {
        Some(self.plan().files().row(Id(Table::CardStacks, group?.index(Field::DefStack)?)))
    }

    fn board(&mut self, board: Row<'a>) -> Result<Vec<Vec<Planned<'a>>>> {
        let rows = Vec::from_iter(self.plan().children(board.id, Table::RowGrids));
        let (count, [x, y]) = (board.whole(Field::Count).max(rows.len()), position(board));
        let shared = size(Some(board), 1).map(|height| height / count.max(1) as f64);
        let offset =
            board.size(Field::Offset).or(shared).or(size(self.usual(Some(board)), 1)).unwrap_or(CARD[1]);
        let mut room = limits::STACKS;
        let mut all = Vec::new();
        for index in (0..count).take(limits::STACKS) {
            all.push(self.row(
                rows.get(index).copied(),
                Some(board),
                [x, y + offset * index as f64],
                Some(offset),
            )?);
            // Laying them out refuses what is past the limit.
            let Some(left) = room.checked_sub(all[index].len()) else { break };
            room = left;
        }
        Ok(all)
    }

    /// A row by itself, or one of a board's, which need have no record. `height` is then the board's for each.
    fn row(
        &mut self,
        row: Option<Row<'a>>,
        board: Option<Row<'a>>,
        at: [f64; 2],
        height: Option<f64>,
    ) -> Result<Vec<Planned<'a>>> {
        let listed =
            Vec::from_iter(row.into_iter().flat_map(|row| self.plan().children(row.id, Table::CardStacks)));
        let given = row.map(|row| row.whole(Field::Count)).filter(|&count| count > 0);
        let count = given.or(board.map(|board| board.whole(Field::ColCount))).unwrap_or(0).max(listed.len());
        let along = usize::from(board.is_none() && row.is_some_and(|row| !row.flag(Field::Horizontal)));
        let usual = self.usual(row).or(self.usual(board));
        let shared = size(row, along).or(size(board, along)).map(|length| length / count.max(1) as f64);
        let offset = row
            .and_then(|row| row.size(Field::Offset))
            .or(shared)
            .or(size(usual, along))
            .or(height)
            .unwrap_or(CARD[along]);
        let mut room = [offset; 2];
        room[1 - along] = size(row, 1 - along).or(height).unwrap_or(CARD[1 - along]);
        let stacks = (0..count).map(|index| {
            let own = listed.get(index).copied();
            let stack = match own {
                Some(own) => self.object(own.id),
                None => self.world.default_stack(usual.map(|usual| self.object(usual.id)))?,
            };
            self.world.set(stack.row(), row.map(|row| self.object::<RowGrid>(row.id)));
            let follows = usual.filter(|_| self.world.get(stack.is_default()));
            let mut rect =
                Rect { at, size: [0, 1].map(|axis| size(follows.or(own), axis).unwrap_or(room[axis])) };
            rect.at[along] += offset * index as f64;
            Ok(Planned { stack, own, usual: follows, rect })
        });
        stacks.collect()
    }

    /// With a record's cards, or with copies of them.
    fn fill(&mut self, stack: CardStack, row: Row<'_>, copies: bool) -> Result<()> {
        if row.flag(Field::HasDeck) {
            self.world.add_deck(stack, None)?;
        }
        for card in Vec::from_iter(
            self.plan().children(row.id, Table::Cards).map(|card| self.object::<Card>(card.id)),
        ) {
            let card = if copies { Card::of(self.world.copy(*card)?.address()) } else { card };
            self.world.put_on(card, stack)?;
        }
        // It is the engine that has chance.
        if row.flag(Field::IsShuffled) {
            self.world.heap.push(self.world.held(self.world.realm().made()), stack.address().slot())?;
        }
        Ok(())
    }

    fn group(&mut self, row: Row<'a>) -> Result<()> {
        let group: CardGrid = self.object(row.id);
        self.world.set(group.container_id(), row.whole(Field::ContainerId) as i32);
        self.usual(Some(row))
            .into_iter()
            .for_each(|usual| self.world.set(group.def_stack(), Some(self.object(usual.id))));
        self.flag(group.visible(), row, Field::Visible);
        self.text(group.name(), row, Field::Name)
    }

    fn stack(&mut self, row: Row<'_>) -> Result<()> {
        let stack: CardStack = self.object(row.id);
        use Field::*;
        #[rustfmt::skip]
        let texts = [
            (stack.name(), Name), (stack.label(), Label), (stack.color(), BackgroundColor), (stack.border_color(), BorderColor),
            (stack.selected_color(), SelectedColor), (stack.selected_foreground_color(), SelectedForegroundColor),
            (stack.font(), FontName),
        ];
        #[rustfmt::skip]
        let numbers = [
            (stack.left_offset(), LeftOffset), (stack.top_offset(), TopOffset), (stack.left_margin(), LeftMargin),
            (stack.top_margin(), TopMargin), (stack.font_size(), FontSize),
        ];
        #[rustfmt::skip]
        let flags = [
            (stack.has_border(), HasBorder), (stack.can_drag(), CanDrag), (stack.can_drop(), CanDrop), (stack.visible(), Visible),
            (stack.clickable(), Clickable), (stack.infinite(), Infinite), (stack.random(), Random), (stack.tucked(), IsTucked),
            (stack.multi_drag(), MultiDrag), (stack.can_pick(), CanPick), (stack.is_default(), IsDefault),
        ];
        texts.into_iter().try_for_each(|(slot, field)| self.text(slot, row, field))?;
        numbers.into_iter().for_each(|(slot, field)| self.number(slot, row, field));
        flags.into_iter().for_each(|(slot, field)| self.flag(slot, row, field));
        self.world.set(stack.container_id(), row.whole(ContainerId) as i32);
        row.size(Seat).map_or(Ok(()), |seat| self.world.write(stack.seat(), &format!("p{seat}")))?;
        row.size(Face).map_or(Ok(()), |face| self.world.write(stack.face(), FACES[face as usize]))?;
        for id in row.indexes(DestList) {
            let id = self.world.heap.wrap(Type::Int, id as Slot)?;
            self.world.heap.push(self.world.held(stack.dest_list()), id)?;
        }
        for verb in row.texts(VerbList) {
            let verb = self.world.heap.new_text(verb)?;
            self.world.heap.push(self.world.held(stack.verbs()), verb.slot())?;
        }
        Ok(())
    }

    fn card(&mut self, row: Row<'_>) -> Result<()> {
        let card: Card = self.object(row.id);
        use Field::*;
        self.shape(*card, row)?;
        row.size(Rank)
            .map_or(Ok(()), |rank| self.world.make_playing(card, rank as usize, row.whole(Suit)))?;
        #[rustfmt::skip]
        let texts = [
            (card.name(), Name), (card.color(), ForegroundColor), (card.background(), BackgroundColor),
            (card.border_color(), BorderColor), (card.pen_color(), PenColor),
        ];
        #[rustfmt::skip]
        let flags = [
            (card.has_border(), HasBorder), (card.transparent(), Transparent), (card.face_down(), IsFaceDown),
            (card.can_drag(), CanDrag), (card.can_drop(), CanDrop),
        ];
        texts.into_iter().try_for_each(|(slot, field)| self.text(slot, row, field))?;
        flags.into_iter().for_each(|(slot, field)| self.flag(slot, row, field));
        self.number(card.left_margin(), row, LeftMargin);
        self.number(card.top_margin(), row, TopMargin);
        let value = row.given(Value).filter(|&value| value != 0.0).or(row
            .text(Character)
            .bytes()
            .next()
            .map(f64::from));
        value.into_iter().for_each(|value| self.world.set(card.value(), value as i32));
        self.world
            .cast::<Die>(card)
            .zip(row.size(Sides))
            .into_iter()
            .for_each(|(die, sides)| self.world.set(die.sides(), sides as i32));
        Ok(())
    }
}
