//! Two servers' worth of purchases, transfers and fees at once, tried again and again, with crashes in the middle.

use std::collections::BTreeMap;
use std::sync::{Arc, mpsc};

use clix_store::{
    Bill, Change, Entry, Error, Location, NewTrade, Pocket, PurseKind, Reason, Store, TradeState,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::harness::*;

on_both!(no_credit_is_made_or_lost);

const USERS: usize = 4;
const STEPS: i64 = 90;
const CRASHES: usize = 6;
const WORKERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Grant,
    Purchase,
    /// Of half of the purchase in that step.
    Refund(usize),
    Move,
    /// To that user.
    Trade(i64),
    Fee,
}

/// No two have the same amount, so it tells their entries apart.
#[derive(Clone, Copy, Debug)]
struct Step {
    kind: Kind,
    user: i64,
    amount: i64,
}

struct Plan {
    steps: Vec<Step>,
    game: i64,
    /// One for each worker, in whose commits it pays fees.
    matches: Vec<String>,
}

/// True if it has certainly happened. A trade is tried only once, since another try is another trade.
async fn take(store: &Store, plan: &Plan, number: usize, worker: usize) -> clix_store::Result<bool> {
    let (Step { kind, user, amount }, id) = (plan.steps[number], number.to_string());
    let payment = |step: Step| format!("pi_{}", step.amount);
    match kind {
        Kind::Grant => store.grant(&id, user, amount, "").await?,
        Kind::Purchase => {
            _ = store.complete_purchase(&amount.to_string(), &payment(plan.steps[number]), amount).await?
        }
        Kind::Refund(of) => {
            return store
                .note_refund(&payment(plan.steps[of]), plan.steps[of].amount / 2)
                .await
                .map(|_| false);
        }
        Kind::Move => store.move_credits(&id, user, [Pocket::Site, Pocket::Game(plan.game)], amount).await?,
        Kind::Trade(payee) => {
            let trade = store
                .propose_trade(NewTrade { payer: user, payee: Some(payee), amount, ..NewTrade::default() })
                .await?;
            let (first, second) =
                tokio::join!(store.agree_to_trade(user, trade.id), store.agree_to_trade(payee, trade.id));
            return Ok(first?.state == TradeState::Paid || second?.state == TradeState::Paid);
        }
        Kind::Fee => {
            let bill =
                Bill { game: plan.game, user: Some(user), metered: Some((amount, id)), ..Bill::default() };
            let (claim, _) = store.claim_match(&plan.matches[worker]).await?.unwrap();
            store.commit(claim, vec![Change::Bill(bill)]).await?;
            // One who could not pay is in arrears, until they agree again.
            let fees = store.game(plan.game).await?.unwrap().fees()?;
            return store.agree(user, plan.game, &fees, None).await.map(|()| false);
        }
    }
    Ok(true)
}

fn plan(site: &Site, random: &mut StdRng) -> (Plan, Vec<i64>) {
    let dee = site.member("dee");
    dee.publish("toll", &[("main.tile", LINE), ("game.toml", "[fees]\nmove = 1")]);
    let users = Vec::from_iter((0..USERS).map(|number| format!("user{number}")).map(|name| {
        expect(204, site.member(&name).agree("dee/toll", None));
        site.id_of(&name)
    }));
    let mut steps: Vec<Step> = Vec::new();
    for amount in 1..=STEPS {
        let (own, other) = (random.random_range(0..USERS), random.random_range(1..USERS));
        let last_purchase = steps.iter().rposition(|step| step.kind == Kind::Purchase);
        let kinds = [
            Kind::Grant,
            Kind::Purchase,
            last_purchase.map_or(Kind::Grant, Kind::Refund),
            Kind::Move,
            Kind::Fee,
        ];
        let kind = kinds
            .get(random.random_range(0..7))
            .copied()
            .unwrap_or(Kind::Trade(users[(own + other) % USERS]));
        if kind == Kind::Purchase {
            site.run(site.store.begin_purchase(&amount.to_string(), users[own], amount));
        }
        steps.push(Step { kind, user: users[own], amount });
    }
    let matches = (0..WORKERS).map(|_| dee.start("dee/toll").replace("/api/matches/", "")).collect();
    (Plan { steps, game: site.run(site.store.game_named("dee/toll")).unwrap().key, matches }, users)
}

/// Gives the steps that were acknowledged before the crash, which comes after so many have been tried.
fn run_until_crash(url: &str, plan: &Arc<Plan>, work: Vec<Vec<usize>>, tried: usize) -> Vec<usize> {
    let (runtime, (sender, outcomes)) = (runtime(), mpsc::channel());
    let stores = [0, 1].map(|_| runtime.block_on(Store::open(&Location::Url(url.into()))).unwrap());
    for (worker, numbers) in work.into_iter().enumerate() {
        let (store, plan, sender) = (stores[worker % 2].clone(), plan.clone(), sender.clone());
        runtime.spawn(async move {
            for number in numbers {
                _ = sender.send((number, take(&store, &plan, number, worker).await));
            }
        });
    }
    drop(sender);
    let outcomes = Vec::from_iter(outcomes.iter().take(tried));
    let inside = runtime.enter();
    drop((stores, inside));
    drop(runtime);
    let acknowledged = outcomes.into_iter().filter(|(_, outcome)| match outcome {
        Ok(has_happened) => *has_happened,
        Err(Error::Refused(_)) => false,
        Err(error) => panic!("{error}"),
    });
    acknowledged.map(|(number, _)| number).collect()
}

fn no_credit_is_made_or_lost(site: Site) {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    println!("SEED={seed}");
    let (site, mut random) = (site.with_money(), StdRng::seed_from_u64(seed));
    let (plan, users) = plan(&site, &mut random);
    let (plan, mut acknowledged, mut traded) = (Arc::new(plan), Vec::new(), Vec::new());
    for round in 0..=CRASHES {
        let mut work = vec![Vec::new(); WORKERS];
        let numbers =
            Vec::from_iter((0..plan.steps.len()).map(|number| {
                if round < CRASHES { random.random_range(0..plan.steps.len()) } else { number }
            }));
        for number in numbers {
            let is_trade = matches!(plan.steps[number].kind, Kind::Trade(_));
            if !is_trade || !traded.contains(&number) && random.random_bool(0.4) {
                traded.push(number);
                work[random.random_range(0..WORKERS)].push(number);
            }
        }
        let tried = if round < CRASHES { random.random_range(10..50) } else { usize::MAX };
        acknowledged.extend(run_until_crash(&site.place.url, &plan, work, tried));
        assert_eq!(site.run(site.store.audit_books()), [""; 0]);
    }

    let statements = BTreeMap::from_iter(
        users.iter().map(|&user| (user, site.run(site.store.statement(user, None, i64::MAX)))),
    );
    let all = || statements.values().flatten();
    assert!(all().all(|entry| entry.balance >= 0 || entry.purse == PurseKind::Unpaid));
    for (number, &Step { kind, user, amount }) in plan.steps.iter().enumerate() {
        let (reason, change) = match kind {
            Kind::Move => (Reason::Move, -amount),
            Kind::Trade(_) => (Reason::Trade, -amount),
            _ => continue,
        };
        let count =
            statements[&user].iter().filter(|entry| (entry.reason, entry.amount) == (reason, change)).count();
        assert!(
            count == 1 || count == 0 && !acknowledged.contains(&number),
            "{kind:?} of {amount}, {count} times"
        );
    }
    let sum = |reason: Reason| {
        all().filter(|entry| entry.reason == reason).map(|entry: &Entry| entry.amount).sum::<i64>()
    };
    let planned =
        |kind: Kind| plan.steps.iter().filter(|step| step.kind == kind).map(|step| step.amount).sum::<i64>();
    let is_refunded = |number: &usize| plan.steps.iter().any(|step| step.kind == Kind::Refund(*number));
    let refunded: i64 =
        (0..plan.steps.len()).filter(is_refunded).map(|number| plan.steps[number].amount / 2).sum();
    let taken = site.earnings("dee");
    assert_eq!(
        [Reason::Grant, Reason::Purchase, Reason::Refund, Reason::Move, Reason::Trade, Reason::Fee].map(sum),
        [planned(Kind::Grant), planned(Kind::Purchase), -refunded, 0, 0, -taken]
    );
    assert!(0 < taken && taken <= planned(Kind::Fee) && all().any(|entry| entry.reason == Reason::Trade));
}
