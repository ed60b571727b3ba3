//! Nodes are killed, paused and stopped, and PostgreSQL and NATS restarted, while clients play and trade.
//!
//! `SEED` chooses the faults and the moves, and `ROUNDS` says how many times each fault happens.

use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::client::*;
use crate::machines::{Node, Services, eventually};
use crate::players::{Player, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Pause,
    Kill,
    Stop,
    Postgres,
    Nats,
}

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

/// Lets the clients go, also if the test fails.
struct Ending<'a>(&'a Scene);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, SeqCst);
    }
}

#[test]
fn nothing_acknowledged_is_lost_or_doubled() {
    let (seed, rounds) = (setting("SEED", 1), setting("ROUNDS", 1));
    println!("SEED={seed}");
    let (mut random, mut services) = (StdRng::seed_from_u64(seed), Services::start());
    let mut nodes: [Node; 3] = services.nodes();
    let first = nodes[0].client.clone();
    let [ann, bob, cat] = ["ann", "bob", "cat"].map(|name| first.member(name));
    _ = ["ann", "cat"].map(|name| services.admin(&format!("grant {name} 100000000")));
    let boards =
        [(); 2].map(|()| first.start("tally")).map(|path| ["a", "b"].map(|seat| first.sit(&path, seat)));
    let [dug, hasty, bought] = [&first, &first, &cat].map(|who| who.sit(&who.start("stall"), "p1"));
    let scene = Scene {
        nodes: Vec::from_iter(nodes.iter().map(|node| node.client.clone())).into(),
        is_over: false.into(),
    };
    let counts: [AtomicI64; 6] = Default::default();
    let players = counts.each_ref().map(|done| Player {
        scene: &scene,
        random: StdRng::seed_from_u64(random.random()),
        done,
    });

    let (paid, sold) = std::thread::scope(|scope| {
        let (ending, [a, b, c, d, e, f], [one, two]) = (Ending(&scene), players, boards);
        let others = [
            scope.spawn(|| a.board(one)),
            scope.spawn(|| b.board(two)),
            scope.spawn(|| c.digger(dug)),
            scope.spawn(|| d.hasty_digger(hasty)),
        ];
        let (trader, buyer) =
            (scope.spawn(|| e.trader(ann.clone(), bob.clone())), scope.spawn(|| f.buyer(bought)));
        // Says how long it is until each client has had so many acts acknowledged.
        let all_play = |acts: i64| {
            let (began, before) = (Instant::now(), counts.each_ref().map(|count| count.load(SeqCst)));
            eventually("every client plays again", || {
                assert!(
                    !others.iter().any(|own| own.is_finished())
                        && !trader.is_finished()
                        && !buyer.is_finished(),
                    "a client has failed"
                );
                counts
                    .iter()
                    .zip(before)
                    .all(|(count, before)| count.load(SeqCst) >= before + acts)
                    .then_some(())
            });
            began.elapsed().as_secs_f64()
        };
        for round in 0..rounds {
            let mut faults = [Fault::Pause, Fault::Kill, Fault::Stop, Fault::Postgres, Fault::Nats];
            // The first finds every match on one node.
            faults[usize::from(round == 0)..].shuffle(&mut random);
            for fault in faults {
                all_play(random.random_range(5..15));
                let busiest = (0..nodes.len())
                    .max_by_key(|&index| nodes[index].metric("matches_in_memory") as u64)
                    .unwrap();
                let victim = &mut nodes[busiest];
                match fault {
                    Fault::Pause => victim.process.signal("STOP"),
                    Fault::Kill => victim.process.end(),
                    Fault::Stop => drop(victim.stop()),
                    Fault::Postgres => services.postgres.end(),
                    Fault::Nats => services.nats.end(),
                }
                if matches!(fault, Fault::Postgres | Fault::Nats) {
                    std::thread::sleep(Duration::from_millis(random.random_range(0..8000)));
                    services.restart();
                }
                println!("{fault:?}: everyone played again after {:.1} s", all_play(2));
                match fault {
                    Fault::Pause => victim.process.signal("CONT"),
                    Fault::Kill | Fault::Stop => *victim = services.node(),
                    _ => {}
                }
                scene.nodes.write().unwrap()[busiest] = victim.client.clone();
                eventually("it is ready", || {
                    (victim.client.call("GET", "/healthz", NONE).0 == 200).then_some(())
                });
            }
        }
        all_play(5);
        drop(ending);
        (trader.join().unwrap(), buyer.join().unwrap())
    });

    println!("Acknowledged: {counts:?}");
    let there = &nodes[0].client;
    let sheet = bob.at(there).text("/api/me/statement.csv");
    let received = Vec::from_iter(
        sheet.lines().skip(1).map(|line| line.rsplit(',').nth(1).unwrap().parse::<i64>().unwrap()),
    );
    assert!(
        received.is_sorted_by(|a, b| a < b) && paid.iter().all(|amount| received.contains(amount)),
        "{paid:?} {received:?}"
    );
    let balances = [&ann, &cat].map(|who| who.at(there).get("/api/me")["account"]["money"]["balance"].take());
    assert_eq!(balances, [received.iter().sum(), 3 * sold].map(|spent: i64| 100_000_000 - spent));
    assert!(services.admin("audit").contains("The books balance."));
}
