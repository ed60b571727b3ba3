//! Keeps the page's types in step with the Rust ones. `UPDATE=1` rewrites them.

use clix_compiler::Severity;
use clix_compiler::query::*;
use clix_engine::inspection::{Call, Variable};
use clix_ide::design::protocol::*;
use clix_ide::protocol::*;
use clix_ide::wizards::rules::{Clause, Rule, RuleBook, WrittenRule};
use clix_ide::wizards::{Question, Wizard};
use ts_rs::TS;

#[test]
fn the_generated_typescript_is_current() {
    macro_rules! declarations {
        ($($name:ty),*) => { [$(format!("export {}\n", <$name>::decl())),*].concat() };
    }
    let fresh = [
        "// Generated from the IDE's types. Do not edit.\n\n".to_owned(),
        "import type { Drawing, OptionInfo, PlayerRange, Rect, Scene } from \"../../protocol/generated\";\n\n".to_owned(),
        declarations!(
            Position, Extent, Location, Edit, Mark, Severity, Sort, Symbol, Way, Menu, MenuItem, Typed
        ),
        declarations!(Call, Variable, Status, FileEntry, GameSummary, PreviewStatus, PreviewSeat, HaltStatus),
        declarations!(
            PlaytestStatus,
            OutcomeRates,
            PlaytestFault,
            Timeline,
            Template,
            Query,
            Stride,
            Upload,
            Request
        ),
        declarations!(Sheet, Schema, TableInfo, Holds, FieldInfo, LinkInfo, Structure, Place, Layout, ImportedLevel),
        declarations!(Wizard, Question, Clause, Rule, WrittenRule, RuleBook),
    ];
    let path = "../web/src/ide/generated/index.ts";
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, fresh.concat()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == fresh.concat(), "run this test with UPDATE=1");
}
