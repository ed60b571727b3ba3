//! `clix fmt`.

use std::fs;
use std::path::Path;

use clix_compiler::Source;
use clix_compiler::query::Language;
use clix_engine::Rng;

use crate::{file_of, project};

fn formatted(file: &str, text: &str) -> Option<String> {
    Language::of(file)?.format(&Source::new(file, text)).ok()
}

fn scripts(folder: &str) -> impl Iterator<Item = (String, String)> {
    let paths = walkdir::WalkDir::new(Path::new("../..").join(folder))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let paths = paths.map(|path| path.display().to_string()).filter(|path| Language::of(path).is_some());
    paths.filter_map(|path| Some((path.clone(), fs::read_to_string(path).ok()?)))
}

#[test]
fn lines_are_indented_and_signs_are_spaced() {
    let cases = [
        (
            "( proc  f ( ( int n ) )   // why\n(if((< n 0)(&print n)\n(&print 1))\n(else { so } return)\n)\n)\n\n\n\n(f -1)",
            "(proc f ((int n))   // why\n  (if ((< n 0) (&print n)\n       (&print 1))\n      (else { so } return)))\n\n(f -1)\n",
        ),
        (
            "init{map<int,int[]>m={1:[-1,2]};\nif(m[1][0]<-1&&!false){\n\nint n=1+2*-3;n++;/* so */}\n}",
            "init { map<int, int[]> m = {1: [-1, 2]};\n    if (m[1][0] < -1 && !false) {\n        int n = 1 + 2 * -3; n++;/* so */}\n}\n",
        ),
        (
            "rules{\nP(a='b'):[x,y]>>{[x+1,y]}\nif(x>1?true:false)\n}",
            "rules {\n    P(a='b'): [x, y] >> {[x+1, y]}\n        if (x > 1 ? true : false)\n}\n",
        ),
    ];
    for (messy, neat) in cases {
        assert_eq!(formatted(file_of(messy), messy).unwrap(), neat);
    }
}

#[test]
fn a_text_with_broken_brackets_is_refused() {
    assert_eq!(project("(proc f ()\n  (&print 1)").format(), None);
    assert_eq!(project("init { if (true { } }").format(), None);
}

#[test]
fn the_bundled_games_and_the_templates_are_formatted() {
    for (path, text) in scripts("games").chain(scripts("crates/cli/templates")) {
        assert!(formatted(&path, &text).unwrap() == text, "run `clix fmt` on {path}");
    }
}

/// Whatever the spaces were, only they change, and not a second time.
#[test]
fn formatting_keeps_all_but_spaces_and_is_final() {
    let (mut rng, mut count) = (Rng::new(8), 0);
    let all = scripts("games").chain(scripts("crates/engine/tests")).chain(scripts("bench/programs"));
    for (path, text) in all.filter(|(path, text)| formatted(path, text).is_some()) {
        let is_plain = |line: &str| !line.contains(['"', '\'', '/']);
        let mut spaced = |line: &str| match is_plain(line) {
            true => String::from_iter(
                line.split(' ').map(|word| word.to_owned() + [" ", " ", "   ", "\t"][rng.below(4)]),
            ),
            false => line.to_owned(),
        };
        let messy = String::from_iter(text.lines().map(|line| spaced(line) + "\n"));
        let once = formatted(&path, &messy).unwrap();
        let bare = |text: &str| text.replace(|char: char| char.is_whitespace() || char == '\u{feff}', "");
        assert_eq!(bare(&once), bare(&text), "{path}");
        assert_eq!(formatted(&path, &once).as_ref(), Some(&once), "{path}");
        let errors = |text: &str| Vec::from_iter(project(text).check().into_iter().map(|mark| mark.message));
        assert_eq!(errors(&once).is_empty(), errors(&text).is_empty(), "{path}");
        count += 1;
    }
    assert!(count > 25);
}
