//! Draws a view as a PNG, with no browser. It lays the view out as SVG, which `resvg` rasterises.

mod board;
mod color;
mod look;
mod sheet;
mod tracks;

use std::sync::Arc;

use clix_engine::Package;
use clix_engine::view::{BoardView, View};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Tree};

use sheet::{Sheet, Spot, TILE};

/// Pixels along the longer side, as nearly as whole tiles allow.
const SIDE: f32 = 1024.0;
/// Pixels along a tile's side, at most.
const LARGEST_TILE: f32 = 160.0;
const PAPER: &str = "#fbf7ee";

/// Where the boards go, in tiles: in rows, each under its name.
struct Layout {
    columns: usize,
    cell: (f32, f32),
    /// The height of a name, which is also the gap between boards. A lone board has neither.
    caption: f32,
    size: (f32, f32),
}

impl Layout {
    fn of(boards: &[BoardView]) -> Self {
        let most = |side: fn(&BoardView) -> u32| boards.iter().map(side).max().unwrap_or(0) as f32;
        let (width, height) = (most(|board| board.width), most(|board| board.height));
        let caption = if boards.len() > 1 { (width.max(height) / 10.0).ceil() } else { 0.0 };
        let columns = (boards.len() as f32).sqrt().ceil();
        let rows = (boards.len() as f32 / columns).ceil();
        let cell = (width + caption, height + caption);
        Self {
            columns: columns as usize,
            cell,
            caption,
            size: (columns * cell.0 + caption, rows * cell.1 + caption),
        }
    }

    fn corner(&self, index: usize) -> (f32, f32) {
        let (column, row) = ((index % self.columns) as f32, (index / self.columns) as f32);
        (self.caption + column * self.cell.0, self.caption + row * self.cell.1)
    }
}

/// The boards of a view, with pictures from the game's files. Fails with a sentence.
pub fn png(view: &View, package: &Package) -> Result<Vec<u8>, String> {
    if view.boards.is_empty() {
        return Err("The game opens with no board, so there is nothing to draw.".to_owned());
    }
    let layout = Layout::of(&view.boards);
    let pixels = (SIDE / layout.size.0.max(layout.size.1)).round().clamp(1.0, LARGEST_TILE);
    let mut sheet = Sheet::new(layout.size, pixels);
    sheet.rect((0.0, 0.0), (layout.size.0 * TILE, layout.size.1 * TILE), 0.0, PAPER);
    for (index, board) in view.boards.iter().enumerate() {
        let (x, y) = layout.corner(index);
        sheet.group(&format!("translate({} {})", x * TILE, y * TILE), |sheet| {
            let (width, caption) = (board.width as f32 * TILE, layout.caption * TILE);
            let above = Spot { x: width / 2.0, y: -caption / 2.0, size: caption / 2.0 };
            if caption > 0.0 {
                sheet.text(&board.name, above, width, color::ink(PAPER));
            }
            board::draw(sheet, board);
        });
    }
    let tree = parse(sheet, package)?;
    let size = tree.size().to_int_size();
    let mut image = Pixmap::new(size.width(), size.height()).ok_or("The picture would be too large.")?;
    image.fill(Color::WHITE);
    resvg::render(&tree, Transform::identity(), &mut image.as_mut());
    image.encode_png().map_err(|error| format!("It cannot be encoded: {error}."))
}

fn parse(sheet: Sheet, package: &Package) -> Result<Tree, String> {
    let ((svg, paths), mut options) = (sheet.finish(), Options::default());
    let fonts = options.fontdb_mut();
    fonts.load_font_data(dejavu::sans::bold().to_vec());
    // Text falls back to this family, and to the system's fonts for the scripts that it lacks.
    fonts.set_serif_family("DejaVu Sans");
    fonts.load_system_fonts();
    let picture = |path: &String| {
        let bytes = Arc::new(package.files.get(path).cloned().unwrap_or_default());
        // With this type, the library tells the format from the bytes.
        (options.image_href_resolver.resolve_data)("text/plain", bytes, &options)
            .ok_or_else(|| format!("{path} is not a PNG, JPEG, GIF, WebP or SVG picture."))
    };
    let pictures: Vec<ImageKind> = paths.iter().map(picture).collect::<Result<_, _>>()?;
    // An address in the drawing is an index of these pictures, so none can name a file on the disk.
    options.image_href_resolver = ImageHrefResolver {
        resolve_string: Box::new(move |index, _| pictures.get(index.parse::<usize>().ok()?).cloned()),
        ..ImageHrefResolver::default()
    };
    Tree::from_str(&svg, &options).map_err(|error| format!("It cannot be drawn: {error}."))
}
