//! A world's files: what they mean, what is wrong with them, and that saving loses nothing.

use clix_compiler::{Entry, Report};
use clix_world::art::{Bitmap, Pen, Vertex};
use clix_world::color::css_or_x11;
use clix_world::files::{Field, File, Id, NAMES, Table};
use clix_world::plan::{Plan, Rect};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn read_all(texts: &[&str]) -> Result<Plan, Report> {
    Plan::read(|path| texts.get(NAMES.iter().position(|name| *name == path)?).map(|text| text.as_bytes()))
}

fn plan(world: Value) -> Plan {
    read_all(&[&world.to_string()]).unwrap_or_else(|report| panic!("{report}"))
}

fn saved(plan: &Plan) -> String {
    plan.files().0[0].json()
}

fn rect(plan: &Plan, table: Table, index: usize) -> [f64; 4] {
    let Rect { at: [x, y], size: [width, height] } = plan.rect(Id(table, index));
    [x, y, width, height]
}

#[test]
fn a_parent_may_be_given_by_its_list_by_its_child_or_by_both() {
    let by_lists = json!({
        "Levels": [{"TableList": [0]}], "Tables": [{"CellSize": 10, "ColCount": 2, "CellList": [1, 0]}],
        "Cells": [{"CellList": [1, 0]}, {}], "NPCs": [{}], "SimpleObjects": [{}],
        "CellObjects": [{"ObjTyp": 1, "CellObjIdx": 0}, {"ObjTyp": 2, "CellObjIdx": 0}],
    });
    let by_children = json!({
        "Levels": [{}], "Tables": [{"ParentLevel": 0, "CellSize": 10, "Width": 20}],
        "Cells": [{"ParentTable": 0, "Col": 1}], "NPCs": [{"ParentCell": 0}], "SimpleObjects": [{"ParentIdx": 0}],
        "CellObjects": [{"ParentCell": 0, "ObjTyp": 2, "CellObjIdx": 0}],
    });
    let mut both = by_lists.clone();
    both["Cells"] = json!([
        {"ParentTable": 0, "ParentCell": -1, "NextCell": -1, "CellList": [1, 0], "IsLeaf": true,
         "Row": 0, "Col": 1, "PosX": 10, "Width": 10},
        {"NextCell": 0},
    ]);
    for plan in [by_lists, by_children, both].map(plan) {
        assert_eq!(rect(&plan, Table::Levels, 0), [0.0, 0.0, 20.0, 10.0]);
        assert_eq!(rect(&plan, Table::Cells, 0), [10.0, 0.0, 10.0, 10.0]);
        let contents: Vec<Id> = plan.contents(Id(Table::Cells, 0)).map(|row| row.id).collect();
        assert_eq!(contents, [Id(Table::SimpleObjects, 0), Id(Table::NPCs, 0)]);
    }
}

#[test]
fn a_table_has_uneven_merged_and_split_cells() {
    let plan = plan(json!({
        "Tables": [{"ColCount": 3, "Width": 300, "CellList": [0, 1, 2, 3]}],
        "Cells": [
            {"RowCount": 2, "Width": 40, "Height": 100}, {"ColCount": 2, "Height": 30}, {"Width": 60},
            {"IsLeaf": 0, "IsHorizontal": 1, "Padding": 5, "CellList": [4, 5]}, {"Width": 25}, {},
            {"ParentCell": 5}, {"ParentCell": 5},
        ],
    }));
    let expected = [
        [0, 0, 40, 100],
        [40, 0, 260, 30],
        [40, 30, 60, 70],
        [100, 30, 200, 70],
        [105, 35, 25, 60],
        [135, 35, 160, 60],
        [135, 35, 160, 30],
        [135, 65, 160, 30],
    ];
    for (index, expected) in expected.into_iter().enumerate() {
        assert_eq!(rect(&plan, Table::Cells, index), expected.map(f64::from), "{index}");
    }
}

#[test]
fn multilevels_are_stacks_or_grids_and_nest() {
    let plan = plan(json!({
        "MultiLevels": [{"LevelList": [0, 1]}, {"ParentLevel": 0, "PosX": 7, "ColCount": 2, "LevelList": [2, 3, 4]}],
        "Levels": [{}, {"Width": 500, "Height": 5}, {"Width": 30, "Height": 20}, {"Width": 50}, {"Height": 10}],
    }));
    assert!(plan.is_stack(Id(Table::MultiLevels, 0)) && !plan.is_stack(Id(Table::MultiLevels, 1)));
    assert_eq!(rect(&plan, Table::MultiLevels, 0), [0.0, 0.0, 500.0, 30.0]);
    assert_eq!(rect(&plan, Table::Levels, 0), [0.0, 0.0, 87.0, 30.0]);
    assert_eq!(rect(&plan, Table::Levels, 3), [30.0, 0.0, 50.0, 20.0]);
    assert_eq!(rect(&plan, Table::Levels, 4), [0.0, 20.0, 30.0, 10.0]);
}

#[test]
fn a_huge_grid_needs_only_the_cells_that_it_uses() {
    let plan = plan(json!({
        "Tables": [{"CellSize": 32, "ColCount": 10000, "RowCount": 10000}],
        "Cells": [{"ParentTable": 0, "Row": 9999, "Col": 1}],
    }));
    assert_eq!(rect(&plan, Table::Cells, 0), [32.0, 319_968.0, 32.0, 32.0]);
    assert!(format!("{plan:?}").len() < 5000);
}

/// The text of a file's tables, and a part of the one error that it gets.
#[rustfmt::skip]
fn mistakes() -> Vec<(String, &'static str)> {
    let in_grid = |rest: &str| format!(r#""Tables": [{{"CellSize": 10, "ColCount": 2, "RowCount": 2}}], "Cells": [{{"ParentTable": 0{rest}"#);
    let deep = Vec::from_iter((-1..101).map(|parent| format!(r#"{{"ParentClass": {parent}}}"#))).join(",");
    let cases = [
        (r#""Game": [{"Format": 2}], "Cells": [{"Row": "new"}]"#, "Game, record 0, field Format: this is format 2"),
        (r#""Game": [{}, {"Format": 1}]"#, "Game, record 1, field Format: a game has only one"),
        (r#""Game": [{"RootMultiIdx": 0}]"#, "field RootMultiIdx: there is no record 0 in MultiLevels"),
        (r#""Game": [{"RootMultiIdx": 0}], "Levels": [{}], "MultiLevels": [{"ParentLevel": 0}]"#, "the root cannot"),
        (r#""Levels": [{}, {"TableList": [1]}], "Tables": [{}]"#, "Levels, record 1, field TableList: there is no record 1"),
        (r#""Levels": [{"Width": "wide"}]"#, "Levels, record 0, field Width: this should be a number"),
        (r#""Levels": [{"Width": -1}]"#, "field Width: this should be a number from 0"),
        (r#""Levels": [{"PosX": 1e999}]"#, "field PosX: this should be a number from -100000000"),
        (r#""Levels": [{"Row": 1.5}]"#, "field Row: this should be a whole number"),
        (r#""Levels": [{"TableList": 0}]"#, "field TableList: this should be an array"),
        (r#""Levels": [{"BackgroundColor": "blurple"}]"#, "field BackgroundColor: this should be a colour"),
        (r#""Levels": [{"Width": 1, "Width": 1}]"#, "field Width: this field is given twice"),
        (r#""Levels": [], "Levels": []"#, "table Levels: this table is given twice"),
        (r#""Levels": {}"#, "table Levels: invalid type: map, expected an array of records"),
        (r#""Levels": [{}, 5]"#, "Levels, record 1: invalid type"),
        (r#""Levels": [{"Width": 5,}]"#, "Levels, record 0: trailing comma"),
        (r#""Widgets": [{"Visible": 2}]"#, "field Visible: this should be 1 for yes"),
        (r#""Widgets": [{"WidgetTyp": "button"}]"#, "field WidgetTyp: this should be the number, from 0, of one of label"),
        (r#""Widgets": [{"StrList": ["a"], "SelectedIdx": 1}]"#, "field SelectedIdx: StrList has only 1"),
        (r#""Classes": [{"ParentClass": 1}, {"ParentClass": 2}, {"ParentClass": 1}]"#, "field ParentClass: this makes a cycle"),
        (r#""Classes": [{"Name": "A"}, {"Name": "A"}]"#, "Classes, record 1, field Name: record 0 has this name"),
        (&format!(r#""Classes": [{deep}]"#), "record 101, field ParentClass: this is nested more than the limit of 100"),
        (r#""MultiLevels": [{"LevelList": [0]}], "Levels": [{"MultiLevelList": [0]}]"#, "List: this makes a cycle"),
        (r#""MultiLevels": [{"LevelList": [0]}, {"LevelList": [0]}], "Levels": [{}]"#, "table Levels, record 0 is already in"),
        (r#""MultiLevels": [{"LevelList": [0]}, {}], "Levels": [{"ParentMultiLevel": 1}]"#, "field ParentMultiLevel: this differs"),
        (r#""MultiLevels": [{"LevelList": []}], "Levels": [{"ParentMultiLevel": 0}]"#, "field ParentMultiLevel: the LevelList of"),
        (r#""MultiLevels": [{"LevelList": [0, 1]}], "Levels": [{"NextLevel": -1}, {}]"#, "field NextLevel: by the order"),
        (r#""Cells": [{}]"#, "Cells, record 0, field ParentTable: this cell is in no table"),
        (r#""Cells": [{"IsLeaf": 0, "CellList": [0]}]"#, "Cells, record 0, field CellList: this makes a cycle"),
        (&in_grid(r#", "CellList": [0]}]"#), "field CellList: there is no record 0 in CellObjects"),
        (&in_grid(r#", "Row": 2}]"#), "field Row: this goes past the RowCount"),
        (&in_grid(r#"}, {"ParentTable": 0, "Row": 0}]"#), "record 1, field Col: another record"),
        (&in_grid(r#", "Col": 1, "PosX": 0}]"#), "field PosX: by the rows and columns, this is 10"),
        (&in_grid(r#", "ColCount": 2}]"#), "field ColCount: only the cells of a table merge"),
        (&in_grid(r#"}, {"ParentCell": 0, "Height": 20}]"#), "field CellList: these cells and their padding"),
        (&in_grid(r#", "IsLeaf": 1}, {"ParentCell": 0}]"#), "field ParentCell: by its IsLeaf"),
        (&in_grid(r#"}, {"ParentCell": 0}], "NPCs": [{"ParentCell": 0}]"#), "NPCs, record 0, field ParentCell: cell 0 holds cells"),
        (&in_grid(r#"}], "CellBorders": [{"ParentCell": 0, "DestIdx": 0}]"#), "field DestIdx: only a door"),
        (r#""Tables": [{"ColCount": 10001}]"#, "field ColCount: this goes past the limit of 10000"),
        (r#""Tables": [{"CellList": [0]}], "Cells": [{"RowCount": 9000, "ColCount": 9000}]"#, "the limit of 2000000 places"),
        (r#""CellObjects": [{"ObjTyp": 1, "CellObjIdx": 0}]"#, "field CellObjIdx: there is no record 0 in NPCs"),
        (r#""CellObjects": [{}]"#, "field CellObjIdx: this is needed"),
        (r#""CellBorders": [{}]"#, "field ParentCell: this is needed"),
        (r#""SimpleObjects": [{"ImageFile": "../secret.png"}]"#, "field ImageFile: there is no picture"),
        (r#""Matrices": [{"TransMat": [1, 0, 0, 0, 1, 0, 5, 5, 1]}]"#, "field TransMat: its last row"),
        (r#""Polygons": [{"VertexList": ["AP4AAAEAAAAA", "DP4AAAEAAAAA"]}]"#, "field VertexList: vertex 1 should be"),
        (r#""Polygons": [{"VertexList": ["CP4AAAEAAAAA"]}]"#, "field VertexList: vertex 0 begins an arc"),
        (r#""Bitmaps": [{"Width": 2, "Height": 1, "PixelList": ["AAAAAAAA"]}]"#, "and 2 × 1 pixels take 12"),
        (r#""Bitmaps": [{"Width": 9999, "Height": 1}]"#, "field Width: a bitmap's side"),
    ];
    cases.map(|(tables, told)| (tables.to_owned(), told)).into()
}

#[test]
fn an_error_names_its_file_table_record_and_field() {
    for (tables, told) in mistakes() {
        let report = read_all(&["{}", &format!("{{\n{tables}}}")]).expect_err(&tables);
        let [Entry { file, line: 2, message, .. }] = &report.entries()[..] else {
            panic!("{tables}: {report}")
        };
        assert!(file == "vertex.json" && message.contains(told), "{tables}: {report}");
    }
    let twice = r#"{"Levels": [{"Width": 5}]}"#;
    assert!(read_all(&[twice, twice]).unwrap_err().to_string().contains("another of the game's files"));
}

#[test]
fn a_file_that_is_cut_off_anywhere_says_where() {
    let text = r#"{"Levels": [{"Width": 5}, {"TableList": [0], "BackgroundColor": "red"}], "Tables": [{}]}"#;
    let message = |end: usize| read_all(&[&text[..end]]).unwrap_err().entries().pop().unwrap().message;
    assert!((0..text.len()).all(|end| message(end).ends_with("the file is cut off here")));
    assert!(
        message(text.find("red").unwrap()).starts_with("table Levels, record 1, field BackgroundColor: ")
    );
}

#[test]
fn what_is_unknown_is_kept_with_one_warning() {
    let text = r#"{"Notes": {"a":
        [1, 12345678901234567890123]}, "Levels": [{"Widht": 1}, {"Widht": null}], "Players": [{"Email": ""}]}"#;
    let plan = read_all(&[text]).unwrap();
    let hints =
        Vec::from_iter(plan.warnings().entries().into_iter().map(|entry| entry.hint.unwrap_or_default()));
    assert!(hints.len() == 3 && hints[1].contains("`Width`") && hints[2].contains("account"), "{hints:?}");
    let expected = r#"{
  "Levels": [
    {"Widht": 1},
    {"Widht": null}
  ],
  "Players": [
    {"Email": ""}
  ],
  "Notes": {"a":[1, 12345678901234567890123]}
}
"#;
    assert_eq!(saved(&plan), expected);
}

#[test]
fn a_world_means_the_same_however_it_is_saved() {
    let plain = "{\n\"Tables\": [{\"CellSize\": 3, \"ColCount\": 3}],\n\"Widgets\": [{\"Text\": \"é\", \"Checked\": 1}]}";
    let others = [
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r\n\t"),
        plain.replace('3', "3.0"),
        plain.replace('1', "true").replace('3', "30e-1").replace('é', "\\u00e9"),
        r#"{"Widgets":[{"Checked":1,"Text":"é"}],"Tables":[{"ColCount":3,"CellSize":3}]}"#.to_owned(),
    ];
    for other in others {
        assert_eq!(saved(&read_all(&[&other]).unwrap()), saved(&read_all(&[plain]).unwrap()), "{other}");
    }
}

#[test]
fn vertices_and_colours_have_their_published_values() {
    let vertex = Vertex { pen: Pen::Plain, x: 1.0, y: 2.0 };
    assert_eq!((vertex.text().as_str(), Vertex::read("0P4AAAEAAAAA")), ("AP4AAAEAAAAA", Some(vertex)));
    let names = ["#0A0b0C", "tomato", "Olive Drab", "gray20", "grey50", "gray90", "navy blue"];
    let colors = ["#0a0b0c", "#ff6347", "#6b8e23", "#333333", "#7f7f7f", "#e5e5e5", "#000080"];
    assert_eq!(names.map(|name| css_or_x11(name).unwrap()), colors);
}

/// Grids on levels, with objects, walls and polygons in some of their cells.
fn world() -> impl Strategy<Value = Value> {
    let vertex = (0..2_usize, -1e6..1e6_f32, -1e6..1e6_f32);
    let vertex = vertex.prop_map(|(pen, x, y)| Vertex { pen: [Pen::Plain, Pen::Move][pen], x, y }.text());
    let object = (any::<String>(), -1e7..1e7_f64, 0..4, prop::collection::vec(vertex, 0..5));
    let grid = prop::collection::btree_map((0..1000, 0..1000), object, 0..6);
    prop::collection::vec(grid, 1..4).prop_map(|grids| {
        let mut world = json!({"Game": [{"Format": 1, "RootMultiIdx": 0}], "MultiLevels": [{}]});
        let mut add = |table: &str, record: Value| {
            let records =
                world.as_object_mut().unwrap().entry(table).or_insert(json!([])).as_array_mut().unwrap();
            records.push(record);
            records.len() - 1
        };
        for cells in grids {
            let level = add("Levels", json!({"ParentMultiLevel": 0}));
            let table = add("Tables", json!({"ParentLevel": level, "CellSize": 0.5}));
            for ((row, column), (name, x, side, vertices)) in cells {
                let cell =
                    add("Cells", json!({"ParentTable": table, "Row": row, "Col": column, "Mine": [name]}));
                let polygon = add("Polygons", json!({"VertexList": vertices}));
                let group = add("PolyGroups", json!({"PolyList": [polygon]}));
                add(
                    "SimpleObjects",
                    json!({"ParentIdx": cell, "Name": name, "PosX": x, "PolyGrpIdx": group}),
                );
                add("CellBorders", json!({"ParentCell": cell, "Side": side}));
            }
        }
        world
    })
}

/// Sets one field of one record to a small number.
fn damage(world: &mut Value, (place, field, number): (Index, Index, i32)) {
    let tables = world.as_object_mut().unwrap().iter_mut();
    let records =
        tables.flat_map(|(name, all)| all.as_array_mut().unwrap().iter_mut().map(move |own| (name, own)));
    let mut records: Vec<_> = records.collect();
    let (name, record) = place.get_mut(&mut records);
    let (field, _) = field.get(Table::ALL.iter().find(|table| table.name() == *name).unwrap().fields());
    record[field.name()] = if field.name().ends_with("List") { json!([number]) } else { json!(number) };
}

/// With the usual transparent colour among them.
fn pixels() -> impl Strategy<Value = Vec<Option<[u8; 3]>>> {
    prop::collection::vec(prop::option::of(prop_oneof![Just([255, 0, 255]), any::<[u8; 3]>()]), 40)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn saving_and_loading_gives_a_world_back(world in world()) {
        let text = saved(&plan(world.clone()));
        let [loaded, original] = [&text, &world.to_string()].map(|text| serde_json::from_str::<Value>(text).unwrap());
        prop_assert_eq!(loaded, original);
        prop_assert_eq!(saved(&read_all(&[&text]).unwrap()), text);
    }

    #[test]
    fn a_damaged_world_gets_errors_or_opens(
        mut world in world(),
        blows in prop::collection::vec((any::<Index>(), any::<Index>(), -1..4), 1..4),
    ) {
        blows.into_iter().for_each(|blow| damage(&mut world, blow));
        if let Err(report) = read_all(&[&world.to_string()]) {
            prop_assert!(report.to_string().contains("error: table "));
        }
    }

    #[test]
    fn a_bitmap_keeps_its_pixels_and_its_holes(width in 1..9_usize, pixels in pixels()) {
        let (pixels, mut file) = (&pixels[..40 / width * width], File::default());
        Bitmap::of_pixels(width, pixels).write(file.record_mut(Id(Table::Bitmaps, 0)));
        let plan = read_all(&["{}", "{}", &file.json()]).unwrap();
        let row = plan.files().row(Id(Table::Bitmaps, 0));
        let bitmap = Bitmap::of(row).unwrap();
        prop_assert!(row.texts(Field::PixelList).iter().all(|text| text.len() <= 60));
        let read = bitmap.pixels.iter().map(|&pixel| (pixel != bitmap.transparent).then_some(pixel));
        prop_assert_eq!(Vec::from_iter(read), pixels);
    }
}
