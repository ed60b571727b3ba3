//! A probe for each limit that refuses. It goes past the limit, and gives the reason that it was told.

mod games;
mod requests;

use std::collections::BTreeSet;

/// A limit's area and name, a part of its refusal, and its probe.
type Probe<'a> = (&'static str, &'static str, Box<dyn Fn() -> String + 'a>);

macro_rules! probes {
    ($($name:literal, $told:literal => $probe:expr;)*) => {
        vec![$(($name, $told, Box::new(|| $probe) as Box<dyn Fn() -> String>)),*]
    };
}
use probes;

fn check(areas: &[&str], probes: Vec<Probe<'_>>) {
    let limits = clix_limits::all().into_iter().filter(|limit| limit.refuses && areas.contains(&limit.area));
    let names = BTreeSet::from_iter(limits.map(|limit| format!("{} {}", limit.area, limit.name)));
    assert_eq!(BTreeSet::from_iter(probes.iter().map(|(name, ..)| name.to_string())), names);
    let wrong = probes
        .into_iter()
        .map(|(name, wanted, probe)| (name, wanted, probe()))
        .filter(|(_, wanted, told)| !told.contains(wanted));
    let wrong = String::from_iter(wrong.map(|(name, _, told)| format!("{name}: {told:.300}\n")));
    assert!(wrong.is_empty(), "{wrong}");
}

fn many(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| part(number) + " ").collect()
}
