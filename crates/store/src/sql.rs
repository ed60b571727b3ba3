//! Statements that both databases take as they are written, and the types of their rows.

use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, FromQueryResult, QueryResult, Statement,
    TryGetableMany, Value,
};

use crate::Result;

/// A statement, and the values of its `$1`, `$2` and so on. Its text is a literal, which may name constants in braces.
macro_rules! sql {
    ($text:literal $(, $value:expr)* $(,)?) => {
        $crate::sql::Sql(format!($text), vec![$(sea_orm::Value::from($value)),*])
    };
}

/// A row that the site's routes give as it is.
macro_rules! shown {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, ts_rs::TS, utoipa::ToSchema, sea_orm::FromQueryResult)]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

/// An enum that is a word, in the database and in JSON.
macro_rules! word {
    ($item:item) => {
        #[derive(
            Clone,
            Copy,
            Debug,
            PartialEq,
            Eq,
            serde::Serialize,
            serde::Deserialize,
            ts_rs::TS,
            utoipa::ToSchema,
            sea_orm::EnumIter,
            sea_orm::DeriveActiveEnum,
        )]
        #[sea_orm(rs_type = "String", db_type = "Text", rename_all = "lowercase")]
        #[serde(rename_all = "lowercase")]
        $item
    };
}
pub(crate) use {shown, sql, word};

#[must_use]
pub struct Sql(pub String, pub Vec<Value>);

#[derive(Clone, Copy)]
pub enum On<'a> {
    Pool(&'a DatabaseConnection),
    Transaction(&'a DatabaseTransaction),
}

impl<'a> From<&'a DatabaseConnection> for On<'a> {
    fn from(pool: &'a DatabaseConnection) -> Self {
        Self::Pool(pool)
    }
}

impl<'a> From<&'a DatabaseTransaction> for On<'a> {
    fn from(transaction: &'a DatabaseTransaction) -> Self {
        Self::Transaction(transaction)
    }
}

impl Sql {
    fn statement(self, on: On<'_>) -> Statement {
        let backend = match on {
            On::Pool(pool) => pool.get_database_backend(),
            On::Transaction(transaction) => transaction.get_database_backend(),
        };
        // PostgreSQL's text cannot hold a NUL.
        let values = self.1.into_iter().map(|value| match value {
            Value::String(Some(text)) if text.contains('\0') => text.replace('\0', "\u{fffd}").into(),
            value => value,
        });
        Statement::from_sql_and_values(backend, self.0, values)
    }

    async fn execute(self, on: On<'_>) -> Result<u64> {
        let done = match on {
            On::Pool(pool) => pool.execute_raw(self.statement(on)).await,
            On::Transaction(transaction) => transaction.execute_raw(self.statement(on)).await,
        };
        Ok(done?.rows_affected())
    }

    pub async fn fetch(self, on: On<'_>) -> Result<Vec<QueryResult>> {
        Ok(match on {
            On::Pool(pool) => pool.query_all_raw(self.statement(on)).await?,
            On::Transaction(transaction) => transaction.query_all_raw(self.statement(on)).await?,
        })
    }

    /// True if it changed any row.
    pub async fn run<'a>(self, on: impl Into<On<'a>>) -> Result<bool> {
        Ok(self.execute(on.into()).await? > 0)
    }

    /// By the names of the columns.
    pub async fn all<'a, T: FromQueryResult>(self, on: impl Into<On<'a>>) -> Result<Vec<T>> {
        self.fetch(on.into()).await?.iter().map(|row| Ok(T::from_query_result(row, "")?)).collect()
    }

    pub async fn one<'a, T: FromQueryResult>(self, on: impl Into<On<'a>>) -> Result<Option<T>> {
        Ok(self.all(on).await?.pop())
    }

    /// Each row as one value or a tuple.
    pub async fn values<'a, T: TryGetableMany>(self, on: impl Into<On<'a>>) -> Result<Vec<T>> {
        self.fetch(on.into()).await?.iter().map(|row| Ok(row.try_get_many_by_index()?)).collect()
    }

    pub async fn value<'a, T: TryGetableMany>(self, on: impl Into<On<'a>>) -> Result<Option<T>> {
        Ok(self.values(on).await?.pop())
    }

    /// For a count or a sum. Null is 0.
    pub async fn number<'a>(self, on: impl Into<On<'a>>) -> Result<i64> {
        Ok(self.value::<Option<i64>>(on).await?.flatten().unwrap_or(0))
    }
}
