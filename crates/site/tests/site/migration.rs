//! Databases from before there were accounts. The fixtures are dumps of what that release wrote. They never change.

use crate::harness::*;

fn opens_whole(place: Place, dump: &str) {
    place.execute(dump);
    let site = Site::on(place);
    // The first lines are comments, each with a match's id and its seats' tokens.
    let mut matches = dump.lines().map(|line| {
        let words = Vec::from_iter(line.split(' ').skip(2));
        Vec::from_iter(
            words[1..]
                .iter()
                .map(|token| site.guest().seat(&format!("/api/matches/{}", words[0]), &json!(token))),
        )
    });
    let [running, finished, world] = [(); 3].map(|()| matches.next().unwrap());
    assert_eq!(each(&site.guest().get(&format!("{}/chat", running[0].path)), "text"), json!(["good luck"]));
    assert_eq!(each(&running[0].status()["seats"], "player"), json!(["Old Ann", null]));
    assert_eq!(finished[0].status()["result"]["winners"], json!(["x"]));
    assert_eq!(finished[0].call("GET", "/replay", NONE).0, 200);
    // Its game is on offer no longer.
    let you = world[0].play("left")["view"]["scene"]["you"].take();
    assert_eq!(each(&you["carried"], "name"), json!(["coin"]));

    let ann = site.member("ann");
    let seats = Value::from_iter(
        [&running, &finished, &world].map(|seats| json!({"id": seats[0].id(), "token": seats[0].token})),
    );
    assert_eq!(ann.post("/api/me/matches", json!({"seats": seats})), each(&seats, "id"));
    running.iter().cycle().zip(&X_WINS[2..]).for_each(|(seat, text)| _ = seat.play(text));
    assert_eq!(each(&ann.get("/api/me/matches?over=true"), "hasWon"), json!([true, true]));
    assert_eq!(each(&ann.get("/api/me/matches"), "game"), json!(["yard"]));
    assert_eq!(each(&ann.get("/api/catalogue?order=title")["games"], "name"), json!(["mine", "line"]));
}

#[test]
fn on_sqlite() {
    opens_whole(Place::sqlite(), include_str!("fixtures/m0002-sqlite.sql"));
}

#[test]
fn on_postgres() {
    opens_whole(Place::postgres(), include_str!("fixtures/m0002-postgres.sql"));
}
