//! The heap against a plain model, under any mix of writes, marks, undos and collections.

use std::hash::Hasher;

use clix_vm::{FaultKind, Heap, Kind, Layout, LayoutId, Ref, limits};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const GLOBALS: usize = 4;

fn layouts() -> Vec<Layout> {
    LayoutId::built_in(vec![Kind::Ref; GLOBALS])
}

/// Each global is a list of texts.
fn heap() -> Heap {
    let (mut heap, _) = Heap::image(GLOBALS, ["constant"].into_iter()).unwrap();
    for global in 0..GLOBALS {
        let list = heap.new_list(Kind::Ref, 0).unwrap();
        heap.set_global(global, list.slot());
    }
    heap
}

fn contents(heap: &Heap) -> Vec<Vec<String>> {
    let texts =
        |global| heap.items(Ref::of(heap.global(global))).iter().map(|&text| heap.text(Ref::of(text)).into());
    (0..GLOBALS).map(|global| texts(global).collect()).collect()
}

fn digest(heap: &Heap) -> u64 {
    let mut hasher = siphasher::sip::SipHasher13::new();
    heap.digest(&layouts(), &mut hasher);
    hasher.finish()
}

#[derive(Clone, Debug)]
enum Step {
    Push(usize, String),
    RemoveFirst(usize),
    Copy(usize, usize),
    Mark,
    Commit,
    Undo(bool),
    Collect,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => (0..GLOBALS, "[a-zé漢]{0,12}").prop_map(|(global, text)| Step::Push(global, text)),
        2 => (0..GLOBALS).prop_map(Step::RemoveFirst),
        1 => (0..GLOBALS, 0..GLOBALS).prop_map(|(from, to)| Step::Copy(from, to)),
        2 => Just(Step::Mark),
        1 => Just(Step::Commit),
        1 => any::<bool>().prop_map(Step::Undo),
        2 => Just(Step::Collect),
    ]
}

fn perform(heap: &mut Heap, step: &Step) {
    let list = |heap: &Heap, global: usize| Ref::of(heap.global(global));
    match *step {
        Step::Push(global, ref text) => {
            let text = heap.new_text(text).unwrap();
            heap.push(list(heap, global), text.slot()).unwrap();
        }
        Step::RemoveFirst(global) if heap.length(list(heap, global)) > 0 => {
            heap.remove_at(list(heap, global), 0).unwrap()
        }
        Step::RemoveFirst(_) => {}
        Step::Copy(from, to) => {
            let copy = heap.copy_list(list(heap, from)).unwrap();
            heap.set_global(to, copy.slot());
        }
        Step::Mark => heap.mark().unwrap(),
        Step::Commit => heap.commit(),
        Step::Undo(keep_new) => heap.undo(keep_new),
        Step::Collect => heap.collect(&layouts(), &mut []).unwrap(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undo_and_collection_keep_what_a_model_keeps(steps in prop::collection::vec(step(), 0..120)) {
        let (mut real, mut uncollected) = (heap(), heap());
        let (mut model, mut marks) = (vec![Vec::new(); GLOBALS], Vec::new());
        for step in &steps {
            perform(&mut real, step);
            match step {
                Step::Push(global, text) => model[*global].push(text.clone()),
                Step::RemoveFirst(global) if !model[*global].is_empty() => drop(model[*global].remove(0)),
                Step::Copy(from, to) => model[*to] = model[*from].clone(),
                Step::Mark => marks.push(model.clone()),
                Step::Commit => drop(marks.pop()),
                Step::Undo(_) => model = marks.pop().unwrap_or(model),
                Step::RemoveFirst(_) | Step::Collect => {}
            }
            if !matches!(step, Step::Collect) {
                perform(&mut uncollected, step);
            }
            prop_assert_eq!(&contents(&real), &model);
            prop_assert_eq!(digest(&real), digest(&uncollected));
        }
    }
}

#[test]
fn a_cycle_that_nothing_reaches_is_freed() {
    let mut heap = heap();
    let size = heap.words().len();
    let [a, b] = [(); 2].map(|()| heap.new_list(Kind::Ref, 1).unwrap());
    heap.push(a, b.slot()).unwrap();
    heap.push(b, a.slot()).unwrap();
    heap.collect(&layouts(), &mut []).unwrap();
    assert_eq!(heap.words().len(), size);
}

#[test]
fn a_million_writes_to_one_slot_are_undone_to_each_mark() {
    let mut heap = heap();
    let counter = heap.block(Kind::Bits, 1).unwrap();
    for _ in 0..2 {
        heap.mark().unwrap();
        for _ in 0..500_000 {
            heap.set(counter, 0, heap.get(counter, 0) + 1);
        }
    }
    heap.undo(false);
    assert_eq!(heap.get(counter, 0), 500_000);
    heap.undo(false);
    assert_eq!(heap.get(counter, 0), 0);
}

#[test]
fn one_object_past_the_memory_limit_is_refused_at_once() {
    let fault = heap().block(Kind::Bits, limits::MATCH.memory).unwrap_err();
    assert_eq!(fault.kind, FaultKind::Memory);
}
