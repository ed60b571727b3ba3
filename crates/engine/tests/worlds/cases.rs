//! Each file in `cases/` is a game's files and its test, each after a line of `== NAME`.

use std::fs;

use clix_engine::{Game, scenario};

/// By name, with its test.
pub fn all() -> Vec<(String, Game, String)> {
    let mut paths =
        Vec::from_iter(fs::read_dir("tests/worlds/cases").unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    let cases = paths.into_iter().map(|path| {
        let text = format!("\n{}", fs::read_to_string(&path).unwrap());
        let mut files =
            Vec::from_iter(text.split("\n== ").skip(1).map(|part| part.split_once('\n').unwrap()));
        let (_, test) = files.pop().unwrap();
        (path.file_stem().unwrap().display().to_string(), crate::compile(&files), test.to_owned())
    });
    cases.collect()
}

#[test]
fn every_case_passes() {
    let verdicts = all().into_iter().flat_map(|(name, game, test)| {
        scenario::run(&game, &name, test.as_bytes()).unwrap_or_else(|report| panic!("{report}"))
    });
    let verdicts = Vec::from_iter(verdicts);
    let failures =
        String::from_iter(verdicts.iter().filter_map(|verdict| Some(verdict.failure.as_ref()?.to_string())));
    assert!(failures.is_empty() && verdicts.len() >= 40, "{failures}");
}
