//! `clix play`: matches follow the file as it is saved.

use std::fs;
use std::path::PathBuf;

use clix_server::Workshop;
use clix_server::protocol::{Problems, ServerMessage};
use clix_server::source::{Found, Source};

use crate::harness::*;

struct Desk {
    _workshop: Workshop,
    site: Site,
    file: PathBuf,
    id: String,
    _folder: tempfile::TempDir,
}

impl Desk {
    fn with(script: &str) -> Self {
        let (site, folder) = (Site::with(|config| config.games.clear()), tempfile::tempdir().unwrap());
        let file = folder.path().join("draft.tile");
        fs::write(&file, script).unwrap();
        let watching = Workshop::open(&site.server, Found::OnDisk(Source::at(&file).unwrap()), None, None);
        let workshop = site.runtime.block_on(watching).unwrap();
        let id = workshop.url.rsplit('/').next().unwrap().into();
        Self { _workshop: workshop, site, file, id, _folder: folder }
    }

    /// As many editors do it.
    fn save(&self, script: &str) {
        fs::write(self.file.with_extension("tmp"), script).unwrap();
        fs::rename(self.file.with_extension("tmp"), &self.file).unwrap();
    }
}

fn problems(socket: &mut Socket) -> Option<Problems> {
    socket.until(
        |message| if let ServerMessage::Problems { problems } = message { Some(problems) } else { None },
    )
}

#[test]
fn saving_keeps_the_seats_and_the_moves_that_stay_legal() {
    let desk = Desk::with(LINE);
    let table = desk.site.table(&desk.id);
    let tokens = [table.sit("x"), table.sit("o")];
    table.alternate(&tokens, &["0,0", "1,1", "2,2", "0,1"]);
    let mut socket = table.connect(&[&tokens[0]]);

    desk.save(
        &LINE
            .replace("board(3, 3)", "board(5, 5)")
            .replace("'x', 'o'", "'cross', 'o'")
            .replace("x, o", "cross, o"),
    );
    assert_eq!(json!(socket.welcome().held), json!(["cross"]));
    assert_eq!((socket.views["cross"].boards[0].width, socket.views["cross"].turn), (5, 4));
    socket.play("cross", "4,4").unwrap();

    fs::write(&desk.file, LINE.replace("board(3, 3)", "board(2, 2)")).unwrap();
    socket.welcome();
    assert_eq!((socket.views["x"].boards[0].width, socket.views["x"].turn), (2, 2));
    socket.play("x", "1,0").unwrap();
    let stored = Site::on(desk.site.folder.clone(), |_| {});
    assert_eq!(stored.table(&desk.id).status(&tokens[0])["view"], socket.view("x"));
}

#[test]
fn a_broken_file_shows_its_errors_and_leaves_the_match_as_it_was() {
    let desk = Desk::with(LINE);
    let table = desk.site.table(&desk.id);
    let mut socket = table.connect(&[&table.sit("x")]);
    desk.save(&LINE.replace("t.isEmpty", "t.isEmty"));
    assert!(
        problems(&mut socket).is_some_and(|problems| problems.broken && problems.text.contains("isEmty"))
    );
    socket.play("x", "1,1").unwrap();

    desk.save(&LINE.replace("Tile last;", "Tile last; int[] none = []; int first = none[0];"));
    assert!(
        problems(&mut socket).is_some_and(|problems| problems.broken && problems.text.contains("none[0]"))
    );
    fs::remove_file(&desk.file).unwrap();
    assert!(problems(&mut socket).is_some_and(|problems| problems.text.contains("Cannot read")));
    desk.save(LINE);
    assert_eq!(problems(&mut socket), None);
    assert_eq!(table.status("")["turn"], 1);
}

#[test]
fn it_starts_on_a_broken_file() {
    let desk = Desk::with("turn x, o { pik(board); }");
    let mut socket = desk.site.table(&desk.id).dial();
    assert!(socket.hello(&[]).problems.unwrap().text.contains("pik"));
    desk.save(LINE);
    let welcome = socket.welcome();
    assert_eq!((welcome.table.title.as_str(), welcome.problems), ("Three in a line", None));
    assert_eq!(desk.site.get("/api/games")[0]["name"], "draft");
}

#[test]
fn a_new_picture_is_noticed() {
    let desk = Desk::with(&LINE.replace("Tile last;", "Tile last; background('sky.png');"));
    let mut socket = desk.site.table(&desk.id).dial();
    assert!(socket.hello(&[]).problems.is_some_and(|warnings| !warnings.broken));
    fs::create_dir(desk.file.with_file_name("assets")).unwrap();
    fs::write(desk.file.with_file_name("assets").join("sky.png"), "").unwrap();
    assert_eq!(socket.welcome().problems, None);
    assert_eq!(socket.views[""].boards[0].background.as_deref(), Some("assets/sky.png"));
}
