//! Code Tree Mode.

use clix_compiler::query::{Edit, Extent, MenuItem, Way};
use clix_compiler::{Severity, Source, Span};
use clix_engine::Rng;

use crate::{ask, project};

fn extent(text: &str, part: &str) -> Extent {
    let start = text.find(part).unwrap();
    Source::new("", text).extent(Span::of(start..start + part.len()))
}

fn first_hole(text: &str) -> Option<Extent> {
    Some(extent(text, &text[text.find('‹')?..text.find('›')? + '›'.len_utf8()]))
}

fn edited(text: &str, Edit { range, text: new }: Edit) -> String {
    let source = Source::new("", text);
    [&text[..source.offset(range.start) as usize], &new, &text[source.offset(range.end) as usize..]].concat()
}

/// Each with the labels that lead to it.
fn leaves(items: Vec<MenuItem>) -> Vec<(String, Option<String>)> {
    let below = |MenuItem { label, text, items, .. }| match items.is_empty() {
        true => vec![(label, text)],
        false => leaves(items).into_iter().map(|(own, text)| (format!("{label} {own}"), text)).collect(),
    };
    items.into_iter().flat_map(below).collect()
}

fn menu(text: &str) -> (Extent, Vec<(String, Option<String>)>) {
    let menu = project(text)
        .with_document(|document| document.menu(first_hole(text)?))
        .unwrap_or_else(|| panic!("{text}"));
    (menu.range, leaves(menu.items))
}

/// Fills the holes in order.
fn choose(mut text: String, labels: &[&str]) -> String {
    for label in labels {
        let (range, items) = menu(&text);
        let found = items
            .iter()
            .find(|(own, _)| own.ends_with(label))
            .unwrap_or_else(|| panic!("{label} in {text}: {items:?}"));
        text = edited(&text, Edit { range, text: found.1.clone().unwrap() });
    }
    text
}

fn insert(text: &str, part: &str) -> String {
    edited(
        text,
        project(text).with_document(|document| document.insertion(extent(text, part), false)).unwrap(),
    )
}

#[test]
fn a_handler_is_made_by_menus_alone() {
    let text = insert("(var (int score))\n", "(var (int score))");
    let text = choose(text, &["<handler> acquire", "Item", "+=", "score", "<literal> 1"]);
    let text = choose(insert(&text, "(+= score 1)"), &["&print", "of e", "<member> of source", "name"]);
    let whole = "(var (int score))\n\n(acquire (\"Item\" ((Event e))\n  (+= score 1)\n  (&print (: e source name))))\n";
    assert_eq!((text.as_str(), project(&text).check()), (whole, vec![]));
}

#[test]
fn so_is_a_turn() {
    let text = insert("class Disc { attr player: string; }\ninit { board(3, 3); }\nturn a, b {}\n", "{}");
    let text = choose(text, &["ask the player", "item", "me", "a filter", "n", "board", "of n", "isEmpty"]);
    let text = choose(
        insert(&text, "var item = pick(me, [n in board: n.isEmpty]);"),
        &["=", "item", "<new object> Disc", "me"],
    );
    assert!(
        text.ends_with("{\n    var item = pick(me, [n in board: n.isEmpty]);\n    item = new Disc(me);\n}\n"),
        "{text}"
    );
    assert_eq!(project(&text).check(), vec![]);
}

#[test]
fn a_menu_has_only_what_is_valid() {
    let head = "(var (int n) (string s) (boolean b) (Item it)) (const C 1) ";
    let game = "init { board(3, 3); int n; string s; bool b; } ";
    let cases: [(String, &[&str], &[&str]); 10] = [
        (format!("{head}(if (‹test›))"), &["b", "true", "==", "&has"], &["n", "s", "+", "&len", "a text…"]),
        (
            format!("{head}(= n ‹value›)"),
            &["n", "C", "+", "&len", "a number…"],
            &["s", "b", "it", "&sqrt", "null"],
        ),
        (format!("{head}(= ‹target› 1)"), &["n"], &["s", "C", "&len", "1"]),
        (format!("{head}(&destroy ‹thing›)"), &["it", "Npc"], &["n", "Level"]),
        (format!("{head}(= b (: it ‹member›))"), &["solid"], &["name"]),
        (
            format!("{head}(proc f () ‹statement›)"),
            &["return", "&print", "if"],
            &["break", "return a value", "&len"],
        ),
        (format!("{head}(func int f () (while b ‹statement›))"), &["break", "return a value"], &["return"]),
        (format!("{game}turn a {{ n = ‹value›; }}"), &["n", "round", "count"], &["s", "b", "me", "any"]),
        (format!("{game}turn a {{ ‹target› = true; }}"), &["b"], &["n", "round"]),
        (format!("{game}end {{ case 1: if (board.‹member›) {{ draw(); }} }}"), &["isFull"], &["width"]),
    ];
    for (text, present, absent) in cases {
        let items = menu(&text).1;
        let has =
            |label: &&str| items.iter().any(|(own, _)| own == label || own.ends_with(&format!("> {label}")));
        assert_eq!(
            present.iter().find(|label| !has(label)).or(absent.iter().find(|label| has(label))),
            None,
            "{text}"
        );
    }
}

#[test]
fn a_hole_goes_only_where_there_can_be_one() {
    assert_eq!(insert("(&print (&len \"a\"))", "\"a\""), "(&print (&len \"a\") ‹value›)");
    assert_eq!(insert("(proc f ()\n  (let n 1))", "1"), "(proc f ()\n  (let n 1)\n  ‹statement›)");
    assert_eq!(insert("(proc f ())", "()"), "(proc f (‹declaration›))");
    assert_eq!(insert("(if (true) // so\n)", "(true)"), "(if (true) // so\n    ‹clause›\n)");
    assert_eq!(insert("", ""), "‹part›\n");
    assert_eq!(
        insert("init {\n    board(3, 3);\n}", "board(3, 3);"),
        "init {\n    board(3, 3);\n    ‹statement›;\n}"
    );
}

#[test]
fn arrows_walk_the_tree_and_a_branch_can_be_removed() {
    let walk = |marked: &str, ways: &[Way]| {
        ask(marked, |document, at| {
            let end =
                ways.iter().try_fold(Extent { start: at, end: at }, |from, &way| document.walk(from, way))?;
            let source = &document.source;
            Some((
                source.text[source.offset(end.start) as usize..source.offset(end.end) as usize].to_owned(),
                document.removal(end),
            ))
        })
        .unwrap()
    };
    assert_eq!(walk("(f (g a^) b) (h)", &[Way::Here, Way::Out]).0, "(g a)");
    assert_eq!(walk("(f (g a^) b) (h)", &[Way::On, Way::On, Way::In]).0, "h");
    assert_eq!(walk("init { f(a^.b, 1); g(); }", &[Way::Out, Way::On]).0, "1");
    assert_eq!(walk("init { f(a^.b, 1); g(); }", &[Way::Out, Way::On, Way::On]).0, "g();");
    for (marked, left) in
        [("(proc f ()\n  (a)\n  (^b))", "(proc f ()\n  (a))"), ("(while (^b) (a))", "(while ‹value› (a))")]
    {
        assert_eq!(edited(&marked.replace('^', ""), walk(marked, &[Way::Out]).1.unwrap()), left);
    }
}

#[test]
fn what_is_chosen_at_random_mostly_compiles() {
    let (mut rng, mut sound, mut all) = (Rng::new(5), 0, 0);
    for _ in 0..40 {
        let mut text =
            "(var (int score) (string word) (array things))\n(use (((Event e))\n  ‹statement›))".to_owned();
        for step in 0..12 {
            let Some((range, mut items)) = first_hole(&text).map(|_| menu(&text)) else { break };
            items.retain(|(_, text)| text.as_ref().is_some_and(|text| step < 3 || !text.contains('‹')));
            let Some((_, new)) = (!items.is_empty()).then(|| items.swap_remove(rng.below(items.len())))
            else {
                break;
            };
            text = edited(&text, Edit { range, text: new.unwrap() });
        }
        all += usize::from(!text.contains('‹'));
        sound += usize::from(project(&text).check().iter().all(|mark| mark.severity == Severity::Warning));
    }
    assert!(all >= 15 && sound * 10 >= all * 9, "{sound} of {all}");
}
