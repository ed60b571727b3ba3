//! What is on a board is in its picture.

use clix_engine::{BoardGame, BoardMatch, Package, Setup};
use resvg::tiny_skia::{Color, Pixmap};

fn draw(init: &str, look: &str, files: &[(&str, &[u8])]) -> Result<Pixmap, String> {
    let script = format!("class Rock {{ }} init {{ {init} }} turn a {{ pick([1]); }} look {{ {look} }}");
    let mut package = Package::of_script("game", script);
    package.files.extend(files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())));
    let game = BoardGame::compile(package).unwrap_or_else(|report| panic!("{report}"));
    let view = BoardMatch::start(game.clone(), Setup::default()).unwrap().view(None);
    clix_render::png(&view, game.package()).map(|png| Pixmap::decode_png(&png).unwrap())
}

/// The colours in the middle of each tile of a board of one row.
fn middles(image: &Pixmap) -> Vec<String> {
    let side = image.height();
    let pixels = (side / 2..image.width()).step_by(side as usize).map(|x| image.pixel(x, side / 2).unwrap());
    pixels.map(|pixel| format!("#{:02x}{:02x}{:02x}", pixel.red(), pixel.green(), pixel.blue())).collect()
}

#[test]
fn tiles_pieces_and_fog_have_their_colours_and_secrets_are_left_out() {
    let init = "board(5, 1); board[1, 0].color = 'lime'; for x in [2, 3, 4] { board[x, 0] = new Rock(); }
                board[3, 0].piece.visibleTo = ['a']; board[4, 0].visibleTo = ['a'];";
    let image = draw(init, "board: checkered('white', 'black'); Rock: circle('red');", &[]).unwrap();
    assert_eq!(middles(&image), ["#ffffff", "#00ff00", "#ff0000", "#000000", "#8d94a3"]);
}

#[test]
fn pictures_come_from_the_game_and_from_nowhere_else() {
    let mut blue = Pixmap::new(2, 2).unwrap();
    blue.fill(Color::from_rgba8(0, 0, 255, 255));
    let (blue, outside) = (blue.encode_png().unwrap(), std::env::temp_dir().join("clix-render-outside.png"));
    std::fs::write(&outside, &blue).unwrap();
    let svg =
        |inside: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'>{inside}</svg>");
    let shown = |file: &str, bytes: &[u8]| {
        let look = format!("board: color('white'); Rock: image('{file}');");
        draw("board(1, 1); board[0, 0] = new Rock();", &look, &[(file, bytes)])
            .map(|image| middles(&image).remove(0))
    };
    assert_eq!(shown("a.png", &blue).unwrap(), "#0000ff");
    assert_eq!(shown("a.svg", svg("<rect width='2' height='2' fill='red'/>").as_bytes()).unwrap(), "#ff0000");
    assert_eq!(
        shown("a.svg", svg(&format!("<image href='{}'/>", outside.display())).as_bytes()).unwrap(),
        "#ffffff"
    );
    assert!(shown("a.png", b"not a picture").unwrap_err().contains("a.png is not"));
    std::fs::remove_file(outside).unwrap();
}

#[test]
fn any_text_is_written_as_text() {
    let written = |text: &str| draw(&format!("board(1, 1); board[0, 0].text = '{text}';"), "", &[]).unwrap();
    for text in ["7", "</text>&x;]]>", "Жук\\n"] {
        assert_ne!(written(text), written(""), "{text}");
    }
}

#[test]
fn the_largest_boards_fit_and_no_board_is_an_error() {
    let image = draw("board(256, 256); board(256, 256, 'more');", "", &[]).unwrap();
    assert!(image.width() < 1300 && image.width() > image.height());
    assert!(draw("", "", &[]).unwrap_err().contains("no board"));
}
