//! Draws one board, layer on layer: tiles, scenery, tracks, writing and pieces.

use clix_engine::view::{BoardView, Look, PieceView, TileView};

use crate::sheet::{Picture, Sheet, Spot, TILE};
use crate::{color, look, tracks};

const PLAIN: &str = "#f6eedc";
const SEAM: &str = "#00000030";
const FOG: &str = "#8d94a3";
/// Pixels that a tile needs before lines and writing on it are more than noise.
const DETAILED: f32 = 14.0;
/// How many of a stack are drawn. A badge counts a taller one.
const SHOWN: usize = 4;

fn spot_of(x: u32, y: u32) -> Spot {
    Spot { x: (x as f32 + 0.5) * TILE, y: (y as f32 + 0.5) * TILE, size: TILE }
}

fn own_color(board: &BoardView, x: u32, y: u32) -> &str {
    board.colors.iter().cycle().nth((x + y) as usize % 2).map_or(PLAIN, String::as_str)
}

/// The colour that whatever stands on a tile is seen against.
fn ground<'a>(board: &'a BoardView, tile: &'a TileView) -> &'a str {
    tile.color.as_deref().filter(|color| color.len() == 7).unwrap_or(own_color(board, tile.x, tile.y))
}

pub(crate) fn draw(sheet: &mut Sheet, board: &BoardView) {
    tiles(sheet, board);
    let scenery = board.tiles.iter().filter_map(|tile| Some((tile, tile.look.as_ref()?)));
    let (tracks, still): (Vec<(_, &Look)>, Vec<_>) = scenery.partition(|(_, look)| tracks::is_track(look));
    for (tile, look) in still {
        look::draw(sheet, look, spot_of(tile.x, tile.y), ground(board, tile));
    }
    for (variety, (tile, look)) in tracks.iter().enumerate() {
        tracks::draw(sheet, look, spot_of(tile.x, tile.y), variety);
        if let Some(label) = &look.label {
            look::badge(sheet, label, spot_of(tile.x, tile.y), 1.0);
        }
    }
    for tile in &board.tiles {
        let (spot, ground) = (spot_of(tile.x, tile.y), ground(board, tile));
        if let Some(text) = tile.text.as_ref().filter(|_| sheet.pixels >= DETAILED) {
            let is_alone = tracks.is_empty() && tile.look.is_none() && tile.pieces.is_empty();
            let corner = Spot { x: spot.x - 0.26 * TILE, y: spot.y - 0.35 * TILE, size: 0.2 * TILE };
            let (spot, room) =
                if is_alone { (Spot { size: 0.4 * TILE, ..spot }, 0.86) } else { (corner, 0.44) };
            sheet.text(text, spot, room * TILE, color::ink(ground));
        }
        stack(sheet, &tile.pieces, spot, ground);
    }
}

fn tiles(sheet: &mut Sheet, board: &BoardView) {
    let size = (board.width as f32 * TILE, board.height as f32 * TILE);
    sheet.rect((0.0, 0.0), size, 0.0, PLAIN);
    for (x, y) in (0..board.height).flat_map(|y| (0..board.width).map(move |x| (x, y))) {
        sheet.square(spot_of(x, y), 0.0, own_color(board, x, y));
    }
    if let Some(path) = &board.background {
        sheet.picture(Picture::File(path.clone()), (0.0, 0.0), size, true);
    }
    for tile in &board.tiles {
        if let Some(fill) = if tile.fog { Some(FOG) } else { tile.color.as_deref() } {
            sheet.square(spot_of(tile.x, tile.y), 0.0, fill);
        }
    }
    if board.colors.len() < 2 && board.background.is_none() && sheet.pixels >= DETAILED {
        let down = (1..board.width).map(|x| format!("M{} 0V{}", x as f32 * TILE, size.1));
        let across = (1..board.height).map(|y| format!("M0 {}H{}", y as f32 * TILE, size.0));
        sheet.path(&down.chain(across).collect::<String>(), "none", SEAM, 3.0);
    }
}

fn stack(sheet: &mut Sheet, pieces: &[PieceView], tile: Spot, ground: &str) {
    let shown = &pieces[pieces.len().saturating_sub(SHOWN)..];
    for (index, piece) in shown.iter().enumerate() {
        let side = |is_far: bool| if is_far { 0.21 * TILE } else { -0.21 * TILE };
        let spot = match shown.len() {
            1 => tile,
            2 => Spot { x: tile.x + side(index == 1), y: tile.y + side(index == 1) / 2.0, size: 0.7 * TILE },
            _ => Spot { x: tile.x + side(index % 2 == 1), y: tile.y + side(index > 1), size: 0.6 * TILE },
        };
        look::draw(sheet, &piece.look, spot, ground);
    }
    if pieces.len() > SHOWN && sheet.pixels >= DETAILED {
        look::badge(sheet, &pieces.len().to_string(), tile, -1.0);
    }
}
