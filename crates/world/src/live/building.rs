//! Turns what a game's files describe into a world's first state.

use std::collections::BTreeMap;

use clix_vm::{Ref, Result};

use super::{
    Border, Cell, Door, Field as Slot, Grid, Level, Missile, Npc, Record, Side, Spot, Start, Text, Thing,
    Urge, Widget, World,
};
use crate::atlas::{Atlas, Sheet};
use crate::files::{Field, Id, Row, Table, WIDGETS};
use crate::plan::{Plan, Rect};

/// The objects that have been made for a sheet's records.
pub type Made = BTreeMap<Id, Ref>;

/// The records that need a constructor run, each with the engine's class that it is or extends.
pub fn wanted(plan: &Plan) -> impl Iterator<Item = (Row<'_>, &'static str)> {
    Table::ALL.iter().flat_map(|&table| plan.files().rows(table)).filter_map(|row| {
        let has_class = row.index(Field::ClassIdx).is_some();
        let base = match row.id.0 {
            Table::Cells if !has_class => return None,
            Table::CellBorders if is_plain_wall(row) => return None,
            _ => crate::atlas::base_class(row).filter(|&base| base != "Player")?,
        };
        Some((row, base))
    })
}

fn is_plain_wall(row: Row<'_>) -> bool {
    let is_usual = |field| row.value(field).is_none();
    crate::atlas::base_class(row) == Some("Border")
        && [Field::Color, Field::LineWidth, Field::Name, Field::ClassIdx, Field::PolyLine]
            .into_iter()
            .all(is_usual)
}

pub(super) struct Builder<'a, 'w> {
    pub world: &'a mut World<'w>,
    atlas: &'a Atlas,
    made: &'a Made,
    sheet: usize,
    /// The cell of each record of `Players`.
    starts: BTreeMap<Id, Cell>,
}

impl World<'_> {
    /// Builds one sheet. The game's own comes first.
    pub fn build(&mut self, atlas: &Atlas, sheet: usize, made: &Made) -> Result<()> {
        let levels = made.iter().filter(|(id, _)| id.0 == Table::Levels);
        levels.into_iter().try_for_each(|(_, &level)| self.enrol(Level::of(level)))?;
        Builder { world: self, atlas, made, sheet, starts: BTreeMap::new() }.sheet()?;
        let realm = self.realm();
        for (index, own) in (1..).zip(&atlas.sheets).filter(|_| sheet == 0) {
            if let Some(host) = self.host_of(own) {
                self.set(host.sheet(), index);
                self.set(host.asleep(), true);
                self.push(realm.hosts(), host)?;
            }
        }
        if let Some(host) = self.host_of(&atlas.sheets[sheet]) {
            self.set(host.built(), true);
            self.wake(host)?;
        }
        for door in Vec::from_iter(self.each(realm.dangling())) {
            if let Some(target) = self.look_up(realm.doors(), self.text(door.wanted())) {
                self.set(door.target(), self.as_record(target));
                self.remove(realm.dangling(), door)?;
            }
        }
        Ok(())
    }

    /// The level that a sheet lies in.
    pub fn host_of(&self, sheet: &Sheet) -> Option<Level> {
        self.each(self.realm().levels()).nth(sheet.host?.1)
    }
}

impl<'a> Builder<'a, '_> {
    pub fn own(&self) -> &'a Sheet {
        &self.atlas.sheets[self.sheet]
    }

    pub fn plan(&self) -> &'a Plan {
        &self.own().plan
    }

    pub fn object<T: Record>(&self, id: Id) -> T {
        T::of(self.made[&id])
    }

    // What a record leaves out stays as its class's constructor set it.
    pub fn text(&mut self, slot: Slot<Text>, row: Row<'_>, field: Field) -> Result<()> {
        row.value(field).map_or(Ok(()), |_| self.world.write(slot, row.text(field)))
    }

    pub fn number(&mut self, slot: Slot<f64>, row: Row<'_>, field: Field) {
        row.given(field).into_iter().for_each(|number| self.world.set(slot, number));
    }

    pub fn flag(&mut self, slot: Slot<bool>, row: Row<'_>, field: Field) {
        row.given(field).into_iter().for_each(|flag| self.world.set(slot, flag != 0.0));
    }

    /// A line of no width is no line.
    fn line(&mut self, color: Slot<Text>, width: Slot<f64>, row: Row<'_>) -> Result<()> {
        self.number(width, row, Field::LineWidth);
        if row.number(Field::LineWidth) > 0.0 { self.text(color, row, Field::PenColor) } else { Ok(()) }
    }

    fn sheet(&mut self) -> Result<()> {
        let (plan, realm) = (self.plan(), self.world.realm());
        let in_play = |table| plan.files().rows(table).filter(|row| !plan.is_extra(row.id));
        let outermost = |table| in_play(table).filter(|row| plan.parent(row.id).is_none());
        let host = self.world.host_of(self.own());
        let is_root = |row: &Row<'_>| plan.root().is_some_and(|root| root.id == row.id);
        for row in plan.root().into_iter().chain(outermost(Table::MultiLevels).filter(|row| !is_root(row))) {
            let parent = host.filter(|_| is_root(&row));
            let group = self.multilevel(row, parent)?;
            self.world.set(realm.root(), self.world.get(realm.root()).or(Some(group)));
        }
        for row in outermost(Table::Levels) {
            let parent = host.filter(|_| plan.root().is_none() && row.id.1 == 0);
            let group = self.world.add_group(parent, true)?;
            self.level(row, group, parent.map_or([0.0; 2], |parent| self.world.level_rect(parent).at))?;
            self.world.set(realm.root(), self.world.get(realm.root()).or(Some(group)));
        }
        for row in outermost(Table::Tables) {
            let level = self.world.make()?;
            self.world.add_grid(self.object(row.id), level, plan.rect(row.id).at, plan.tracks(row.id))?;
            self.table(row)?;
        }
        for row in plan.files().rows(Table::SimpleObjects) {
            self.simple(row)?;
        }
        plan.files().rows(Table::NPCs).try_for_each(|row| self.npc(row))?;
        plan.files().rows(Table::Widgets).try_for_each(|row| self.widget(row))?;
        self.cards()?;
        in_play(Table::Players).try_for_each(|row| self.start(row))?;
        let loose =
            [Table::SimpleObjects, Table::NPCs, Table::Widgets, Table::Cards].into_iter().flat_map(outermost);
        for thing in Vec::from_iter(loose.map(|row| self.object::<Thing>(row.id))) {
            if self.world.get(thing.id()) == 0 {
                self.world.push(realm.stock(), thing)?;
            }
        }
        Ok(())
    }

    fn multilevel(&mut self, row: Row<'a>, parent: Option<Level>) -> Result<super::Multilevel> {
        let group = self.world.add_group(parent, self.plan().is_stack(row.id))?;
        self.line(group.line_color(), group.line_width(), row)?;
        let outer = parent.map_or([0.0; 2], |parent| self.world.level_rect(parent).at);
        let corner = self.plan().rect(row.id).shifted(outer).at;
        self.plan().children(row.id, Table::Levels).try_for_each(|level| self.level(level, group, corner))?;
        Ok(group)
    }

    fn level(&mut self, row: Row<'a>, group: super::Multilevel, corner: [f64; 2]) -> Result<()> {
        let (plan, level) = (self.plan(), self.object::<Level>(row.id));
        self.world.add_level(level, group, plan.rect(row.id).shifted(corner))?;
        self.text(level.name(), row, Field::Name)?;
        self.text(level.color(), row, Field::BackgroundColor)?;
        for image in plan.children(row.id, Table::SimpleObjects) {
            self.scenery(level.scenery(), self.object(image.id));
        }
        for table in plan.children(row.id, Table::Tables) {
            self.world.settle_grid(
                self.object(table.id),
                level,
                plan.rect(table.id).at,
                plan.tracks(table.id),
            )?;
            self.table(table)?;
        }
        plan.children(row.id, Table::MultiLevels)
            .try_for_each(|inner| self.multilevel(inner, Some(level)).map(drop))
    }

    /// Its id is negative, by which it is known not to move.
    fn scenery(&mut self, top: Slot<Option<Thing>>, thing: Thing) {
        self.world.stack_on(top, thing);
        self.world.set(thing.id(), -self.world.get(thing.id()));
    }

    fn table(&mut self, row: Row<'a>) -> Result<()> {
        let (plan, grid) = (self.plan(), self.object::<Grid>(row.id));
        for (slot, field) in
            [(grid.name(), Field::Name), (grid.color(), Field::Color), (grid.wall_color(), Field::WallColor)]
        {
            self.text(slot, row, field)?;
        }
        self.line(grid.line_color(), grid.line_width(), row)?;
        self.number(grid.wall_width(), row, Field::WallWidth);
        self.flag(grid.solid(), row, Field::IsSolid);
        let [columns, rows] = self.world.counts(grid);
        let is_across = row.given(Field::IsHorizontal).map_or(columns >= rows, |flag| flag != 0.0);
        let ends = [Field::HasStartWall, Field::HasEndWall].map(|field| row.flag(field));
        match crate::atlas::base_class(row) {
            Some("Room") => self.world.fence(grid, true, None),
            Some("Corridor") => self.world.fence(grid, false, Some((is_across, ends))),
            _ => {}
        }
        for cell in plan.children(row.id, Table::Cells) {
            let (own, [x, y]) = (self.new_cell(cell)?, plan.area(cell.id));
            self.world.install(own, grid, [x.0 as i32, y.0 as i32], [x.1 as i32, y.1 as i32])?;
            self.cell(cell, Spot { grid, at: [x.0 as i32, y.0 as i32], cell: Some(own) })?;
        }
        if !row.texts(Field::LineList).is_empty() {
            let lines = self.world.heap.new_text(&row.texts(Field::LineList).join("\n"))?;
            self.world.hold(grid.lines(), lines);
        }
        plan.children(row.id, Table::Missiles).try_for_each(|missile| self.missile(missile, grid))
    }

    /// Its position is that of its corner.
    fn missile(&mut self, row: Row<'_>, grid: Grid) -> Result<()> {
        let missile: Missile = self.object(row.id);
        self.simple(row)?;
        let numbers =
            [missile.vx(), missile.vy(), missile.ax(), missile.ay(), missile.friction(), missile.bounce()];
        let fields = [Field::VelX, Field::VelY, Field::AccelX, Field::AccelY, Field::Friction, Field::Bounce];
        numbers.into_iter().zip(fields).for_each(|(slot, field)| self.number(slot, row, field));
        row.given(Field::ZOrder).into_iter().for_each(|z| self.world.set(missile.z(), z as i32));
        let cycle = Vec::from_iter(self.plan().children(row.id, Table::CycleElements));
        for element in cycle.iter().filter(|_| cycle.len() > 1) {
            let look = self.world.heap.new_text(self.own().look(element.id).unwrap_or_default())?;
            self.world.add_frame_of_cycle(missile, look, element.number(Field::Period))?;
        }
        let world = &mut self.world;
        let drawn = self.atlas.drawings.get(world.text(missile.look())).map(|drawing| drawing.size);
        let given = Some([world.get(missile.width()), world.get(missile.height())])
            .filter(|size| !size.contains(&0.0));
        let size = given.or(drawn).unwrap_or(world.shape(missile).bounds().size);
        world.set(missile.width(), size[0]);
        world.set(missile.height(), size[1]);
        if row.flag(Field::IsRect) {
            world.set(missile.radius(), 0.0);
        } else if world.get(missile.radius()) == 0.0 {
            world.set(missile.radius(), size[0].max(size[1]) / 2.0);
        }
        let corner = world.grid_rect(grid).shifted([Field::PosX, Field::PosY].map(|field| row.number(field)));
        world
            .get(grid.level())
            .map_or(Ok(()), |level| world.launch(missile, level, Rect { size, ..corner }.middle()))
    }

    fn new_cell(&mut self, row: Row<'_>) -> Result<Cell> {
        self.made.get(&row.id).map_or_else(|| self.world.make(), |&cell| Ok(Cell::of(cell)))
    }

    fn cell(&mut self, row: Row<'a>, spot: Spot) -> Result<()> {
        let (plan, cell) = (self.plan(), self.world.cell(spot)?);
        let corner = self.world.grid_rect(spot.grid).at;
        let rect = |row: Row<'_>| -> Rect { plan.rect(row.id).shifted(corner) };
        self.text(cell.color(), row, Field::Color)?;
        self.text(cell.look(), row, Field::Look)?;
        self.flag(cell.solid(), row, Field::IsSolid);
        self.world.set(cell.walls(), row.whole(Field::WallMask) as i32 & 15);
        let [padding, offset] = [Field::Padding, Field::Offset].map(|field| row.number(field));
        let flags = [Field::IsHorizontal, Field::IsClipped].map(|field| row.flag(field));
        let is_split = plan.children(row.id, Table::Cells).next().is_some();
        if is_split || self.world.is_table(spot.grid) || [padding, offset] != [0.0; 2] || flags[1] {
            self.world.add_frame(cell, rect(row))?;
            self.world.arrange(spot, padding, offset, flags)?;
        }
        for part in plan.children(row.id, Table::Cells) {
            let own = self.new_cell(part)?;
            self.world.add_part(own, spot, rect(part))?;
            self.cell(part, Spot { cell: Some(own), ..spot })?;
        }
        for object in plan.contents(row.id) {
            match object.id.0 {
                Table::Players => drop(self.starts.insert(object.id, cell)),
                _ => self.world.place(self.object(object.id), spot)?,
            }
        }
        plan.children(row.id, Table::CellBorders).try_for_each(|border| self.border(border, spot, cell))
    }

    fn border(&mut self, row: Row<'_>, spot: Spot, cell: Cell) -> Result<()> {
        let side = Side::numbered(row.whole(Field::Side) as i32);
        if is_plain_wall(row) {
            self.world.set(cell.walls(), self.world.get(cell.walls()) | side.bit());
            return Ok(());
        }
        let border: Border = self.object(row.id);
        self.text(border.name(), row, Field::Name)?;
        self.text(border.color(), row, Field::Color)?;
        self.number(border.thickness(), row, Field::LineWidth);
        self.world.set(border.hidden(), row.number(Field::LineWidth) == 0.0);
        self.world.write(border.side(), crate::files::SIDES[side as usize])?;
        self.own().look(row.id).map_or(Ok(()), |line| self.world.write(border.line(), line))?;
        if let Some(door) = self.world.cast::<Door>(border) {
            let keys = Vec::from_iter(
                row.indexes(Field::KeyList).map(|key| self.object::<Thing>(Id(Table::SimpleObjects, key))),
            );
            keys.iter().try_for_each(|key| {
                self.world.heap.push(self.world.held(door.keys()), key.address().slot())
            })?;
            self.flag(door.open(), row, Field::IsOpen);
            self.world.set(
                door.locked(),
                self.world.get(door.locked()) || !keys.is_empty() && !self.world.get(door.open()),
            );
            self.flag(door.locked(), row, Field::IsLocked);
            let (realm, near) =
                (self.world.realm(), row.index(Field::DestIdx).map(|other| Id(Table::CellBorders, other)));
            self.world
                .set(door.target(), near.filter(|&id| !self.plan().is_extra(id)).map(|id| self.object(id)));
            if self.atlas.door(row.text(Field::Name)) == Some((self.sheet, row.id)) {
                self.world.put(realm.doors(), row.text(Field::Name), door.address().slot())?;
            }
            if near.is_none() && !row.text(Field::DestName).is_empty() {
                self.text(door.wanted(), row, Field::DestName)?;
                self.world.push(realm.dangling(), door)?;
            }
        }
        self.world.place(*border, spot)
    }

    pub fn shape(&mut self, thing: Thing, row: Row<'_>) -> Result<()> {
        let numbers = [thing.offset_x(), thing.offset_y(), thing.width(), thing.height(), thing.radius()];
        for (slot, field) in
            numbers.into_iter().zip([Field::PosX, Field::PosY, Field::Width, Field::Height, Field::Radius])
        {
            self.number(slot, row, field);
        }
        self.text(thing.color(), row, Field::Color)?;
        self.own().look(row.id).map_or(Ok(()), |look| self.world.write(thing.look(), look))
    }

    fn simple(&mut self, row: Row<'_>) -> Result<()> {
        let thing: Thing = self.object(row.id);
        self.shape(thing, row)?;
        self.flag(thing.solid(), row, Field::IsSolid);
        self.flag(thing.fixed(), row, Field::IsFixed);
        self.text(thing.verb(), row, Field::Verb)?;
        self.text(thing.name(), row, Field::Name)
    }

    /// A character looks like the first of its list, and carries the others.
    fn outfit(&mut self, holder: Thing, row: Row<'_>, has_self: bool) -> Result<()> {
        let list = Vec::from_iter(
            row.indexes(Field::ObjList).map(|own| self.plan().files().row(Id(Table::SimpleObjects, own))),
        );
        let (own, carried) = list.split_at(list.len().min(has_self.into()));
        for &own in own {
            self.shape(holder, own)?;
            self.text(holder.name(), own, Field::Name)?;
            self.world.identify(self.object(own.id));
        }
        for item in Vec::from_iter(carried.iter().rev().map(|item| self.object::<Thing>(item.id))) {
            let item = if self.world.get(item.id()) == 0 { item } else { self.world.copy(item)? };
            self.world.hand(item, holder)?;
        }
        Ok(())
    }

    fn npc(&mut self, row: Row<'_>) -> Result<()> {
        let npc: Npc = self.object(row.id);
        self.outfit(**npc, row, true)?;
        self.text(npc.name(), row, Field::Name)?;
        self.text(npc.greeting(), row, Field::Greeting)?;
        self.number(npc.threshold(), row, Field::Threshold);
        self.flag(npc.exploring(), row, Field::IsExploring);
        row.given(Field::Pace).into_iter().for_each(|pace| self.world.set(npc.pace(), pace as i32));
        for (field, avoids) in [(Field::AttractList, false), (Field::AvoidList, true)] {
            for name in row.texts(field) {
                let urge = self.world.add_urge(npc, row.whole(Field::Range) as i32, avoids)?;
                self.world.write(urge.name(), name)?;
            }
        }
        Ok(())
    }

    fn widget(&mut self, row: Row<'_>) -> Result<()> {
        let widget: Widget = self.object(row.id);
        self.shape(*widget, row)?;
        self.outfit(*widget, row, false)?;
        for inner in Vec::from_iter(self.plan().children(row.id, Table::Widgets)).into_iter().rev() {
            self.world.hand(self.object(inner.id), *widget)?;
        }
        let texts = [widget.name(), widget.text(), widget.color(), widget.background(), widget.font()];
        let fields = [Field::Name, Field::Text, Field::TextColor, Field::BackgroundColor, Field::FontName];
        texts.into_iter().zip(fields).try_for_each(|(slot, field)| self.text(slot, row, field))?;
        if row.given(Field::WidgetTyp).is_some() || self.world.text(widget.kind()).is_empty() {
            self.world.write(widget.kind(), WIDGETS[row.whole(Field::WidgetTyp)])?;
        }
        for line in row.texts(Field::StrList) {
            let line = self.world.heap.new_text(line)?;
            self.world.heap.push(self.world.held(widget.choices()), line.slot())?;
        }
        self.number(widget.font_size(), row, Field::FontSize);
        self.flag(widget.checked(), row, Field::Checked);
        row.given(Field::SelectedIdx)
            .into_iter()
            .for_each(|line| self.world.set(widget.selected(), line as i32));
        for (slot, field) in [(widget.hidden(), Field::Visible), (widget.disabled(), Field::Enabled)] {
            row.given(field).into_iter().for_each(|flag| self.world.set(slot, flag == 0.0));
        }
        Ok(())
    }

    fn start(&mut self, row: Row<'_>) -> Result<()> {
        let (start, kit) = (self.world.make::<Start>()?, self.world.make::<Thing>()?);
        self.world.set(start.cell(), self.starts.get(&row.id).copied());
        self.world.set(start.kit(), Some(kit));
        self.world.write(start.class(), self.own().class_name(row).unwrap_or_default())?;
        self.outfit(kit, row, true)?;
        self.world.push(self.world.realm().starts(), start)
    }
}

impl World<'_> {
    /// One that is yet to be told what it is about.
    pub fn add_urge(&mut self, npc: Npc, range: i32, avoids: bool) -> Result<Urge> {
        let urge: Urge = self.make()?;
        self.set(urge.range(), range);
        self.set(urge.avoids(), avoids);
        self.push(npc.urges(), urge).map(|()| urge)
    }
}
