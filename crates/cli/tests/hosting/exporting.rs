//! `clix export`, as files. The browser tests play them.

use std::fs;

use crate::running::run;

#[test]
fn an_export_replaces_only_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let (site, folder) = (folder.path().join("site"), folder.path());
    assert_eq!(run(folder, "export squareball -o site").0, 0);
    assert!(site.join("game/assets/ball.svg").exists());
    fs::write(site.join("CNAME"), "mine").unwrap();
    assert_eq!(run(folder, "export chess -o site").0, 0);
    assert!(
        site.join("CNAME").exists()
            && site.join("index.html").exists()
            && !site.join("game/assets/ball.svg").exists()
    );

    let (status, _, said) = run(folder, "export chess -o .");
    assert!(status == 1 && said.contains("exists already") && !folder.join("index.html").exists(), "{said}");
    fs::write(
        folder.join("broken.tile"),
        "init { int[] none = []; print('' + none[0]); } turn a { pick(['x']); }",
    )
    .unwrap();
    let (status, _, said) = run(folder, "export broken.tile -o other");
    assert!(status == 1 && said.contains("broken.tile") && !folder.join("other").exists(), "{said}");
}

#[test]
fn a_zip_file_has_its_page_at_the_top() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(folder.path(), "export chess -o out/chess.zip").0, 0);
    let mut unzip = std::process::Command::new("python3");
    assert!(
        unzip
            .args(["-m", "zipfile", "-e", "out/chess.zip", "."])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    let list: Vec<String> =
        serde_json::from_slice(&fs::read(folder.path().join("clix-export.json")).unwrap()).unwrap();
    assert!(list.contains(&"index.html".into()) && list.iter().all(|path| folder.path().join(path).exists()));
}
