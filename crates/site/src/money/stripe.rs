//! Buying credits through Stripe Checkout. Only a signed webhook adds them, or takes them back.

use std::time::Duration;

use axum::extract::{Path, Request, State};
use axum::http::{self, StatusCode, header};
use axum::{Extension, Json};
use clix_server::{Body, Failure, Result, Visitor, limits, read_body, secret};
use ring::hmac;
use serde_json::Value;

use super::credits;
use crate::access::{Admin, Session};
use crate::accounts::providers::Address;
use crate::{Extras, Hub, Shared, outbound};

const PATIENCE: Duration = Duration::from_secs(20);
/// Seconds for which a webhook's signature holds.
const FRESH: i64 = 300;

#[derive(Clone)]
pub struct Stripe {
    /// Its scheme and host.
    pub api: String,
    pub key: String,
    pub webhook_secret: String,
}

requests! {
    pub struct NewPurchase {
        pub amount: i64,
    }
}

impl Stripe {
    fn of(hub: &Hub) -> Result<&Self> {
        hub.options
            .stripe
            .as_ref()
            .ok_or_else(|| Failure::missing("This site sells no credits. Ask an administrator for some."))
    }

    async fn call(&self, path: &str, once: &str, fields: &[(&str, &str)]) -> Result<Value> {
        let form = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let request = http::Request::post(format!("{}/v1/{path}", self.api))
            .header(header::AUTHORIZATION, format!("Bearer {}", self.key))
            .header(header::CONTENT_TYPE, "application/x-www-form-urlencoded")
            .header("idempotency-key", once)
            .body(form.into_bytes())
            .map_err(Failure::unavailable)?;
        let response = tokio::task::spawn_blocking(|| outbound::fetch(request, PATIENCE))
            .await?
            .map_err(Failure::unavailable)?;
        let answer: Value = serde_json::from_slice(response.body()).map_err(Failure::unavailable)?;
        let cause = answer["error"]["message"].as_str().unwrap_or_default();
        match response.status().as_u16() {
            200 => Ok(answer),
            400 | 402 => Err(Failure::conflict(format!("Stripe has refused that: {cause}"))),
            // Its words may hold a part of the key, so they are only for the log.
            status => Err(Failure::unavailable(format!("Stripe answered {status}: {cause}"))),
        }
    }

    /// The header has the time, and a signature for each secret that is in use.
    fn has_signed(&self, header: &str, body: &[u8], now: i64) -> bool {
        let values = |name: &'static str| header.split(',').filter_map(move |part| part.strip_prefix(name));
        let is_fresh =
            |time: &&str| time.parse::<i64>().is_ok_and(|time| time.abs_diff(now / 1000) <= FRESH as u64);
        let Some(time) = values("t=").next().filter(is_fresh) else { return false };
        let (key, signed) = (
            hmac::Key::new(hmac::HMAC_SHA256, self.webhook_secret.as_bytes()),
            [time.as_bytes(), b".", body].concat(),
        );
        values("v1=")
            .filter_map(|signature| hex::decode(signature).ok())
            .any(|signature| hmac::verify(&key, &signed, &signature).is_ok())
    }
}

/// Begins a purchase of credits.
#[utoipa::path(post, path = "/api/me/purchases", security(("session" = [])), request_body = NewPurchase, responses((status = 200, description = "Stripe's page for paying.", body = Address)))]
pub(super) async fn buy(
    State(site): Shared,
    Extension(hub): Extras,
    visitor: Visitor,
    Session { user, .. }: Session,
    Body(wanted): Body<NewPurchase>,
) -> Result<Json<Address>> {
    site.throttle.approaches.spend(visitor.client())?;
    let (stripe, amount, reference) =
        (Stripe::of(&hub)?, credits(wanted.amount, limits::PURCHASE)?, secret());
    // A match's address is a secret, so Stripe is given only the wallet's.
    let back = visitor.origin(&site).0 + "/me/wallet";
    site.store.begin_purchase(&reference, user.id, amount).await?;
    let fields: [(&str, &str); 8] = [
        ("mode", "payment"),
        ("client_reference_id", &reference),
        ("success_url", &format!("{back}?bought")),
        ("cancel_url", &back),
        ("line_items[0][quantity]", "1"),
        ("line_items[0][price_data][currency]", &site.store.economy().await?.currency),
        ("line_items[0][price_data][unit_amount]", &amount.to_string()),
        ("line_items[0][price_data][product_data][name]", &format!("{amount} credits")),
    ];
    let session = stripe.call("checkout/sessions", &reference, &fields).await?;
    Ok(Json(Address {
        url: session["url"].as_str().ok_or_else(|| Failure::unavailable("Stripe gave no page"))?.into(),
    }))
}

/// Takes Stripe's events, which may repeat and come in any order. Those of other kinds, or other sites, are passed over.
#[utoipa::path(post, path = "/api/stripe/webhook", responses((status = 204, description = "It has been dealt with.")))]
pub(super) async fn webhook(
    State(site): Shared,
    Extension(hub): Extras,
    request: Request,
) -> Result<StatusCode> {
    let (stripe, (parts, body)) = (Stripe::of(&hub)?, request.into_parts());
    let (store, body) = (&site.store, read_body(body, limits::WEBHOOK_BYTES, limits::REQUEST_TIME).await?);
    let signature = parts.headers.get("stripe-signature").and_then(|value| value.to_str().ok());
    if !signature.is_some_and(|signature| stripe.has_signed(signature, &body, store.now())) {
        return Err(Failure::malformed("The signature is wrong, or too old."));
    }
    let event: Value = serde_json::from_slice(&body)
        .map_err(|error| Failure::malformed(format!("The event is not JSON: {error}.")))?;
    let (object, currency) = (&event["data"]["object"], store.economy().await?.currency);
    let (text, number) = (
        |field: &str| object[field].as_str().unwrap_or_default(),
        |field: &str| object[field].as_i64().unwrap_or(0),
    );
    let payment = text("payment_intent");
    let user = match event["type"].as_str().filter(|_| !payment.is_empty() && text("currency") == currency) {
        Some("checkout.session.completed" | "checkout.session.async_payment_succeeded")
            if text("payment_status") == "paid" =>
        {
            store.complete_purchase(text("client_reference_id"), payment, number("amount_total")).await?
        }
        Some("charge.refunded") => store.note_refund(payment, number("amount_refunded")).await?,
        Some("charge.dispute.funds_withdrawn") => store.note_refund(payment, number("amount")).await?,
        _ => None,
    };
    user.inspect(|&user| site.news.tell(user));
    Ok(StatusCode::NO_CONTENT)
}

/// Has Stripe refund all that is left of a purchase. The credits go when its webhook comes.
#[utoipa::path(post, path = "/api/admin/purchases/{id}/refund", security(("admin" = [])), responses((status = 204, description = "Stripe has agreed.")))]
pub(super) async fn refund(
    State(site): Shared,
    Extension(hub): Extras,
    _: Admin,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let purchase = site
        .store
        .purchases(Some(&id))
        .await?
        .pop()
        .ok_or_else(|| Failure::missing("There is no such purchase."))?;
    let once = format!("refund-{}-{}", purchase.payment, purchase.refunded);
    Stripe::of(&hub)?
        .call("refunds", &once, &[("payment_intent", &purchase.payment)])
        .await
        .map(|_| StatusCode::NO_CONTENT)
}
