//! What a game charges, in a site's credits. The engine only reads it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Fee {
    Flat,
    Annual,
    Quarterly,
    Monthly,
    Weekly,
    Daily,
    Game,
    Session,
    Second,
    Move,
    Event,
}

impl Fee {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether its price may be a fraction of a credit.
    pub fn is_metered(self) -> bool {
        self >= Self::Second
    }
}

/// None of them is 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(try_from = "BTreeMap<Fee, f64>")]
pub struct Fees(BTreeMap<Fee, f64>);

impl TryFrom<BTreeMap<Fee, f64>> for Fees {
    type Error = String;

    fn try_from(mut prices: BTreeMap<Fee, f64>) -> Result<Self, String> {
        for (fee, &price) in &prices {
            let (steps, form) = match fee.is_metered() {
                true => (Self::PARTS as f64, "a number of credits with three decimals at most"),
                false => (1.0, "a whole number of credits"),
            };
            if !(0.0..=limits::PRICE as f64).contains(&price) || (price * steps).round() / steps != price {
                return Err(format!("the fee `{}` is {form}, from 0 to {}", fee.name(), limits::PRICE));
            }
        }
        prices.retain(|_, price| *price > 0.0);
        Ok(Self(prices))
    }
}

impl Fees {
    /// Of a credit.
    pub const PARTS: i64 = 1000;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_metered(&self) -> bool {
        self.0.keys().any(|fee| fee.is_metered())
    }

    /// In thousandths of a credit.
    pub fn parts(&self, fee: Fee) -> i64 {
        self.0.get(&fee).map_or(0, |price| (price * Self::PARTS as f64).round() as i64)
    }

    pub fn credits(&self, fee: Fee) -> i64 {
        self.parts(fee) / Self::PARTS
    }

    /// The lower price of each.
    pub fn at_most(&self, other: &Self) -> Self {
        Self(self.0.iter().filter_map(|(&fee, price)| Some((fee, price.min(*other.0.get(&fee)?)))).collect())
    }
}
