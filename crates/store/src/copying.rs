//! Backups, which are SQLite files, and restoring one to either kind of database.

use std::collections::BTreeSet;
use std::path::Path;

use sea_orm::{ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, QueryResult, Value};

use crate::sql::{Sql, sql};
use crate::{Error, Location, Result, Store, connect, require};

/// Rows that are copied at a time, and the same where each may hold a whole file.
const ROWS: usize = 500;
const LARGE_ROWS: usize = 8;

struct Table {
    name: String,
    /// Each with its declared type.
    columns: Vec<(String, String)>,
}

/// Those of a SQLite database that hold a site, each after those that it refers to.
async fn tables(sqlite: &DatabaseConnection) -> Result<Vec<Table>> {
    let mut left: Vec<String> = sql!(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT IN ('seaql_migrations', 'nodes', 'owners')"
    ).values(sqlite).await?;
    let links: Vec<(String, String)> =
        sql!(r#"SELECT name, "table" FROM sqlite_schema, pragma_foreign_key_list(name) WHERE type = 'table' AND "table" <> name"#).values(sqlite).await?;
    let mut tables = Vec::new();
    while let Some(next) =
        left.iter().position(|name| !links.iter().any(|(from, to)| from == name && left.contains(to)))
    {
        let name = left.remove(next);
        tables.push(Table {
            columns: sql!("SELECT name, lower(type) FROM pragma_table_info($1)", &name)
                .values(sqlite)
                .await?,
            name,
        });
    }
    Ok(tables)
}

fn is_sqlite(database: &impl ConnectionTrait) -> bool {
    database.get_database_backend() == DbBackend::Sqlite
}

fn value(row: &QueryResult, index: usize, kind: &str) -> Result<Value> {
    Ok(match kind {
        "text" => row.try_get_by_index::<Option<String>>(index)?.into(),
        "blob" => row.try_get_by_index::<Option<Vec<u8>>>(index)?.into(),
        "boolean" => row.try_get_by_index::<Option<bool>>(index)?.into(),
        "double precision" => row.try_get_by_index::<Option<f64>>(index)?.into(),
        _ => row.try_get_by_index::<Option<i64>>(index)?.into(),
    })
}

impl Table {
    async fn copy_rows(&self, from: &DatabaseTransaction, into: &DatabaseTransaction) -> Result<()> {
        let Self { name, columns } = self;
        let names = Vec::from_iter(columns.iter().map(|(column, _)| format!(r#""{column}""#))).join(", ");
        let count = if columns.iter().any(|(column, _)| ["content", "state"].contains(&&**column)) {
            LARGE_ROWS
        } else {
            ROWS
        };
        if !is_sqlite(from) {
            sql!("DECLARE all_{name} CURSOR FOR SELECT {names} FROM {name} ORDER BY 1").run(from).await?;
        }
        let mut last = i64::MIN;
        loop {
            let next = match is_sqlite(from) {
                true => sql!(
                    "SELECT {names}, rowid FROM {name} WHERE rowid > $1 ORDER BY rowid LIMIT {count}",
                    last
                ),
                false => sql!("FETCH {count} FROM all_{name}"),
            };
            let rows = next.fetch(from.into()).await?;
            let Some(end) = rows.last() else { return Ok(()) };
            if is_sqlite(from) {
                last = end.try_get_by_index(columns.len())?;
            }
            let (mut values, mut tuples) = (Vec::new(), Vec::new());
            for row in &rows {
                let mark = |index: usize| {
                    if is_sqlite(into) { "?".into() } else { format!("${}", values.len() + index + 1) }
                };
                tuples.push(Vec::from_iter((0..columns.len()).map(mark)).join(", "));
                for (index, (_, kind)) in columns.iter().enumerate() {
                    values.push(value(row, index, kind)?);
                }
            }
            Sql(format!("INSERT INTO {name} ({names}) VALUES ({})", tuples.join("), (")), values)
                .run(into)
                .await?;
        }
    }

    /// An id must never be given twice, even that of a row that is gone.
    async fn copy_counter(&self, from: &DatabaseTransaction, into: &DatabaseTransaction) -> Result<()> {
        let (name, key) = (&self.name, &self.columns[0].0);
        let last = match is_sqlite(from) {
            true => sql!("SELECT seq FROM sqlite_sequence WHERE name = $1", name),
            false => sql!(
                "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence($1, $2) AS regclass))",
                name,
                key
            ),
        };
        let last @ 1.. = last.number(from).await? else { return Ok(()) };
        if is_sqlite(into) {
            sql!("DELETE FROM sqlite_sequence WHERE name = $1", name).run(into).await?;
            sql!("INSERT INTO sqlite_sequence VALUES ($1, $2)", name, last).run(into).await.map(drop)
        } else {
            sql!("SELECT setval(pg_get_serial_sequence($1, $2), $3)", name, key, last)
                .run(into)
                .await
                .map(drop)
        }
    }
}

async fn vacuum(sqlite: &DatabaseConnection, file: &Path) -> Result<()> {
    let file =
        file.to_str().ok_or_else(|| Error::Refused("SQLite needs a path that is valid Unicode.".into()))?;
    sql!("VACUUM INTO $1", file).run(sqlite).await.map(drop)
}

impl Store {
    /// All of it or nothing, as it was at one moment. One of the two is SQLite.
    async fn copy(&self, into: &Self) -> Result<()> {
        let tables = tables(if is_sqlite(&self.reading) { &self.reading } else { &into.reading }).await?;
        let (source, target) = (connect::begin_snapshot(&self.reading).await?, into.begin().await?);
        for side in [&source, &target].into_iter().filter(|side| !is_sqlite(*side)) {
            sql!("SET LOCAL idle_in_transaction_session_timeout = 0").run(side).await?;
        }
        let used = sql!(
            "SELECT COUNT(*) FROM books WHERE EXISTS (SELECT 1 FROM users) OR EXISTS (SELECT 1 FROM matches)"
        );
        require(used.number(&target).await? == 0, || {
            "That database has users or matches already. Restore to an empty one.".into()
        })?;
        for Table { name, .. } in tables.iter().rev() {
            sql!("DELETE FROM {name}").run(&target).await?;
        }
        for table in &tables {
            table.copy_rows(&source, &target).await?;
            table.copy_counter(&source, &target).await?;
        }
        Ok(target.commit().await?)
    }

    /// To a file that is not there yet. Servers may go on writing.
    pub async fn back_up(&self, file: &Path) -> Result<()> {
        if is_sqlite(&self.reading) {
            return vacuum(&self.reading, file).await;
        }
        let backup = Self::open(&Location::File(file.into())).await?;
        self.copy(&backup).await?;
        backup.close().await
    }

    /// The backup may be of any earlier release. It stays as it is, and a copy at `scratch` is brought up to date.
    pub async fn restore(&self, file: &Path, scratch: &Path) -> Result<()> {
        let original = connect::for_looking(file).await?;
        let names =
            BTreeSet::from_iter(sql!("SELECT name FROM sqlite_schema").values::<String>(&original).await?);
        require(names.contains("seaql_migrations") && names.contains("matches"), || {
            "It is not a database of Clixmaker's.".into()
        })?;
        vacuum(&original, scratch).await?;
        let backup = Self::open(&Location::File(scratch.into())).await?;
        backup.copy(self).await?;
        if !is_sqlite(&self.writing) {
            sql!("ANALYZE").run(&self.writing).await?;
        }
        backup.close().await
    }
}
