//! The collector keeps a program at a steady size, and nothing that it does can be seen.

use std::hash::Hasher;

use clix_engine::limits::script::{MATCH, Room};
use clix_engine::program::Terms;

use crate::clixtalk::compile;

/// Every kind of object, in cycles, with a few kept and keyed by their identity.
fn churn(rounds: usize) -> String {
    format!(
        "(class Ring (public (Ring next) (array things) (map seen) (vector double (4) pad) (string name)))
         (public (map kept))
         (proc round ((int n))
           (let a (Ring))
           (let b (Ring))
           (= (: a next) b)
           (= (: b next) a)
           (&push (: a things) (: a things))
           (&push (: a things) (* 1000000000000 n n))
           (&put (: b seen) a (: b seen))
           (= (: a name) (+ 'ring ' n ' ' (&random 100)))
           (try e ((&pop (: b things))) (&push (: b things) e))
           (&put kept a n)
           (if ((> (&len kept) 10) (&remove kept ((&keys kept) (&random 10))))))
         (for n (0 {rounds}) (round n))
         (each ring (&keys kept) (&print (: ring (Ring) name) (&get kept ring)))"
    )
}

/// The heap's size at the end, its hash, and the output.
fn ending(rounds: usize, room: Room) -> (usize, u64, Vec<u8>) {
    let (program, mut out) = (compile(&churn(rounds)).unwrap(), Vec::new());
    let heap = program.run(Terms { room, ..Terms::default() }, &mut out).unwrap();
    let mut hasher = siphasher::sip::SipHasher13::new();
    heap.digest(&program.code().layouts, &mut hasher);
    (size_of_val(heap.words()), hasher.finish(), out)
}

#[test]
fn cycles_do_not_pile_up() {
    for rounds in [1000, 10_000, 100_000] {
        let (size, ..) = ending(rounds, Room { memory: 64 << 10, ..MATCH });
        assert!(size < 64 << 10, "{rounds}: {size}");
    }
}

#[test]
fn caught_faults_do_not_pile_up() {
    let program = compile("(var (int zero n)) (for i (0 200000) (try e ((= n (/ 1 zero)))))").unwrap();
    let heap = program.run(Terms { room: MATCH, ..Terms::default() }, &mut Vec::new()).unwrap();
    assert!(size_of_val(heap.words()) < 64 << 10);
}

#[test]
fn when_collections_happen_changes_neither_output_nor_hash() {
    let [always, often, never] = [0, 1000, 32 << 20].map(|slack| ending(500, Room { slack, ..MATCH }));
    assert!(always.0 < often.0 && often.0 < never.0 && !never.2.is_empty());
    assert_eq!((always.1, &always.2), (never.1, &never.2));
    assert_eq!((often.1, &often.2), (never.1, &never.2));
}
