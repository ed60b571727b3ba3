//! What the level editor asks: the fields of the files, what is in what, and how the engine lays a level out.

pub mod protocol;
mod schema;
mod trial;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clix_engine::view::Scene;
use clix_engine::world::atlas::LEVELS;
use clix_engine::world::files::{Field, Id, NAMES, Table};
use clix_engine::world::plan::Plan;
use clix_engine::{Game, MANIFEST, Match, Package, Report, Setup};
use clix_server::Failure;
pub(crate) use schema::schema;
use serde_json::Value;

use self::protocol::{ImportedLevel, Layout, Place, Sheet, Structure};
use crate::{Result, Workspace};

/// Where the game's own files go while those of a level take their place.
const ASIDE: &str = "levels/~/";
const SCRIPT: &str = "main.clix";

fn failure(report: Report) -> Failure {
    let first = report.marks().into_iter().find(|mark| mark.severity == clix_engine::Severity::Error);
    Failure::conflict(first.map_or_else(String::new, |mark| format!("{}: {}", mark.place.file, mark.message)))
}

fn plan_of(files: &BTreeMap<String, Vec<u8>>, folder: &str) -> Result<Plan> {
    Plan::read_in(folder, |path| files.get(path).map(Vec::as_slice)).map_err(failure)
}

fn structure_of(plan: &Plan) -> Structure {
    let (files, mut structure) = (plan.files(), Structure::default());
    for id @ Id(table, index) in Table::ALL.iter().flat_map(|&table| files.rows(table)).map(|row| row.id) {
        let children = plan.all_children(id);
        structure.links.extend(children.flat_map(|child| [table as usize, index, child.0 as usize, child.1]));
    }
    for cell in
        files.rows(Table::Cells).filter(|cell| cell.given(Field::Row).or(cell.given(Field::Col)).is_none())
    {
        if plan.parent(cell.id).is_some_and(|parent| parent.0 == Table::Tables) {
            let [(column, _), (row, _)] = plan.area(cell.id);
            structure.areas.push([cell.id.1, column, row]);
        }
    }
    structure
}

fn places_of(plan: &Plan) -> Vec<Place> {
    let files = plan.files();
    let is_even = |cell: Id| {
        plan.parent(cell)
            .is_some_and(|above| above.0 == Table::Tables && files.row(above).size(Field::CellSize).is_some())
    };
    let all = [Table::MultiLevels, Table::Levels, Table::Tables, Table::Cells]
        .into_iter()
        .flat_map(|table| files.rows(table));
    let place = |id: Id| Place {
        table: id.0.name().into(),
        index: id.1,
        rect: plan.rect(id),
        ends: (id.0 == Table::Tables).then(|| {
            plan.tracks(id)
                .each_ref()
                .map(|tracks| (1..=tracks.count()).map(|track| tracks.edge(track)).collect())
        }),
    };
    all.map(|row| row.id).filter(|&id| id.0 != Table::Cells || !is_even(id)).map(place).collect()
}

/// A script that has each character of a grid's lines stand for itself.
fn plain_legend(plan: &Plan) -> String {
    let lines = plan.files().rows(Table::Tables).flat_map(|grid| grid.texts(Field::LineList));
    let symbols =
        BTreeSet::from_iter(lines.flat_map(|line| line.chars()).filter(|symbol| !"@#. ".contains(*symbol)));
    symbols
        .into_iter()
        .map(|symbol| format!("(&legend {0} (Cell {0}))\n", Value::from(symbol.to_string())))
        .collect()
}

fn scene_of(package: Package, level: usize) -> Result<(Game, Scene)> {
    let game = Game::compile(package).map_err(failure)?;
    let setup = Setup { players: Some(*game.players().end()), ..Setup::default() };
    let Match::World(world) =
        Match::start(game.clone(), setup).map_err(|refusal| Failure::conflict(refusal.reason))?
    else {
        return Err(Failure::conflict("Only a world has levels."));
    };
    Ok((game, world.level(level).map_err(|_| Failure::missing(format!("There is no level {level}.")))?))
}

impl Workspace {
    /// With the unsaved texts.
    fn package(&self, drafts: BTreeMap<String, String>) -> Result<Package> {
        let source = self.source().filter(|source| source.is_folder());
        let source =
            source.ok_or_else(|| Failure::conflict("Only a game that is a folder has files of levels."))?;
        source.with_drafts(drafts).read().map_err(Failure::conflict)
    }

    pub(crate) fn structure(&self, Sheet { folder, drafts }: Sheet) -> Result<Structure> {
        Ok(structure_of(&plan_of(&self.package(drafts)?.files, &folder)?))
    }

    /// The level is as the game starts, or as its files alone have it while the script cannot run.
    pub(crate) fn layout(&self, Sheet { folder, drafts }: Sheet, level: usize) -> Result<Layout> {
        let mut package = self.package(drafts)?;
        let plan = plan_of(&package.files, &folder)?;
        for name in NAMES.into_iter().filter(|_| folder.starts_with(LEVELS)) {
            let (own, games) = (package.files.remove(&format!("{folder}{name}")), package.files.remove(name));
            package.files.extend(own.map(|bytes| (name.to_owned(), bytes)));
            package.files.extend(games.map(|bytes| (format!("{ASIDE}{name}"), bytes)));
        }
        let ((game, scene), trouble) = match scene_of(package.clone(), level) {
            Ok(shown) => (shown, None),
            Err(trouble) => {
                package.files.remove(MANIFEST);
                package.files.insert(SCRIPT.into(), plain_legend(&plan).into());
                (scene_of(Package { main: SCRIPT.into(), ..package }, level)?, Some(trouble.sentence))
            }
        };
        let things = scene
            .things
            .iter()
            .flat_map(|thing| thing.widget.iter().flat_map(|own| &own.parts).chain([thing]));
        let lines = scene.things.iter().filter_map(|thing| thing.border.as_ref()?.line.as_ref());
        let cycles = scene
            .things
            .iter()
            .flat_map(|thing| &thing.missile)
            .flat_map(|own| &own.cycle)
            .map(|frame| &frame.look);
        let looks = things
            .map(|thing| &thing.look)
            .chain(cycles)
            .chain(scene.cells.iter().flat_map(|cell| &cell.look));
        let paths = BTreeSet::from_iter(looks.filter_map(|look| look.drawing.as_ref()).chain(lines));
        let drawings =
            paths.into_iter().filter_map(|path| Some((path.clone(), game.drawing(path)?.clone()))).collect();
        Ok(Layout { places: places_of(&plan), scene, drawings, trouble })
    }

    /// `bitmap.json` with all the vector art compiled, if there is any.
    pub(crate) fn bitmaps(&self, Sheet { folder, drafts }: Sheet) -> Result<Option<String>> {
        let (file, count) = clix_render::bitmaps::compile(&plan_of(&self.package(drafts)?.files, &folder)?)
            .map_err(Failure::conflict)?;
        Ok((count > 0).then(|| file.json()))
    }

    /// An empty folder becomes the game. One that has a game gets only the pictures, and the page adds the level.
    pub(crate) fn import(&self, map: &str, files: &BTreeMap<String, String>) -> Result<ImportedLevel> {
        let read = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let digits = files
                .get(&*name)
                .ok_or_else(|| format!("{map} needs {name}. Choose that together with the map."))?;
            STANDARD.decode(digits).map_err(|error| format!("{name} cannot be read: {error}."))
        };
        let clix_import::Imported { files, notes } =
            clix_import::import(Path::new(map), &read).map_err(Failure::malformed)?;
        let text = |name: &str| {
            files.get(name).map_or_else(String::new, |bytes| String::from_utf8_lossy(bytes).into_owned())
        };
        let (structure, texts, script) =
            (structure_of(&plan_of(&files, "")?), NAMES.map(text).into(), text(SCRIPT));
        match self.source() {
            Some(_) => {
                let mut pictures = files.iter().filter(|(path, _)| Package::is_picture(path));
                pictures.try_for_each(|(path, bytes)| self.change(path, None, Some(bytes)))?;
            }
            None => self.create(&files)?,
        }
        Ok(ImportedLevel { notes: notes.into_iter().collect(), structure, texts, script })
    }
}
