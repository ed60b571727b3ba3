//! Passwords, which are kept as Argon2id hashes, and the codes that reset them.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use clix_server::{Failure, Result, Site, limits, secret};
use clix_store::{Credential, DAY, MINUTE, Store, TokenHash, User};

use crate::Hub;
use crate::access::Session;

/// An account with no password proves itself by a session that is this young.
const FRESH: i64 = 10 * MINUTE;

pub fn hash(password: &str, name: &str) -> Result<String> {
    let (least, most) = limits::PASSWORD.into_inner();
    if !limits::PASSWORD.contains(&password.chars().count()) || password.eq_ignore_ascii_case(name) {
        return Err(Failure::malformed(format!(
            "A password has {least} to {most} characters, and is not your name."
        )));
    }
    let hashed = Argon2::default().hash_password(password.as_bytes());
    hashed.map(|hash| hash.to_string()).map_err(Failure::unavailable)
}

/// Replaces the one that the user keeps.
pub(crate) async fn recovery_code(store: &Store, user: i64) -> Result<String> {
    let code = secret();
    store.add_credential(Some(user), Credential::Recovery, TokenHash::of(&code), "", None).await?;
    Ok(code)
}

/// The path of a page that sets a new password, once, within a day. It is for an administrator to pass on.
pub async fn reset_path(store: &Store, user: i64) -> Result<String> {
    let code = secret();
    store.add_credential(Some(user), Credential::Recovery, TokenHash::of(&code), "", Some(DAY)).await?;
    Ok(format!("/reset#{code}"))
}

impl Hub {
    pub(crate) async fn hash(&self, password: String, name: String) -> Result<String> {
        self.hashers.run(move || hash(&password, &name)).await?
    }

    pub(crate) async fn knows_password(&self, site: &Site, user: &User, password: String) -> Result<bool> {
        site.throttle.guesses.spend(user.id)?;
        let Some(hash) = user.password.clone() else { return Ok(false) };
        let check = move || {
            PasswordHash::new(&hash)
                .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        };
        self.hashers.run(check).await
    }

    /// For what someone who has only found the browser open must not do.
    pub(crate) async fn confirm(
        &self,
        site: &Site,
        session: &Session,
        password: Option<String>,
    ) -> Result<()> {
        match session.user.password {
            None if site.store.now() - session.since < FRESH => Ok(()),
            None => Err(Failure::forbidden("Sign out and in again first, to show that it is you.")),
            Some(_) if self.knows_password(site, &session.user, password.unwrap_or_default()).await? => {
                Ok(())
            }
            Some(_) => Err(Failure::forbidden("That is not your password.")),
        }
    }
}
