//! Accounts: signing up and in, what a user keeps there, and leaving.

pub mod handles;
pub mod passwords;
pub mod personal;
pub mod providers;
pub mod sessions;
pub mod settings;

use clix_server::Result;
use clix_store::Store;
use utoipa_axum::routes;

use crate::Routes;

/// For the command line, where the first one is made.
pub async fn create_admin(store: &Store, name: &str, password: &str) -> Result<()> {
    let name = crate::texts::user_name(name)?;
    let user =
        store.create_user(&name, Some(passwords::hash(password, &name)?), None, &handles::first()).await?;
    Ok(store.set_admin(user.id, true).await?)
}

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sessions::sign_up))
        .routes(routes!(sessions::sign_in, sessions::sign_out))
        .routes(routes!(sessions::sign_out_everywhere))
        .routes(routes!(sessions::recover))
        .routes(routes!(providers::begin, providers::unlink))
        .routes(routes!(providers::callback))
        .routes(routes!(settings::settings))
        .routes(routes!(settings::change_password))
        .routes(routes!(settings::new_recovery_code))
        .routes(routes!(settings::new_token))
        .routes(routes!(settings::drop_token))
        .routes(routes!(handles::handles, handles::add_handle))
        .routes(routes!(handles::change_handle, handles::drop_handle))
        .routes(routes!(handles::choose_handle))
        .routes(routes!(personal::export))
        .routes(routes!(personal::delete_account))
}
