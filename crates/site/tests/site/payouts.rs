//! Membership, the monthly payout, withdrawals and the audit.

use clix_store::{HOUR, Month};

use crate::harness::*;
use crate::treasurer::time;

on_both!(
    the_pool_goes_to_designers_once,
    membership_renews_and_raises_quotas,
    the_audit_finds_a_changed_balance
);

fn the_pool_goes_to_designers_once(site: Site) {
    let site = site.with_money();
    site.store.clock.hold_at(time("2028-02-29T20:00"));
    let [dee, eli, ann, bob] = ["dee", "eli", "ann", "bob"].map(|name| site.patron(name, 500));
    for designer in [&dee, &eli] {
        designer.publish("own", &[("main.tile", LINE)]);
    }
    for member in [&ann, &bob] {
        member.ok("PUT", "/api/me/premium", json!({"price": 500}));
    }
    let guest = site.guest();
    for (player, game) in
        [(&ann, "dee"), (&bob, "dee"), (&ann, "eli"), (&eli, "eli"), (&eli, "eli"), (&guest, "eli")]
    {
        let path = player.start(&format!("{game}/own"));
        player.sit(&path, "x");
        player.ok("PUT", &format!("{path}/seats/o/bot"), NONE);
    }
    let february: Month = "2028-02".parse().unwrap();
    assert!(site.runtime.block_on(site.store.pay_out(february)).is_err());
    site.pass(4 * HOUR);
    ann.sit(&ann.start("eli/own"), "x");
    for _ in 0..2 {
        site.run(site.store.keep_books());
        let shares = site.run(site.store.pay_out(february));
        assert_eq!(Vec::from_iter(shares.iter().map(|share| share.amount)), [467, 233, 300]);
        assert_eq!([site.earnings("dee"), site.earnings("eli")], [467, 233]);
    }

    let withdraw = |id: &str, amount: i64| {
        dee.call("POST", "/api/me/withdrawals", json!({"id": id, "amount": amount, "details": "@bank"}))
    };
    refused(409, "only 467", withdraw("a", 468));
    [("a", 400), ("a", 400), ("b", 60)]
        .into_iter()
        .for_each(|(id, amount)| _ = expect(204, withdraw(id, amount)));
    let admin = site.admin();
    let sheet = admin.text_of("/api/admin/withdrawals.csv");
    assert!(sheet.lines().count() == 3 && sheet.contains(",dee,400,usd,'@bank,requested"), "{sheet}");
    let ids = each(&admin.get("/api/admin/treasury")["withdrawals"], "id");
    let close = |index: usize, is_paid: bool| {
        admin.call("PUT", &format!("/api/admin/withdrawals/{}", ids[index]), json!({"isPaid": is_paid}))
    };
    assert_eq!(
        [close(0, true), close(0, true), close(0, false), close(1, false)].map(|answer| answer.0),
        [204, 204, 409, 204]
    );
    assert_eq!((site.earnings("dee"), site.balances(["dee"])), (67, [500]));
}

fn membership_renews_and_raises_quotas(site: Site) {
    let site = site.with_money();
    site.store.clock.hold_at(time("2028-01-31T12:00"));
    let ann = site.patron("ann", 1200);
    let projects = |person: &Person| person.get("/api/me/workshop")["quota"]["projects"].take();
    assert_eq!(projects(&ann), 20);
    refused(409, "price has changed", ann.call("PUT", "/api/me/premium", json!({"price": 5})));
    (0..2).for_each(|_| _ = ann.ok("PUT", "/api/me/premium", json!({"price": 500})));
    assert_eq!((projects(&ann), site.balances(["ann"])), (json!(100), [700]));
    site.wake_at("2028-02-29T12:00");
    assert_eq!(
        site.run(site.store.membership(site.id_of("ann"))).unwrap().paid_until,
        time("2028-03-31T12:00")
    );
    site.wake_at("2028-03-31T12:00");
    assert_eq!(
        (projects(&site.sign_in("ann", PASSWORD).unwrap()), site.balances(["ann"])),
        (json!(20), [200])
    );
}

fn the_audit_finds_a_changed_balance(site: Site) {
    let site = site.with_money();
    site.patron("ann", 100);
    for change in ["UPDATE entries SET amount = 0", "DELETE FROM entries", "UPDATE transfers SET note = ''"] {
        let error = site.place.attempt(change).unwrap_err();
        assert!(error.contains("append-only"), "{error}");
    }
    site.place.execute("UPDATE purses SET balance = 101 WHERE kind = 'wallet'");
    assert!(site.run(site.store.audit_books()).concat().contains("differs from its entries by 1"));
}
