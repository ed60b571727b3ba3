//! Generated integer expressions give what they give in Java, which must be installed.

use std::fmt::Write;
use std::process::Command;

use clix_engine::Rng;

use crate::clixtalk::output;

const TYPES: [&str; 4] = ["byte", "short", "int", "long"];
#[rustfmt::skip]
const EDGES: [i64; 24] = [
    0, 1, -1, 2, 3, 7, 10, 31, 32, 33, 63, 64, 127, -128, 32767, -32768, 1_000_000_007, i32::MAX as i64,
    i32::MIN as i64, 1 << 31, u32::MAX as i64, 1 << 47, i64::MAX, i64::MIN,
];
/// Of each type.
const VARIABLES: usize = 6;

/// The same expression in both languages, with its type as an index of [`TYPES`].
struct Both(String, String, usize);

fn number(rng: &mut Rng) -> i64 {
    if rng.below(3) == 0 { rng.bits() as i64 >> rng.below(64) } else { EDGES[rng.below(EDGES.len())] }
}

fn literal(number: i64) -> Both {
    let is_int = i32::try_from(number).is_ok();
    Both(
        number.to_string(),
        format!("({number}{})", if is_int { "" } else { "L" }),
        if is_int { 2 } else { 3 },
    )
}

/// A literal, which is folded; a variable; or the same number in an array, whose type only the machine knows.
fn leaf(rng: &mut Rng) -> Both {
    let (ty, index) = (rng.below(4), rng.below(VARIABLES));
    let name = format!("{}{index}", TYPES[ty]);
    match rng.below(5) {
        0 | 1 => literal(number(rng)),
        2 => Both(format!("(all {})", ty * VARIABLES + index), name, ty),
        _ => Both(name.clone(), name, ty),
    }
}

fn expression(rng: &mut Rng, depth: usize) -> Both {
    if depth == 0 || rng.below(6) == 0 {
        return leaf(rng);
    }
    let Both(a, java, ty) = expression(rng, depth - 1);
    match rng.below(20) {
        0 => Both(format!("(- {a})"), format!("(-{java})"), ty.max(2)),
        1 => Both(format!("(&bit-not {a})"), format!("(~{java})"), ty.max(2)),
        2 => Both(format!("(&abs {a})"), format!("Math.abs({java})"), ty.max(2)),
        3 | 4 => {
            let to = rng.below(4);
            Both(format!("(&{} {a})", TYPES[to]), format!("(({}) {java})", TYPES[to]), to)
        }
        _ => {
            let signs =
                ["+", "-", "*", "/", "%", "^", "<<", ">>", ">>>", "&bit-and", "&bit-or", "&min", "&max"];
            let (sign, mut whole) = (signs[rng.below(signs.len())], Both(a, java, ty.max(2)));
            for _ in 0..=rng.below(5) / 4 {
                let Both(b, other, own) = expression(rng, depth - 1);
                let java = match sign {
                    "&min" | "&max" => format!("Math.{}({}, {other})", &sign[1..], whole.1),
                    _ => format!(
                        "({} {} {other})",
                        whole.1,
                        sign.replace("&bit-and", "&").replace("&bit-or", "|")
                    ),
                };
                let is_shift = sign.starts_with(['<', '>']);
                whole =
                    Both(format!("{} {b}", whole.0), java, if is_shift { whole.2 } else { whole.2.max(own) });
            }
            Both(format!("({sign} {})", whole.0), whole.1, whole.2)
        }
    }
}

/// One that prints a line.
fn statement(rng: &mut Rng) -> (String, String) {
    let Both(value, java, ty) = expression(rng, 3);
    let (own, other) = match rng.below(5) {
        0 => {
            let (sign, Both(right, second, _)) =
                (["==", "!=", "<", "<=", ">", ">="][rng.below(6)], expression(rng, 1));
            (
                format!("(&print ({sign} {value} {right}))"),
                format!("System.out.println({java} {sign} {second});"),
            )
        }
        1 => {
            let (sign, target) = (["+=", "-=", "*=", "/="][rng.below(4)], TYPES[ty + rng.below(4 - ty)]);
            let start = format!("{target}{}", rng.below(VARIABLES));
            (
                format!("(let n {start}) ({sign} n {value}) (&print n)"),
                format!("{target} n = {start}; n {sign} {java}; System.out.println(n);"),
            )
        }
        _ => (format!("(&print {value})"), format!("System.out.println({java});")),
    };
    (
        format!("(try e ({own}) (&print e))"),
        format!(
            "try {{ {other} }} catch (ArithmeticException e) {{ System.out.println(\"this divides by zero\"); }}"
        ),
    )
}

#[test]
fn integer_arithmetic_agrees_with_java() {
    let rng = &mut Rng::new(std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap()));
    let (mut own, mut java, mut statements) = ("(var (array all))\n".to_owned(), String::new(), Vec::new());
    for (ty, index) in TYPES.into_iter().flat_map(|ty| (0..VARIABLES).map(move |index| (ty, index))) {
        let Both(value, other, _) = literal(number(rng));
        writeln!(own, "(var ({ty} {ty}{index})) (= {ty}{index} (&{ty} {value})) (&push all {ty}{index})")
            .unwrap();
        writeln!(java, "static {ty} {ty}{index} = ({ty}) {other};").unwrap();
    }
    let mut calls = String::new();
    for part in 0..50 {
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..80).map(|_| statement(rng)).unzip();
        writeln!(own, "(proc part{part} ()\n{}) (part{part})", ours.join("\n")).unwrap();
        writeln!(java, "static void part{part}() {{\n{} }}", theirs.join("\n")).unwrap();
        write!(calls, "part{part}(); ").unwrap();
        statements.extend(ours);
    }
    let path = format!("{}/Sums.java", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(
        &path,
        format!("class Sums {{\n{java} public static void main(String[] args) {{ {calls} }} }}"),
    )
    .unwrap();
    let peer =
        Command::new("java").arg(path).output().expect("this test needs a JDK, which scripts/test installs");
    assert!(peer.status.success(), "{}", String::from_utf8_lossy(&peer.stderr));

    let (ours, theirs) = (output(&own), String::from_utf8(peer.stdout).unwrap());
    assert_eq!((ours.lines().count(), theirs.lines().count()), (statements.len(), statements.len()));
    for ((ours, theirs), statement) in ours.lines().zip(theirs.lines()).zip(statements) {
        assert_eq!(ours, theirs, "{statement}");
    }
}
