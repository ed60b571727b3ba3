//! Keeps the web client's protocol types in step with the Rust ones. `UPDATE=1` rewrites them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use clix_server::protocol::*;
use ts_rs::TS;

fn files_in(folder: &Path) -> BTreeMap<String, String> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.file_name().unwrap().to_str().unwrap().into(), fs::read_to_string(&path).unwrap()))
        .collect()
}

fn generate() -> BTreeMap<String, String> {
    let folder = tempfile::tempdir().unwrap();
    macro_rules! export {
        ($($name:ty),*) => { $(<$name>::export_all_to(&folder).unwrap();)* };
    }
    export!(ClientMessage, ServerMessage, ErrorBody, GameInfo, NewMatch, CreatedMatch, Link, MatchStatus);
    export!(
        Film,
        HeldTokens,
        Player,
        SeatToken,
        NewBot,
        NewMove,
        RequestId,
        NewChat,
        clix_engine::view::Step
    );
    export!(clix_engine::world::drawing::Drawing);

    let mut files = files_in(folder.path());
    files.values_mut().for_each(|text| *text = text.replace("bigint", "number"));
    let mut index = String::from("// Generated from the server's types. Do not edit.\n\n");
    for name in files.keys().map(|file| file.trim_end_matches(".ts")) {
        index += &format!("export type {{ {name} }} from \"./{name}\";\n");
    }
    index += &format!("\nexport const VERSION = {VERSION};\n");
    index += "\n/** A numeric key in a MessagePack frame stands for the name at that place. */\n";
    index += &format!("export const KEYS: readonly string[] = {KEYS:?};\n");
    files.insert("index.ts".into(), index);
    files
}

#[test]
fn the_generated_typescript_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/src/protocol/generated");
    let fresh = generate();
    if std::env::var_os("UPDATE").is_some() {
        for name in files_in(&folder).keys() {
            fs::remove_file(folder.join(name)).unwrap();
        }
        fs::create_dir_all(&folder).unwrap();
        for (name, text) in &fresh {
            fs::write(folder.join(name), text).unwrap();
        }
    }
    assert!(
        files_in(&folder) == fresh,
        "The TypeScript types are stale. Run `UPDATE=1 cargo test -p clix-server typescript`."
    );
}
