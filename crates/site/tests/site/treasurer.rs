//! What the tests of money share.

use clix_store::Economy;

use crate::harness::*;

pub fn economy() -> Economy {
    Economy { currency: "usd".into(), operator_share: 30, premium_price: 500 }
}

/// In milliseconds, from text such as `2028-02-29T12:00`.
pub fn time(text: &str) -> i64 {
    format!("{text}:00Z").parse::<chrono::DateTime<chrono::Utc>>().unwrap().timestamp_millis()
}

impl Site {
    /// Also after a crash. Its clock stands still.
    pub fn with_money(self) -> Self {
        let now = self.store.now();
        self.run(self.store.set_economy(&economy()));
        let site = self.crash(|config, _| config.has_money = true);
        site.store.clock.hold_at(now);
        site
    }

    pub fn id_of(&self, name: &str) -> i64 {
        self.run(self.store.user_named(name)).unwrap().id
    }

    pub fn grant(&self, name: &str, credits: i64) {
        self.run(self.store.grant(&clix_server::secret(), self.id_of(name), credits, "A gift"));
    }

    pub fn patron(&self, name: &str, credits: i64) -> Person {
        let person = self.member(name);
        self.grant(name, credits);
        person
    }

    /// Each one's balance on the site. The books must be right.
    #[track_caller]
    pub fn balances<const N: usize>(&self, names: [&str; N]) -> [i64; N] {
        assert_eq!(self.run(self.store.audit_books()), [""; 0]);
        names.map(|name| self.run(self.store.balances(self.id_of(name))).site)
    }

    pub fn earnings(&self, name: &str) -> i64 {
        self.run(self.store.balances(self.id_of(name))).earnings
    }

    /// Goes to that time, and does what is due then.
    pub fn wake_at(&self, text: &str) {
        self.store.clock.hold_at(time(text));
        self.run(self.store.keep_books());
    }
}

impl Person {
    pub fn agree(&self, game: &str, cap: Option<i64>) -> (u16, Value) {
        let fees = self.get(&format!("/api/games/{game}/fees"))["fees"].take();
        self.call("PUT", &format!("/api/games/{game}/agreement"), json!({"fees": fees, "cap": cap}))
    }

    pub fn text_of(&self, path: &str) -> String {
        String::from_utf8(self.raw("GET", path, b"").into_body()).unwrap()
    }
}
