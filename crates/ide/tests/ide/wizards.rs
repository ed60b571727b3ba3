//! The games and the rules that wizards write.

use std::collections::{BTreeMap, BTreeSet};

use clix_bots::playtest::Playtest;
use clix_engine::{Game, Package, Setup, scenario};
use clix_ide::wizards::rules::{Clause, Rule, book};
use clix_ide::wizards::{WIZARDS, Wizard};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

fn compile(files: BTreeMap<String, Vec<u8>>) -> Game {
    let main = files.keys().find(|path| path.starts_with("main.")).unwrap().clone();
    let game = Game::compile(Package { name: "made".into(), main, files });
    let game = game.unwrap_or_else(|report| panic!("{}", report.render(false)));
    game.warnings().into_iter().for_each(|report| assert_eq!(report.render(false), ""));
    game
}

/// The usual answers, and then those with one changed.
fn single_changes(wizard: &Wizard) -> Vec<Vec<usize>> {
    let usual = vec![0; wizard.questions.len()];
    let changes = wizard
        .questions
        .iter()
        .enumerate()
        .flat_map(|(index, own)| (1..own.answers.len()).map(move |answer| (index, answer)));
    let changed = changes.map(|(index, answer)| [&usual[..index], &[answer], &usual[index + 1..]].concat());
    [usual.clone()].into_iter().chain(changed).collect()
}

#[test]
fn every_answer_changes_the_game_and_combinations_pass_a_playtest() {
    let mut chance = StdRng::seed_from_u64(1);
    for wizard in &WIZARDS {
        let singles = single_changes(wizard);
        let made = |answers: &Vec<usize>| wizard.make(r#"A "$title" \ é"#, answers).unwrap();
        assert_eq!(BTreeSet::from_iter(singles.iter().map(made)).len(), singles.len(), "{}", wizard.name);
        let mut random =
            || Vec::from_iter(wizard.questions.iter().map(|own| chance.random_range(0..own.answers.len())));
        for answers in singles.into_iter().chain((0..6).map(|_| random())) {
            let game = compile(made(&answers));
            assert_eq!(game.title(), r#"A "$title" \ é"#);
            assert!(game.package().files[&game.package().main].split(|&byte| byte == b'\n').count() < 60);
            let test = Playtest::new(game.clone(), Setup::default(), 120).unwrap();
            let mut findings = test.findings();
            findings.add(test.play(0));
            let faults = Vec::from_iter(findings.faults().map(|fault| fault.refusal.reason.clone()));
            assert!(faults.is_empty(), "{} {answers:?}: {faults:?}", wizard.name);
        }
    }
}

#[test]
fn every_rule_compiles_and_is_read_back() {
    let all = book("");
    let clause = |wording: &String| {
        let values = [("{class}", "Npc"), ("{number}", "-3"), ("{text}", "a \"b\",\n(c) {} IT.")];
        let value = values.iter().find(|(blank, _)| wording.contains(blank)).map_or("", |(_, value)| value);
        Clause { wording: wording.clone(), value: value.into() }
    };
    let rules = all
        .triggers
        .iter()
        .flat_map(|trigger| all.effects.iter().map(|effect| Rule(vec![clause(trigger), clause(effect)])));
    let rules = Vec::from_iter(rules);
    let script = Vec::from_iter(rules.iter().map(|rule| rule.code().unwrap())).join("\n");
    compile([("main.clix".into(), script.clone().into())].into());
    let read = book(&script.replacen("(&score player -3)", "(&score player 4)", 1)).rules;
    assert_eq!(Vec::from_iter(read.iter().map(|own| own.rule.clone())), rules);
    assert_eq!(Vec::from_iter(read.iter().filter(|own| !own.is_intact).map(|own| own.lines)), [[0, 5]]);
}

#[test]
fn a_rule_does_what_it_says() {
    let phrases = [
        "When a Player acquires a Coin",
        "add 2 to the score",
        "remove it",
        "they win if their score is at least 4",
    ];
    let level = r#"(class Coin Item (cons () (super "coin" "item/coin"))) (&legend "$" (Coin)) (&level "Vault" (&list "$@$"))"#;
    let script = format!("{level}\n{}", Rule::read(phrases).unwrap().code().unwrap());
    let test = "test: coins\nmoves p1: \"acquire coin\" \"acquire coin\"\nresult: p1 wins\n";
    let verdicts =
        scenario::run(&compile([("main.clix".into(), script.into())].into()), "own.test", test.as_bytes());
    let verdicts = verdicts.unwrap_or_else(|report| panic!("{}", report.render(false)));
    assert_eq!(
        Vec::from_iter(verdicts.into_iter().map(|own| own.failure.map(|report| report.render(false)))),
        [None]
    );
}
