//! The leases of a cluster's nodes, and which node runs what. Only PostgreSQL has any.

use std::time::Duration;

use crate::sql::sql;
use crate::{Result, Store};

const NOW: &str = "CAST(1000 * EXTRACT(EPOCH FROM clock_timestamp()) AS BIGINT)";

impl Store {
    pub async fn take_lease(&self, node: &str, address: &str, lasts: Duration) -> Result<()> {
        sql!(
            "INSERT INTO nodes VALUES ($1, $2, {NOW} + $3) ON CONFLICT DO NOTHING",
            node,
            address,
            lasts.as_millis() as i64
        )
        .run(&self.leasing)
        .await
        .map(drop)
    }

    /// False if the lease has been ended, with all that the node owned.
    pub async fn renew_lease(&self, node: &str, lasts: Duration) -> Result<bool> {
        sql!("UPDATE nodes SET expires_at = {NOW} + $2 WHERE id = $1", node, lasts.as_millis() as i64)
            .run(&self.leasing)
            .await
    }

    pub async fn end_lease(&self, node: &str) -> Result<()> {
        sql!("DELETE FROM nodes WHERE id = $1", node).run(&self.leasing).await.map(drop)
    }

    /// Ends the leases that have expired, and gives the nodes that are left.
    pub async fn living_nodes(&self) -> Result<Vec<String>> {
        sql!("DELETE FROM nodes WHERE expires_at < {NOW}").run(&self.leasing).await?;
        sql!("SELECT id FROM nodes").values(&self.leasing).await
    }

    /// Each node's id and address, and how much it owns.
    pub async fn nodes(&self) -> Result<Vec<(String, String, i64)>> {
        sql!("SELECT id, address, (SELECT COUNT(*) FROM owners WHERE node = id) FROM nodes ORDER BY address")
            .values(&self.reading)
            .await
    }

    /// Gives the node that owns a name, which is this one if no other did.
    pub async fn own(&self, name: &str, node: &str) -> Result<String> {
        loop {
            if let Some(owner) =
                sql!("SELECT node FROM owners WHERE name = $1", name).value(&self.reading).await?
            {
                return Ok(owner);
            }
            if sql!("INSERT INTO owners VALUES ($1, $2) ON CONFLICT DO NOTHING", name, node)
                .run(&self.writing)
                .await?
            {
                return Ok(node.into());
            }
        }
    }

    pub async fn disown(&self, name: &str, node: &str) -> Result<()> {
        sql!("DELETE FROM owners WHERE name = $1 AND node = $2", name, node)
            .run(&self.writing)
            .await
            .map(drop)
    }
}
