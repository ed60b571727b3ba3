//! Buying credits from a stand-in for Stripe, which takes the requests and sends the events that Stripe's API reference gives.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode, Uri};
use clix_site::Stripe;
use ring::hmac;

use crate::harness::*;
use crate::treasurer::economy;

on_both!(
    events_may_repeat_and_come_in_any_order,
    only_a_fresh_signed_event_counts,
    a_refund_takes_back_what_is_left
);

const KEY: &str = "sk_test_key";
const SECRET: &str = "whsec_secret";

type Form = HashMap<String, String>;

struct StandIn {
    site: Site,
    asked: Arc<Mutex<Vec<Form>>>,
    _runtime: tokio::runtime::Runtime,
}

fn answer(path: &str, headers: &HeaderMap, form: &Form) -> (StatusCode, Value) {
    let needed: &[&str] = match path {
        "/v1/checkout/sessions" => &[
            "mode",
            "success_url",
            "line_items[0][quantity]",
            "line_items[0][price_data][product_data][name]",
        ],
        "/v1/refunds" => &["payment_intent"],
        _ => return (StatusCode::NOT_FOUND, json!({"error": {"message": "Unrecognized request URL"}})),
    };
    let is_whole = needed.iter().all(|&name| form.contains_key(name))
        && headers["content-type"] == "application/x-www-form-urlencoded";
    match (
        headers["authorization"] == format!("Bearer {KEY}"),
        is_whole && headers.contains_key("idempotency-key"),
    ) {
        (true, true) => (
            StatusCode::OK,
            json!({"id": "cs_test_1", "url": "https://checkout.stripe.test/c/pay/cs_test_1"}),
        ),
        (true, false) => (StatusCode::BAD_REQUEST, json!({"error": {"message": "Missing required param"}})),
        _ => (StatusCode::UNAUTHORIZED, json!({"error": {"message": "Invalid API Key provided"}})),
    }
}

impl StandIn {
    fn beside(site: Site) -> Self {
        let (runtime, asked) = (runtime(), Arc::<Mutex<Vec<Form>>>::default());
        let (listener, log) =
            (runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap(), asked.clone());
        let stripe = Stripe {
            api: format!("http://{}", listener.local_addr().unwrap()),
            key: KEY.into(),
            webhook_secret: SECRET.into(),
        };
        let routes = axum::Router::new().fallback(async move |uri: Uri, headers: HeaderMap, body: String| {
            let form = Form::from_iter(url::form_urlencoded::parse(body.as_bytes()).into_owned());
            let (status, body) = answer(uri.path(), &headers, &form);
            log.lock().unwrap().push(form);
            (status, axum::Json(body))
        });
        runtime.spawn(axum::serve(listener, routes).into_future());
        site.run(site.store.set_economy(&economy()));
        let site = site.crash(|config, options| (config.has_money, options.stripe) = (true, Some(stripe)));
        Self { site, asked, _runtime: runtime }
    }

    /// Gives the event that says that it has been paid.
    fn check_out(&self, buyer: &Person, amount: i64, payment: &str) -> Value {
        assert!(
            text(&buyer.post("/api/me/purchases", json!({"amount": amount}))["url"]).ends_with("cs_test_1")
        );
        let form = self.asked.lock().unwrap().pop().unwrap();
        json!({"type": "checkout.session.completed", "data": {"object": {
            "object": "checkout.session", "payment_status": "paid", "payment_intent": payment,
            "client_reference_id": form["client_reference_id"], "currency": form["line_items[0][price_data][currency]"],
            "amount_total": form["line_items[0][price_data][unit_amount]"].parse::<i64>().unwrap(),
        }}})
    }

    fn send_as(&self, event: &Value, secret: &str, age: i64) -> u16 {
        let (time, body) = (self.site.store.now() / 1000 - age, serde_json::to_string_pretty(event).unwrap());
        let signature = hmac::sign(
            &hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()),
            format!("{time}.{body}").as_bytes(),
        );
        let header = format!("t={time},v1={},v1={},v0=00", "0".repeat(64), hex::encode(signature));
        self.site
            .guest()
            .with("stripe-signature", &header)
            .send("POST", "/api/stripe/webhook", body.as_bytes())
            .0
    }

    fn send(&self, event: &Value) {
        assert_eq!(self.send_as(event, SECRET, 0), 204);
    }
}

fn refunded(payment: &str, total: i64) -> Value {
    json!({"type": "charge.refunded", "data": {"object": {"object": "charge", "payment_intent": payment, "currency": "usd", "amount_refunded": total}}})
}

fn events_may_repeat_and_come_in_any_order(site: Site) {
    let stripe = StandIn::beside(site);
    let ann = stripe.site.member("ann");
    for (count, order) in (1..).zip([[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]) {
        let payment = format!("pi_{count}");
        let events =
            [stripe.check_out(&ann, 1000, &payment), refunded(&payment, 100), refunded(&payment, 300)];
        order.iter().chain(&order).for_each(|&index| stripe.send(&events[index]));
        assert_eq!(stripe.site.balances(["ann"]), [700 * count], "{order:?}");
    }
}

fn only_a_fresh_signed_event_counts(site: Site) {
    let stripe = StandIn::beside(site);
    let ann = stripe.site.member("ann");
    expect(400, ann.call("POST", "/api/me/purchases", json!({"amount": 99})));
    let mut paid = stripe.check_out(&ann, 500, "pi_1");
    assert_eq!([stripe.send_as(&paid, "whsec_other", 0), stripe.send_as(&paid, SECRET, 400)], [400; 2]);
    expect(400, ann.call("POST", "/api/stripe/webhook", paid.clone()));
    for (field, value) in [
        ("payment_status", json!("unpaid")),
        ("currency", json!("jpy")),
        ("amount_total", json!(1)),
        ("client_reference_id", NONE),
    ] {
        let mut other = paid.clone();
        other["data"]["object"][field] = value;
        stripe.send(&other);
    }
    assert_eq!(stripe.site.balances(["ann"]), [0]);
    paid["type"] = json!("checkout.session.async_payment_succeeded");
    stripe.send(&paid);
    assert_eq!(stripe.site.balances(["ann"]), [500]);
}

fn a_refund_takes_back_what_is_left(site: Site) {
    let stripe = StandIn::beside(site);
    let (site, ann) = (&stripe.site, stripe.site.member("ann"));
    stripe.send(&stripe.check_out(&ann, 800, "pi_1"));
    ann.ok("PUT", "/api/me/premium", json!({"price": 500}));
    let admin = site.admin();
    admin.post("/api/admin/purchases/pi_1/refund", NONE);
    assert_eq!(stripe.asked.lock().unwrap().pop().unwrap()["payment_intent"], "pi_1");
    stripe.send(&refunded("pi_1", 800));
    assert_eq!(ann.get("/api/me/wallet")["balances"], json!({"site": 0, "earnings": 0, "unpaid": 500}));
    (0..2).for_each(|_| _ = admin.post("/api/admin/users/ann/grants", json!({"id": "once", "amount": 600})));
    assert_eq!(site.balances(["ann"]), [100]);
}
