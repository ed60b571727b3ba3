//! The front end, as Vite built it, embedded in the binary.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/dist"]
struct Dist;

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/dist-export"]
struct Exported;

/// The page of an exported game, with all that it loads but the game and the engine.
pub fn exported() -> impl Iterator<Item = (String, Vec<u8>)> {
    Exported::iter().filter_map(|path| Some((path.to_string(), Exported::get(&path)?.data.into())))
}

/// A built file, by its path with no leading slash.
///
/// `index.html` is every page. The names of the files under `assets/` hold a hash of their content, so
/// they may be cached for ever.
pub fn asset(path: &str) -> Option<Cow<'static, [u8]>> {
    Dist::get(path).map(|file| file.data)
}

#[cfg(test)]
mod tests {
    use super::asset;

    #[test]
    fn all_that_the_page_names_is_embedded() {
        let page = String::from_utf8(asset("index.html").unwrap().into_owned()).unwrap();
        let paths: Vec<_> = page.split('"').filter_map(|part| part.strip_prefix("/assets/")).collect();
        assert!(paths.iter().any(|path| path.ends_with(".js")), "{page}");
        for path in paths {
            assert!(asset(&format!("assets/{path}")).is_some(), "{path}");
        }
    }

    #[test]
    fn nothing_outside_the_build_is_embedded() {
        assert!(asset("../package.json").is_none());
        assert!(asset("src/main.tsx").is_none());
    }
}
