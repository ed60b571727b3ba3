//! Users, and the secrets by which they are known.

use clix_limits::site::CREDENTIALS;
use sea_orm::{DatabaseTransaction, FromQueryResult};

use crate::sql::{shown, sql, word};
use crate::{Error, Face, Notice, Result, Store, TokenHash, require};

#[derive(Clone, Debug, PartialEq, FromQueryResult)]
pub struct User {
    pub id: i64,
    pub name: String,
    /// Its hash.
    pub password: Option<String>,
    pub is_admin: bool,
    pub handle_id: Option<i64>,
    pub muted_until: i64,
    /// The reason.
    pub ban: Option<String>,
    pub seen_at: i64,
    pub created_at: i64,
}

word! {
    pub enum Credential {
        Session,
        Token,
        /// Sets a new password, once. The user keeps it, or is sent it by an administrator.
        Recovery,
        /// Someone who is away at a provider, or is back and has yet to choose a name.
        Newcomer,
    }
}

shown! {
    pub struct TokenEntry {
        pub id: i64,
        pub label: String,
        pub created_at: i64,
    }
}

/// An issuer and a subject, of OpenID Connect.
pub type Identity = (String, String);

impl Store {
    pub async fn create_user(
        &self,
        name: &str,
        password: Option<String>,
        identity: Option<&Identity>,
        face: &Face,
    ) -> Result<User> {
        let transaction = self.begin().await?;
        let user = sql!(
            "INSERT INTO users (name, folded, password, created_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING *",
            name,
            name.to_lowercase(),
            password,
            self.now()
        );
        let taken = || Error::Refused(format!("The name {name} is taken."));
        let user: User = user.one(&transaction).await?.ok_or_else(taken)?;
        if let Some(identity) = identity {
            link(&transaction, user.id, identity).await?;
        }
        let handle_id = Some(super::handles::add(&transaction, user.id, face).await?);
        transaction.commit().await?;
        Ok(User { handle_id, ..user })
    }

    pub async fn user(&self, id: i64) -> Result<Option<User>> {
        sql!("SELECT * FROM users WHERE id = $1 AND NOT is_deleted", id).one(&self.reading).await
    }

    pub async fn user_named(&self, name: &str) -> Result<Option<User>> {
        sql!("SELECT * FROM users WHERE folded = $1 AND NOT is_deleted", name.to_lowercase())
            .one(&self.reading)
            .await
    }

    pub async fn user_known_as(&self, (issuer, subject): &Identity) -> Result<Option<User>> {
        let query = sql!(
            "SELECT users.* FROM identities JOIN users ON id = user_id WHERE issuer = $1 AND subject = $2",
            issuer,
            subject
        );
        query.one(&self.reading).await
    }

    pub async fn link_identity(&self, user: i64, identity: &Identity) -> Result<()> {
        let transaction = self.begin_for(user).await?;
        link(&transaction, user, identity).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn unlink_identity(&self, user: i64, issuer: &str) -> Result<()> {
        let transaction = self.begin_for(user).await?;
        sql!("DELETE FROM identities WHERE user_id = $1 AND issuer = $2", user, issuer)
            .run(&transaction)
            .await?;
        let ways = sql!(
            "SELECT COUNT(password) + (SELECT COUNT(*) FROM identities WHERE user_id = $1) FROM users WHERE id = $1",
            user
        );
        require(ways.number(&transaction).await? > 0, || {
            "That is your only way to sign in. Set a password first.".into()
        })?;
        Ok(transaction.commit().await?)
    }

    pub async fn identities(&self, user: i64) -> Result<Vec<Identity>> {
        sql!("SELECT issuer, subject FROM identities WHERE user_id = $1", user).values(&self.reading).await
    }

    /// Whose a secret is, and since when.
    pub async fn bearer(&self, hash: TokenHash, kind: Credential) -> Result<Option<(User, i64)>> {
        #[derive(FromQueryResult)]
        struct Row {
            #[sea_orm(nested)]
            user: User,
            since: i64,
        }
        let query = sql!(
            "SELECT users.*, credentials.created_at AS since FROM credentials JOIN users ON users.id = user_id
             WHERE hash = $1 AND kind = $2 AND COALESCE(expires_at, $3) >= $3",
            hash.0.to_vec(), kind, self.now()
        );
        Ok(query.one(&self.reading).await?.map(|Row { user, since }| (user, since)))
    }

    /// `lasts` is in milliseconds. A user has one lasting recovery code at a time.
    pub async fn add_credential(
        &self,
        user: Option<i64>,
        kind: Credential,
        hash: TokenHash,
        label: &str,
        lasts: Option<i64>,
    ) -> Result<i64> {
        let (transaction, now) = (self.begin().await?, self.now());
        let held: Vec<i64> = sql!(
            "SELECT id FROM credentials WHERE user_id = $1 AND kind = $2 AND (expires_at IS NULL) = $3 ORDER BY id DESC",
            user, kind, lasts.is_none()
        ).values(&transaction).await?;
        let kept = if kind == Credential::Recovery { 0 } else { CREDENTIALS as usize - 1 };
        if let Some(&last) = held.get(kept) {
            require(kind != Credential::Token, || {
                format!("An account may have {CREDENTIALS} tokens at most.")
            })?;
            sql!("DELETE FROM credentials WHERE id = $1", last).run(&transaction).await?;
        }
        let id = sql!(
            "INSERT INTO credentials (hash, user_id, kind, label, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
            hash.0.to_vec(), user, kind, label, now, lasts.map(|lasts| now + lasts)
        ).number(&transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }

    pub async fn credential_label(&self, hash: TokenHash, kind: Credential) -> Result<Option<String>> {
        sql!(
            "SELECT label FROM credentials WHERE hash = $1 AND kind = $2 AND expires_at >= $3",
            hash.0.to_vec(),
            kind,
            self.now()
        )
        .value(&self.reading)
        .await
    }

    /// False if it was gone already.
    pub async fn drop_credential(&self, hash: TokenHash) -> Result<bool> {
        sql!("DELETE FROM credentials WHERE hash = $1", hash.0.to_vec()).run(&self.writing).await
    }

    pub async fn tokens(&self, user: i64) -> Result<Vec<TokenEntry>> {
        sql!("SELECT * FROM credentials WHERE user_id = $1 AND kind = 'token' ORDER BY id", user)
            .all(&self.reading)
            .await
    }

    pub async fn drop_token(&self, user: i64, id: i64) -> Result<bool> {
        sql!("DELETE FROM credentials WHERE user_id = $1 AND kind = 'token' AND id = $2", user, id)
            .run(&self.writing)
            .await
    }

    /// Ends every session and every seat's token, and with `all` the API tokens too. A new password goes with that or not at all.
    pub async fn sign_out_everywhere(&self, user: i64, all: bool, password: Option<String>) -> Result<()> {
        let transaction = self.begin_for(user).await?;
        sql!("UPDATE users SET password = COALESCE($2, password) WHERE id = $1", user, password)
            .run(&transaction)
            .await?;
        revoke(&transaction, user, all).await?;
        self.commit_with(transaction, Notice::SignedOut(user)).await
    }

    pub async fn set_admin(&self, user: i64, is_admin: bool) -> Result<()> {
        sql!("UPDATE users SET is_admin = $2 WHERE id = $1", user, is_admin)
            .run(&self.writing)
            .await
            .map(drop)
    }

    pub async fn note_online(&self, users: &[i64]) -> Result<()> {
        for users in users.chunks(500) {
            let ids = Vec::from_iter(users.iter().map(i64::to_string)).join(",");
            sql!("UPDATE users SET seen_at = $1 WHERE id IN ({ids}) AND NOT is_deleted", self.now())
                .run(&self.writing)
                .await?;
        }
        Ok(())
    }

    /// Drops secrets and invitations whose time has passed.
    pub async fn forget_expired(&self) -> Result<()> {
        sql!("DELETE FROM credentials WHERE expires_at < $1", self.now()).run(&self.writing).await?;
        sql!("UPDATE matches SET vacant_until = NULL WHERE vacant_until < $1", self.now())
            .run(&self.writing)
            .await?;
        sql!("DELETE FROM messages WHERE created_at < $1", self.now() - super::messages::MESSAGE_LASTS)
            .run(&self.writing)
            .await?;
        sql!("DELETE FROM visits WHERE seen_at < $1", self.now() - crate::MINUTE).run(&self.writing).await?;
        let old = self.now() - super::people::INVITATION_LASTS;
        sql!("DELETE FROM invitations WHERE created_at < $1", old).run(&self.writing).await.map(drop)
    }
}

async fn link(on: &DatabaseTransaction, user: i64, (issuer, subject): &Identity) -> Result<()> {
    let owner = sql!(
        "INSERT INTO identities VALUES ($1, $2, $3) ON CONFLICT (issuer, subject) DO UPDATE SET issuer = $1 RETURNING user_id",
        issuer,
        subject,
        user
    );
    require(owner.number(on).await? == user, || "That sign-in belongs to another account here.".into())
}

pub(super) async fn revoke(on: &DatabaseTransaction, user: i64, all: bool) -> Result<()> {
    sql!(
        "DELETE FROM credentials WHERE user_id = $1 AND (kind = 'session' OR $2 AND kind = 'token')",
        user,
        all
    )
    .run(on)
    .await?;
    sql!(
        "UPDATE seats SET token_hash = $2, spare_tokens = NULL WHERE user_id = $1",
        user,
        TokenHash::SPENT.0.to_vec()
    )
    .run(on)
    .await
    .map(drop)
}
