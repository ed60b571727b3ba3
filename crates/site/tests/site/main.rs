//! The site as its clients meet it. Each test starts a real server on loopback, once on SQLite and once on PostgreSQL.

/// Runs tests that take a site on both databases.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test(crate::harness::Site::on(crate::harness::Place::sqlite())) })*
        }
        mod postgres {
            $(#[test] fn $test() { super::$test(crate::harness::Site::on(crate::harness::Place::postgres())) })*
        }
    };
}

mod access;
mod accounts;
mod fees;
mod globe;
mod harness;
mod ledger;
mod limits;
mod migration;
mod payouts;
mod people;
mod playing;
mod publishing;
mod retention;
mod stripe;
mod studios;
mod trades;
mod treasurer;
mod typescript;
mod worlds;
