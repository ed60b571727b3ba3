//! Clixtalk programs up to the limits run, and those that run away are told which.

use clix_engine::limits::script::{self as limits, MATCH};
use clix_engine::program::{Program, Terms};

use crate::clixtalk::{compile, output, run};

fn many(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| part(n) + " ").collect()
}

fn nested(depth: usize, open: &str, middle: &str, close: &str) -> String {
    format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_up_to_the_limit_runs() {
    let depth = limits::NESTING - 2;
    let prelude =
        "(var (int one) (array xs)) (= one 1) (:= xs (0)) (func int f ((int a b c)) (return (+ a b c)))
                   (class Link (public (Link next)) (func Link same ((Link other)) (return this)))";
    for (open, middle, close, printed) in [
        ("(+ one ", "0", ")", depth.to_string()),
        ("(+ (xs 0) 1 ", "0", ")", depth.to_string()),
        ("(f one 1 ", "0", ")", (2 * depth).to_string()),
        ("(+ ", "0", &format!("{})", " one".repeat(40)), (40 * depth).to_string()),
        ("(+ 'a' one ", "''", ")", "a1".repeat(depth)),
        ("(?: (< 0 one 2) ", "7", " 0)", "7".to_owned()),
        ("(xs ", "0", ")", "0".to_owned()),
        ("(: (Link) (same ", "null", "))", "Link".to_owned()),
        ("(&list one ", "", ")", nested(depth - 1, "(1 ", "(1)", ")")),
    ] {
        let depth = if open.starts_with("(:") { depth / 2 } else { depth };
        assert_eq!(
            output(&format!("{prelude} (&print {})", nested(depth, open, middle, close))),
            printed + "\n",
            "{open}"
        );
    }
    for (depth, open, close) in [
        (depth, "(for i (0 1) ", ")"),
        (depth / 2, "(if ((> one 0) (let a one) (let b a) (let c b) ", "))"),
        (depth, "(each x xs ", ")"),
        (depth, "(try e ((throw 1)) ", ")"),
    ] {
        let opens =
            many(depth - 1, |n| open.replace(" i ", &format!(" i{n} ")).replace(" x ", &format!(" x{n} ")));
        assert_eq!(
            output(&format!("{prelude} {opens}(&print one){}", close.repeat(depth - 1))),
            "1\n",
            "{open}"
        );
    }
}

#[test]
fn long_lists_and_large_functions_run() {
    const N: usize = 20_000;
    let ones = " one".repeat(N);
    for (text, printed) in [
        (
            format!("(&print (+ {ones}) (<= {ones}) (&max {ones}) (&len (&list {ones})))"),
            format!("{N} true 1 {N}"),
        ),
        (format!("(&print (&len (+ '' {ones})) (&& {}))", "(> one 0)".repeat(N)), format!("{N} true")),
        (format!("(&print {ones})"), ones[1..].replace("one", "1")),
        (many(N, |n| format!("(let v{n} (+ one {n}))")) + "(&print (+ v0 v19999))", "20001".to_owned()),
        (
            format!("(switch (+ one 19998) {})", many(N, |n| format!("({n} (&print {n}))"))),
            "19999".to_owned(),
        ),
        (
            many(N, |n| format!("(const C{n} (+ C{} 1))", n + 1)) + "(const C20000 0) (&print C0)",
            N.to_string(),
        ),
        (
            format!(
                "(class L (public (L next) (int n))) (let l (L)) (= (: l next) l) (+= (: l {0} n) 5) (&print (: l {0} n))",
                "next ".repeat(N)
            ),
            "5".to_owned(),
        ),
        (
            "(class C0 (func int n () (return 0)))".to_owned()
                + &many(5000, |n| {
                    format!("(class C{} C{} (func int n () (return {})))", n + 1, n / 2, n + 1)
                })
                + "(var (C0 c)) (= c (C5000)) (&print (: c n))",
            "5000".to_owned(),
        ),
        (
            "(func int down ((int n)) (return (?: (== n 0) 0 (+ 1 (down (- n 1)))))) (&print (down 90000))"
                .to_owned(),
            "90000".to_owned(),
        ),
    ] {
        assert_eq!(output(&format!("(var (int one)) (= one 1) {text}")), printed + "\n", "{}", &text[..30]);
    }
}

#[test]
fn all_the_files_of_a_script_count_towards_its_size() {
    let report =
        Program::compile("main.clix", b"(import a b)", &mut |_| Ok(Some(vec![b' '; 5 << 20]))).unwrap_err();
    assert!(report.to_string().contains("limit of 8 MB"), "{report}");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    for text in
        ["(&print nothing)\n".repeat(50_000), "(&print nothing) ".repeat(50_000), "nothing ".repeat(200_000)]
    {
        let report = compile(&text).unwrap_err();
        let (count, shown) = (report.entries().len(), report.to_string());
        assert!(
            count <= limits::DIAGNOSTICS && shown.contains("main.clix:1:") && shown.len() < 50_000,
            "{count}"
        );
    }
}

#[test]
fn running_away_cannot_be_caught_and_names_its_limit() {
    let prelude = "(var (array xs) (string s) (map m)) (= s 'x') (proc forever () (forever))
                   (class Link (public (Link next)) (cons ((Link l)) (= next l))) (var (Link l))";
    for (statements, fuel, limit) in [
        ("(forever)", u64::MAX, "calls are nested more than 10000"),
        ("(while true (+= s s))", u64::MAX, "the limit is 64 MB"),
        ("(while true (&push xs 1))", u64::MAX, "the limit is 64 MB"),
        ("(while true (= l (Link l)))", u64::MAX, "the limit is 64 MB"),
        ("(for i (0 2000000000) (&put m i i))", u64::MAX, "the limit is 64 MB"),
        ("(var (vector int (20000000) v))", u64::MAX, "the limit is 64 MB"),
        ("(for i (0 100) (:= xs (1 xs xs))) (&str xs)", u64::MAX, "the limit is 64 MB"),
        ("(for i (0 100) (:= xs (1 xs xs))) (&str xs)", 1_000_000, "fuel"),
        ("(while true)", 1_000_000, "fuel"),
        ("(while true (try inner ((throw 1))))", 1_000_000, "fuel"),
        ("(do (continue) true)", 1_000_000, "fuel"),
        ("(for i (0 10 2) (= i 0))", 1_000_000, "fuel"),
    ] {
        let program = compile(&format!("{prelude} (try e ({statements}) (&print 'caught'))")).unwrap();
        let (out, errors) = run(&program, Terms { fuel, room: MATCH, seed: 0 });
        assert!(out.is_empty() && errors[0].message.contains(limit), "{statements}: {errors:?}");
    }
}
