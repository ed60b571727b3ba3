//! Where a site's database is, for the commands that open it.

use std::fs::DirBuilder;
use std::path::PathBuf;

use clix_store::{Location, Store};

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct Database {
    /// The folder for the SQLite database [default: clixmaker, in the user's data folder]
    #[arg(long, env = "CLIX_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// A postgres:// or sqlite: URL, to use in place of the database in --data
    #[arg(long, env = "CLIX_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
}

impl Database {
    pub fn is_postgres(&self) -> bool {
        self.database.as_ref().is_some_and(|url| url.starts_with("postgres"))
    }

    /// Makes the data folder if it is missing, and says where that is.
    pub fn location(self) -> Result<Location> {
        if let Some(url) = self.database {
            return Ok(Location::Url(url));
        }
        let folder = self.data.or_else(|| Some(dirs::data_local_dir()?.join("clixmaker")));
        let folder = folder
            .ok_or_else(|| Failure::Usage("This user has no data folder. Choose one with --data.".into()))?;
        let mut builder = DirBuilder::new();
        // The database holds the secrets of every match.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(&folder);
        made.map_err(|error| format!("Cannot make the data folder {}: {error}.", folder.display()))?;
        tracing::info!("Keeping matches in {}", folder.display());
        Ok(Location::File(folder.join("clix.db")))
    }
}

pub async fn open(location: &Location) -> Result<Store> {
    Ok(Store::open(location).await.map_err(|error| format!("Cannot open the database: {error}"))?)
}
