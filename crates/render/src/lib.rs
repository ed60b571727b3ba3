//! Draws a view or a level as a PNG, with no browser. It lays them out as SVG, which `resvg` rasterises.

mod art;
pub mod bitmaps;
mod board;
mod cards;
mod color;
mod level;
mod look;
mod sheet;
mod things;
mod tracks;
mod widget;

use std::collections::BTreeMap;
use std::sync::Arc;

use clix_engine::limits::world::PIXELS;
use clix_engine::view::{BoardView, View};
use clix_engine::{Game, Package, WorldMatch};
pub use resvg::tiny_skia;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Node, Options, Tree};

use sheet::{Picture, Sheet, Spot, TILE};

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
    encode(&parse(sheet, &|picture| {
        if let Picture::File(path) = picture { package.files.get(path).cloned() } else { None }
    })?)
}

/// A world's level as it is now, by its number. Fails with a sentence.
pub fn level_png(world: &mut WorldMatch, index: usize) -> Result<Vec<u8>, String> {
    let scene = world.level(index).map_err(|count| match count.checked_sub(1) {
        Some(last) => format!("There is no level {index}: they go from 0 to {last}."),
        None => "The game has no levels, so there is nothing to draw.".to_owned(),
    })?;
    let size @ [width, height] = scene.sight.window.size.map(f64::ceil);
    if width * height == 0.0 {
        return Err(format!("Level {index} has no size, and nothing in it to give it one."));
    }
    if width * height > PIXELS {
        return Err(format!(
            "Level {index} is {width} × {height} pixels, and the limit for a picture is {PIXELS} in all."
        ));
    }
    let (mut sheet, game) = (Sheet::of_pixels(size), Game::World(world.game().clone()));
    level::draw(&mut sheet, &game, &scene);
    encode(&parse(sheet, &|picture| match picture {
        Picture::File(path) => game.package().files.get(path).cloned(),
        Picture::Bitmap(path) => bitmaps::png(game.drawing(path)?.bitmap.as_ref()?),
    })?)
}

/// A picture's pixels, if it is a PNG, a JPEG, a GIF, a WebP or an SVG of a size that can be drawn.
pub fn decode(bytes: &[u8]) -> Option<Pixmap> {
    let tree = |size: [f64; 2]| {
        let (mut sheet, [width, height]) = (Sheet::of_pixels(size), size.map(|side| side as f32));
        sheet.picture(Picture::Bitmap(String::new()), (0.0, 0.0), (width, height), true);
        parse(sheet, &|_| Some(bytes.to_vec())).ok()
    };
    let probe = tree([1.0; 2])?;
    let mut nodes = std::iter::successors(probe.root().children().first(), |node| match node {
        Node::Group(group) => group.children().first(),
        _ => None,
    });
    let size =
        nodes.find_map(|node| if let Node::Image(image) = node { Some(image.size()) } else { None })?;
    let size = [size.width(), size.height()].map(|side| f64::from(side.round()));
    (size[0] * size[1] <= PIXELS).then(|| rasterise(&tree(size)?, None).ok())?
}

fn encode(tree: &Tree) -> Result<Vec<u8>, String> {
    rasterise(tree, Some(Color::WHITE))?
        .encode_png()
        .map_err(|error| format!("It cannot be encoded: {error}."))
}

fn rasterise(tree: &Tree, ground: Option<Color>) -> Result<Pixmap, String> {
    let size = tree.size().to_int_size();
    let mut image = Pixmap::new(size.width(), size.height()).ok_or("The picture would be too large.")?;
    ground.inspect(|&ground| image.fill(ground));
    resvg::render(tree, Transform::identity(), &mut image.as_mut());
    Ok(image)
}

fn parse(sheet: Sheet, bytes_of: &dyn Fn(&Picture) -> Option<Vec<u8>>) -> Result<Tree, String> {
    let ((svg, shown), mut options) = (sheet.finish(), Options::default());
    // Finding the system's fonts is slow, and a drawing may be one of hundreds.
    let is_svg =
        |picture: &Picture| matches!(picture, Picture::File(path) if path.to_lowercase().ends_with(".svg"));
    if svg.contains("<text") || shown.keys().any(is_svg) {
        let fonts = options.fontdb_mut();
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        // Text falls back to this family, and to the system's fonts for the scripts that it lacks.
        fonts.set_serif_family("DejaVu Sans");
        fonts.load_system_fonts();
    }
    let decode = |(picture, &index): (&Picture, &usize)| {
        let bytes = Arc::new(bytes_of(picture).unwrap_or_default());
        // With this type, the library tells the format from the bytes.
        let image = (options.image_href_resolver.resolve_data)("text/plain", bytes, &options);
        image.map(|image| (index, image)).ok_or_else(|| match picture {
            Picture::File(path) => format!("{path} is not a PNG, JPEG, GIF, WebP or SVG picture."),
            Picture::Bitmap(_) => "A bitmap cannot be drawn.".to_owned(),
        })
    };
    let pictures: BTreeMap<usize, ImageKind> = shown.iter().map(decode).collect::<Result<_, _>>()?;
    // An address in the drawing is an index of these pictures, so none can name a file on the disk.
    options.image_href_resolver = ImageHrefResolver {
        resolve_string: Box::new(move |index, _| pictures.get(&index.parse().ok()?).cloned()),
        ..ImageHrefResolver::default()
    };
    Tree::from_str(&svg, &options).map_err(|error| format!("It cannot be drawn: {error}."))
}
