//! Completion, help, definitions and fixes.

use clix_compiler::query::{Extent, Position, Symbol, Way};

use crate::{ask, project};

fn offered(marked: &str) -> Vec<String> {
    ask(marked, |document, at| Some(document.completions(at).1))
        .unwrap()
        .into_iter()
        .map(|symbol| symbol.name)
        .collect()
}

fn meaning(marked: &str) -> Symbol {
    ask(marked, |document, at| document.meaning(at)).unwrap().1
}

#[test]
fn completion_has_what_is_in_scope_and_nothing_else() {
    let game = "class Disc { attr hp: int; } init { board(3, 3); int total; } ";
    let cases: [(String, &[&str], &[&str]); 9] = [
        (
            "(var (int total)) (proc f ((int n)) (let m 1) (&print ^)) (proc g ((int k)))".into(),
            &["n", "m", "total", "g", "&len", "Item"],
            &["k"],
        ),
        ("(proc f () (if (true (let gone 1))) (&pri^".into(), &["&print", "f"], &["gone"]),
        ("(acquire (((Event e)) (: e ^)))".into(), &["object", "source"], &["e", "&print", "if"]),
        ("(class A (private (int own)) (read (int seen))) (&print (: (A) s^))".into(), &["seen"], &["own"]),
        ("(acquire (\"\" \"^\" ()))".into(), &["Player", "Npc"], &["Level"]),
        ("(acq^)".into(), &["acquire", "class"], &[]),
        (
            format!("{game} turn a {{ Tile t = pick(board); t.^ }}"),
            &["isEmpty", "hp", "neighbors"],
            &["total", "if"],
        ),
        (
            format!("{game} turn a {{ pick([t in board: ^]); }} void f(int k) {{ }}"),
            &["t", "total", "me", "f", "Disc", "any"],
            &["k"],
        ),
        (format!("{game} look {{ Disc: ci^ }}"), &["circle"], &[]),
    ];
    for (marked, present, absent) in cases {
        let names = offered(&marked);
        let has = |name: &&str| names.iter().any(|own| own == name);
        assert!(present.iter().all(has) && !absent.iter().any(has), "{marked}: {names:?}");
    }
}

#[test]
fn a_name_has_its_type_its_comment_and_its_place() {
    let found =
        meaning("(&print \"😀\" (tw^ice 2))\n// Doubles it.\n(func int twice ((int n)) (return (* 2 n)))");
    assert_eq!(
        (found.signature.as_str(), found.help.as_str()),
        ("(func int twice ((int n)))", "Doubles it.")
    );
    assert_eq!(found.definition.unwrap().range.start, Position { line: 2, character: 10 });

    let inner = meaning("init { int n; } turn a { string n = '😀'; pick([n^]); }");
    assert_eq!((inner.signature.as_str(), inner.definition.unwrap().range.start.character), ("string n", 32));

    for marked in [
        "(&print (: (Item) sol^id))",
        "(acqu^ire (()))",
        "(&ma^x 1 2)",
        "(wh^ile true)",
        "init { ro^ll(6); }",
    ] {
        let builtin = meaning(marked);
        assert!(builtin.help.len() > 10 && builtin.definition.is_none(), "{builtin:?}");
    }
}

#[test]
fn an_error_comes_with_its_fix() {
    let marks = project("(&print \"😀\" (&lenn \"x\"))").check();
    let fix = marks[0].fix.clone().unwrap();
    assert_eq!((fix.range.start.character, fix.range.end.character, fix.text.as_str()), (14, 19, "&len"));
}

/// As a text is while it is being typed.
#[test]
fn no_question_about_a_cut_script_goes_wrong() {
    for whole in [
        include_str!("../../../../games/checkers.tile"),
        include_str!("../../../../games/crazy-eights/main.clix"),
    ] {
        let whole = &whole[whole.find(if whole.contains("\ninit") { "\ntitle" } else { "\n(" }).unwrap()..];
        let places = Vec::from_iter(whole.char_indices().map(|(at, _)| at).step_by(37));
        for pair in places.windows(2) {
            let marked =
                format!("{}^{}", &whole[..pair[0]], &whole[pair[1] - pair[1] % 2 * (pair[1] - pair[0])..]);
            let asked = ask(&marked, |document, at| {
                let here = Extent { start: at, end: at };
                _ = (
                    document.menu(here),
                    document.insertion(here, false),
                    document.removal(here),
                    document.walk(here, Way::On),
                );
                Some(document.completions(at))
            });
            assert!(asked.is_some());
        }
    }
}
