//! The world's cities, from GeoNames, which the web client's build puts among its files.

use std::collections::HashMap;

use clix_server::{Failure, Result, Site, limits};

use crate::Hub;

const FILE: &str = "cities.json";
/// In kilometres.
const EARTH: f64 = 6371.0;

answers! {
    #[derive(serde::Deserialize)]
    pub struct City {
        /// GeoNames'.
        pub id: i64,
        pub name: String,
        /// Its ISO 3166 code.
        pub country: String,
        /// Its state or province, where that has a code in letters.
        pub region: String,
        pub latitude: f64,
        pub longitude: f64,
        pub population: i64,
    }
}

impl City {
    /// In kilometres, along the ground.
    pub fn distance(&self, at: [f64; 2]) -> f64 {
        let [a, b, across] = [self.latitude, at[0], at[1] - self.longitude].map(f64::to_radians);
        EARTH * (a.sin() * b.sin() + a.cos() * b.cos() * across.cos()).clamp(-1.0, 1.0).acos()
    }

    pub fn expect_near(&self, at: [f64; 2]) -> Result<()> {
        let far = || {
            Failure::malformed(format!("That is more than {} km from {}.", limits::CITY_RADIUS, self.name))
        };
        (at[0].abs() <= 90.0 && at[1].abs() <= 181.0 && self.distance(at) <= limits::CITY_RADIUS)
            .then_some(())
            .ok_or_else(far)
    }
}

pub(crate) struct Gazetteer {
    /// The largest first.
    pub cities: Vec<City>,
    /// Each one's name as a search compares it.
    folded: Vec<String>,
    by_id: HashMap<i64, usize>,
}

pub(crate) fn fold(name: &str) -> String {
    deunicode::deunicode(name.trim()).to_lowercase()
}

impl Gazetteer {
    pub fn city(&self, id: i64) -> Result<&City> {
        self.by_id
            .get(&id)
            .map(|&index| &self.cities[index])
            .ok_or_else(|| Failure::missing("There is no such city."))
    }

    /// Those with a word that begins so, each with its name as [`fold`] gives it.
    pub fn named(&self, start: &str) -> impl Iterator<Item = (&City, &str)> {
        let (start, later) = (fold(start), format!(" {}", fold(start)));
        let all = self.cities.iter().zip(self.folded.iter().map(String::as_str));
        all.filter(move |(_, name)| name.starts_with(&start) || name.contains(&later))
    }
}

impl Hub {
    /// It is read when it is first needed, since most servers never show a map.
    pub(crate) async fn gazetteer(&self, site: &Site) -> Result<&Gazetteer> {
        let assets = site.assets;
        let read = move || {
            let cities: Vec<City> = serde_json::from_slice(&assets(FILE).unwrap_or_default())?;
            let (folded, by_id) =
                cities.iter().enumerate().map(|(index, city)| (fold(&city.name), (city.id, index))).unzip();
            Ok(Gazetteer { cities, folded, by_id })
        };
        self.gazetteer.get_or_try_init(async || tokio::task::spawn_blocking(read).await?).await
    }
}
