//! The files of one version of a game.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

/// A game as its files. The engine reads no disk, so the host gathers them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Package {
    /// The name in addresses and on the command line.
    pub name: String,
    /// The key in `files` of the script, or of `world.json` in a world that has none.
    pub main: String,
    /// Contents by path within the game, with `/` between folders.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Package {
    /// A game that is one script and nothing else.
    pub fn of_script(name: &str, script: impl Into<Vec<u8>>) -> Self {
        let main = format!("{name}.tile");
        Self { name: name.to_owned(), files: BTreeMap::from([(main.clone(), script.into())]), main }
    }

    /// Whether it is anything but a game in tiler.
    pub fn is_world(&self) -> bool {
        [".clix", ".json"].iter().any(|ending| self.main.to_lowercase().ends_with(ending))
    }

    pub(crate) fn has_script(&self) -> bool {
        self.main != clix_world::files::NAMES[0]
    }

    /// A copy under another name, with its script at `main` and a `title` line to match.
    pub fn renamed(&self, name: &str, main: &str) -> Self {
        let title = crate::game::title_of(name)
            .replace(char::is_control, " ")
            .replace('\\', r"\\")
            .replace('\'', r"\'");
        let retitle = |line: &str| match line {
            _ if line.starts_with("title ") => format!("title '{title}';\n"),
            _ if line.starts_with("(title ") => format!("(title '{title}')\n"),
            _ => line.to_owned(),
        };
        let mut files = self.files.clone();
        let script = files.remove(&self.main).unwrap_or_default();
        let script: String = String::from_utf8_lossy(&script).split_inclusive('\n').map(retitle).collect();
        files.insert(main.to_owned(), script.into());
        if let Some(settings) = files.get_mut(crate::MANIFEST) {
            let title = format!(
                "title = {}\n",
                serde_json::Value::from(crate::game::title_of(name).replace(char::is_control, " "))
            );
            let text = String::from_utf8_lossy(settings).into_owned();
            *settings = String::from_iter(
                text.split_inclusive('\n')
                    .map(|line| if line.starts_with("title =") { &title } else { line }),
            )
            .into();
        }
        Self { name: name.to_owned(), main: main.to_owned(), files }
    }

    /// The content hash that names this version. Databases hold it, so it never changes.
    pub fn version(&self) -> String {
        let mut hash = Sha256::new();
        let files = self.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        for part in [self.name.as_bytes(), self.main.as_bytes()].into_iter().chain(files) {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        format!("{:x}", hash.finalize())
    }

    /// The key in `files` of a picture that the script names: in `assets/`, or else beside the script.
    pub fn picture(&self, name: &str) -> Option<&str> {
        self.find(name).filter(|path| Self::is_picture(path))
    }

    /// The same for a sound.
    pub fn sound(&self, name: &str) -> Option<&str> {
        self.find(name).filter(|path| Self::is_sound(path))
    }

    fn find(&self, name: &str) -> Option<&str> {
        let found =
            self.files.get_key_value(&format!("assets/{name}")).or_else(|| self.files.get_key_value(name));
        found.map(|(path, _)| path.as_str())
    }

    /// The pictures and the sounds that a script seems to name, whether or not it compiles.
    pub fn pictures_named(path: &str, script: &[u8]) -> Vec<String> {
        if !path.to_lowercase().ends_with(".clix") {
            return crate::BoardGame::pictures_named(script);
        }
        let text = String::from_utf8_lossy(script);
        text.split(['"', '\'', '\n']).filter(|part| Self::is_asset(part)).map(str::to_owned).collect()
    }

    /// Pictures and sounds are the only files that players are sent.
    pub fn is_asset(path: &str) -> bool {
        Self::is_picture(path) || Self::is_sound(path)
    }

    pub fn is_picture(path: &str) -> bool {
        has_extension(path, &["png", "jpg", "jpeg", "gif", "webp", "svg"])
    }

    fn is_sound(path: &str) -> bool {
        has_extension(path, &["wav", "mp3", "ogg", "opus", "m4a", "flac"])
    }
}

fn has_extension(path: &str, known: &[&str]) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    known.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
