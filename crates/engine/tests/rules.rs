//! Random tables of rules give the moves, in the order, that a plain reading of them gives.

use clix_engine::{BoardGame, BoardMatch, Package, Rng, SeatId, Setup};

const SIDE: i32 = 6;
/// Several share their low bits, as the index's tables go by those.
const RANKS: [i32; 6] = [0, 1, 64, 65, 128, -64];

struct Piece {
    at: (i32, i32),
    mine: bool,
    class: &'static str,
    rank: i32,
}

enum Target {
    By(i32, i32),
    Row(i32),
    Computed(i32, i32),
    Ray(i32, i32, i32),
}

struct Rule {
    class: &'static str,
    rank: Option<i32>,
    row: Option<i32>,
    targets: Vec<Target>,
    guard: usize,
}

type Guard = (&'static str, fn(bool, i32) -> bool);
/// Each with its meaning, from whether the target is empty and its column.
const GUARDS: [Guard; 6] = [
    ("", |_, _| true),
    ("if (to.isEmpty)", |empty, _| empty),
    ("if (!to.isEmpty)", |empty, _| !empty),
    ("if (to.isEmpty && to.x % 2 == 0)", |empty, x| empty && x % 2 == 0),
    ("if (to.isEmpty || to.x == 1)", |empty, x| empty || x == 1),
    ("if (to.x > 2 && !to.isEmpty)", |empty, x| x > 2 && !empty),
];

fn one<T: Copy>(rng: &mut Rng, of: &[T]) -> T {
    of[rng.below(of.len())]
}

fn any_rule(rng: &mut Rng) -> Rule {
    let target = |rng: &mut Rng| {
        let [dx, dy] = [[-2, -1, 0, 1, 2], [-2, -1, 1, 1, 2]].map(|steps| one(rng, &steps));
        match rng.below(8) {
            0 => Target::Row(dy + 2),
            1 => Target::Computed(dx, dy),
            2 | 3 => Target::Ray(dx, dy, one(rng, &[1, 2, 9])),
            _ => Target::By(dx, dy),
        }
    };
    Rule {
        class: one(rng, &["A", "B"]),
        rank: (rng.below(8) > 0).then(|| one(rng, &RANKS)),
        row: (rng.below(2) == 0).then(|| rng.below(SIDE as usize) as i32),
        targets: (0..=rng.below(3)).map(|_| target(rng)).collect(),
        guard: rng.below(GUARDS.len()),
    }
}

fn written(rule: &Rule) -> String {
    let y = rule.row.map_or("y".to_owned(), |row| row.to_string());
    let down = |dy: i32| rule.row.map_or(format!("y + {dy}"), |row| (row + dy).to_string());
    let targets = rule.targets.iter().map(|target| match *target {
        Target::By(dx, dy) => format!("[x + {dx}, {}]", down(dy)),
        Target::Row(row) => format!("[x, {row}]"),
        Target::Computed(dx, dy) => format!("from.step({dx}, {dy})"),
        Target::Ray(dx, dy, steps) => format!("ray({dx}, {dy}, {steps})"),
    });
    let test = rule.rank.map_or(String::new(), |rank| format!("rank={rank}"));
    format!(
        "{}({test}): [x, {y}] >> {{{}}} {}\n",
        rule.class,
        Vec::from_iter(targets).join(", "),
        GUARDS[rule.guard].0
    )
}

fn targets_of(piece: &Piece, rules: &[Rule], pieces: &[Piece]) -> Vec<(i32, i32)> {
    let (mut found, (x, y)) = (Vec::new(), piece.at);
    let on = |at: (i32, i32)| pieces.iter().find(|other| other.at == at);
    let applies = |rule: &&Rule| {
        rule.class == piece.class
            && rule.rank.is_none_or(|rank| rank == piece.rank)
            && rule.row.is_none_or(|row| row == y)
    };
    for rule in rules.iter().filter(applies) {
        for target in &rule.targets {
            let line: Vec<(i32, i32)> = match *target {
                Target::By(dx, dy) | Target::Computed(dx, dy) => vec![(x + dx, y + dy)],
                Target::Row(row) => vec![(x, row)],
                Target::Ray(dx, dy, steps) => {
                    (1..=steps).map(|step| (x + step * dx, y + step * dy)).collect()
                }
            };
            for to in line.into_iter().take_while(|(x, y)| (0..SIDE).contains(x) && (0..SIDE).contains(y)) {
                let is_open = on(to).is_none_or(|other| other.mine != piece.mine);
                if is_open && GUARDS[rule.guard].1(on(to).is_none(), to.0) && !found.contains(&to) {
                    found.push(to);
                }
                if on(to).is_some() {
                    break;
                }
            }
        }
    }
    found
}

#[test]
fn moves_and_reaching_agree_with_the_rules_as_written() {
    let mut moves = 0;
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let rules: Vec<Rule> = (0..one(&mut rng, &[10, 64, 65, 200])).map(|_| any_rule(&mut rng)).collect();
        let mut pieces = Vec::new();
        for at in (0..SIDE * SIDE).map(|index| (index * 5 % SIDE, index / SIDE)) {
            let piece = Piece {
                at,
                mine: rng.below(2) == 0,
                class: one(&mut rng, &["A", "B"]),
                rank: one(&mut rng, &RANKS),
            };
            pieces.extend((rng.below(3) == 0).then_some(piece));
        }
        let place = |Piece { at, mine, class, rank }: &Piece| {
            format!("board[{}, {}] = new {class}('{}', {rank});", at.0, at.1, if *mine { "a" } else { "b" })
        };
        let script = format!(
            "class A {{ attr player: string {{'a', 'b'}}; attr rank: int; }}
             class B {{ attr player: string {{'a', 'b'}}; attr rank: int; }}
             init {{ board({SIDE}, {SIDE}); {} }} rules {{ {} }}
             turn a, b {{
                 string reached = '';
                 for t in board {{ reached += count(p in A(player='a'): p >> t) + count(p in B(): p.player == me && p >> t); }}
                 pick(reached, moves(), 'Pass');
             }}",
            String::from_iter(pieces.iter().map(place)),
            String::from_iter(rules.iter().map(written)),
        );
        let game = BoardGame::compile(Package::of_script("rules", script))
            .unwrap_or_else(|report| panic!("{report}"));
        let ask = BoardMatch::start(game, Setup::default()).unwrap().ask(SeatId(0)).unwrap();

        let mine = ["A", "B"]
            .into_iter()
            .flat_map(|class| pieces.iter().filter(move |piece| piece.mine && piece.class == class));
        let expected =
            mine.flat_map(|piece| targets_of(piece, &rules, &pieces).into_iter().map(|to| (piece.at, to)));
        let expected: Vec<_> = expected.collect();
        let texts = expected.iter().map(|((x, y), (to_x, to_y))| format!("{x},{y}>{to_x},{to_y}"));
        assert_eq!(ask.legal.unwrap(), Vec::from_iter(texts.chain(["Pass".to_owned()])), "seed {seed}");
        let reaching =
            |index| expected.iter().filter(|(_, to)| *to == (index % SIDE, index / SIDE)).count().to_string();
        assert_eq!(ask.prompt, String::from_iter((0..SIDE * SIDE).map(reaching)), "seed {seed}");
        moves += expected.len();
    }
    assert!(moves > 500);
}
