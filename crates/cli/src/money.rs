//! The flags that give a site money.

use clix_server::{Reach, limits};
use clix_site::Stripe;
use clix_store::Economy;

#[derive(clap::Args)]
#[command(next_help_heading = "Money")]
pub struct Money {
    /// Turns on credits, fees and payouts. A credit is the smallest unit of this currency, such as usd
    #[arg(long, env = "CLIX_MONEY", value_name = "CURRENCY", value_parser = currency)]
    money: Option<String>,
    /// The credits that a month of premium membership costs
    #[arg(long, env = "CLIX_PREMIUM_PRICE", value_name = "CREDITS", default_value_t = 500, value_parser = clap::value_parser!(i64).range(limits::CREDITS))]
    premium_price: i64,
    /// What the operator keeps of what members pay. The rest goes to designers
    #[arg(long, env = "CLIX_OPERATOR_SHARE", value_name = "PERCENT", default_value_t = 30, value_parser = clap::value_parser!(i64).range(0..=100))]
    operator_share: i64,
    /// Stripe's secret key, for selling credits
    #[arg(long, env = "CLIX_STRIPE_KEY", value_name = "KEY", hide_env_values = true, requires_all = ["money", "stripe_webhook_secret"])]
    stripe_key: Option<String>,
    /// The signing secret of Stripe's webhook for /api/stripe/webhook
    #[arg(long, env = "CLIX_STRIPE_WEBHOOK_SECRET", value_name = "SECRET", hide_env_values = true, requires = "stripe_key", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    stripe_webhook_secret: Option<String>,
    /// Where Stripe's API is
    #[arg(long, env = "CLIX_STRIPE_API", value_name = "URL", default_value = "https://api.stripe.com", value_parser = Reach::origin)]
    stripe_api: String,
}

fn currency(code: &str) -> Result<String, &'static str> {
    let is_code = code.len() == 3 && code.bytes().all(|letter| letter.is_ascii_alphabetic());
    is_code.then(|| code.to_lowercase()).ok_or("a currency is three letters, such as usd or eur")
}

impl Money {
    pub fn economy(&self) -> Option<Economy> {
        let Self { premium_price, operator_share, .. } = *self;
        Some(Economy { currency: self.money.clone()?, operator_share, premium_price })
    }

    pub fn stripe(self) -> Option<Stripe> {
        Some(Stripe {
            api: self.stripe_api,
            key: self.stripe_key?,
            webhook_secret: self.stripe_webhook_secret?,
        })
    }
}
