//! A converted program prints the same in Node and in Python as on the machine, and ends with the same error.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use clix_convert::{Target, convert};
use clix_engine::program::{Program, Terms};

use crate::clixtalk::{compile, run};
use crate::inline::files;

const RUNNERS: [(Target, &str, &str); 2] =
    [(Target::JavaScript, "node", "out.js"), (Target::Python, "python3", "out.py")];
const SEED: u64 = u64::MAX - 6;

fn converted(
    name: &str,
    program: &Program,
    (target, runner, file): (Target, &str, &str),
) -> (String, Output) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("converted").join(name);
    fs::create_dir_all(folder.join("clix_runtime")).unwrap();
    let mut files =
        convert(&program.lowered(), target, file, false).unwrap_or_else(|report| panic!("{report}")).files;
    files.iter().for_each(|(path, text)| fs::write(folder.join(path), text).unwrap());
    let output = Command::new(runner).arg(folder.join(file)).args(["--seed", &SEED.to_string()]).output();
    (files.remove(0).1, output.unwrap_or_else(|error| panic!("this test needs {runner}: {error}")))
}

/// What differs, in either language.
pub fn differences(name: &str, text: &str) -> Vec<String> {
    let program = compile(text).unwrap_or_else(|report| panic!("{name}: {report}"));
    let (printed, errors) = run(&program, Terms { seed: SEED, fuel: 200_000_000, ..Terms::default() });
    assert!(errors.iter().all(|error| !error.message.contains("fuel")), "{name} does not end");
    let ending = errors.first().map(|error| format!("error: {}\n", error.message));
    let differs = |runner: (Target, &str, &str)| {
        let (_, Output { status, stdout, stderr }) = converted(name, &program, runner);
        let [out, said] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let ends_alike = ending.as_ref().map_or(said.is_empty(), |ending| said.starts_with(ending));
        let lines = out.lines().chain(["the end"]).zip(printed.lines().chain(["the end"]));
        let first = Vec::from_iter(lines.filter(|(a, b)| a != b).take(3));
        (out != printed || !ends_alike || status.code() != Some(ending.is_some().into()))
            .then(|| format!("{name} in {}: {first:?}, and {status} with {said:.600}", runner.1))
    };
    RUNNERS.into_iter().filter_map(differs).collect()
}

fn check_folder(folder: &str) {
    let failures = Vec::from_iter(files(&format!("clixtalk/{folder}")).iter().flat_map(|path| {
        differences(
            &format!("{folder}-{}", path.file_stem().unwrap().display()),
            &fs::read_to_string(path).unwrap(),
        )
    }));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_production_does_the_same() {
    check_folder("productions");
}

#[test]
fn each_program_does_the_same() {
    check_folder("programs");
}

#[test]
fn each_fault_is_the_same() {
    check_folder("faults");
}

#[test]
fn the_output_has_the_authors_names_and_an_error_leads_back_to_its_line() {
    let program = compile(
        "(const SIDES 6)\n(class Big-die (public (int last-roll)))\n(proc roll-all ((Big-die die))\n\
         (for i (0 SIDES)\n    (= (: die last-roll) i)))\n(roll-all null)",
    );
    let [(js, ended), (python, _)] =
        RUNNERS.map(|runner| converted("names", program.as_ref().unwrap(), runner));
    assert!(
        js.contains("function rollAll(die) {\n  for (let i = 0; i < SIDES; i++) {\n    die.lastRoll = i;"),
        "{js}"
    );
    assert!(
        python.contains(
            "def roll_all(die: BigDie | None):\n    for i in range(0, SIDES):\n        die.last_roll = i"
        ),
        "{python}"
    );
    let trace = String::from_utf8(ended.stderr).unwrap();
    assert!(trace.contains("main.clix:5:5") && trace.contains("main.clix:6:1"), "{trace}");
}

#[test]
fn a_world_is_missed_only_when_it_is_needed() {
    let program = compile("(&print 1) (try e ((&level 'a' (&list '@'))))").unwrap();
    for runner in RUNNERS {
        assert!(convert(&program.lowered(), runner.0, "out", false).unwrap().needs_world);
        let (_, output) = converted("world", &program, runner);
        assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b"1\n"[..]));
        assert!(output.stderr.starts_with(b"error: `&level` needs a world"));
    }
}

#[test]
fn nesting_is_converted_as_far_as_python_goes_and_then_refused() {
    let nested = |open: &str, close: &str, count| {
        format!("(let n 1) {}(&print n){}", open.repeat(count), close.repeat(count))
    };
    let sum = |count| format!("(let n 1) (&print {}n{})", "(&abs ".repeat(count), ")".repeat(count));
    for (name, fits, too_deep) in [
        ("loops", nested("(each c 'a' ", ")", 20), nested("(each c 'a' ", ")", 21)),
        ("handlers", nested("(try e ((throw 1)) ", ")", 10), nested("(try e ((throw 1)) ", ")", 11)),
        ("blocks", nested("(if ((> n 0) ", "))", 98), nested("(if ((> n 0) ", "))", 99)),
        ("operations", sum(94), sum(95)),
    ] {
        assert_eq!(differences(name, &fits), [""; 0]);
        let report =
            convert(&compile(&too_deep).unwrap().lowered(), Target::Python, "out", false).unwrap_err();
        assert!(report.to_string().contains("Python has a limit"), "{name}");
    }
}
