//! Compiles a game's vector art to bitmaps, and turns a bitmap into a picture.

use std::collections::BTreeSet;

use clix_world::art::Bitmap;
use clix_world::drawing::{Drawing, Pixels};
use clix_world::files::{Field, File, Id, Row, Table, Value};
use clix_world::limits;
use clix_world::plan::Plan;
use resvg::tiny_skia::{IntSize, Pixmap};

use crate::art;
use crate::sheet::Sheet;

/// Pixels in all that is compiled. At four digits each, more would not fit in a file.
const PIXELS: usize = limits::FILE / 5;

/// `bitmap.json` with a bitmap for all that has polygons, and how many those are. Painted bitmaps stay as they are.
pub fn compile(plan: &Plan) -> Result<(File, usize), String> {
    let (files, mut file) = (plan.files(), plan.files().0[2].clone());
    let all = [Table::SimpleObjects, Table::CycleElements].into_iter().flat_map(|table| files.rows(table));
    let (drawn, painted): (Vec<_>, Vec<_>) = all.partition(|row| row.index(Field::PolyGrpIdx).is_some());
    let mut used: BTreeSet<usize> = painted.iter().filter_map(|row| row.index(Field::BitmapIdx)).collect();
    let (mut next, mut pixels) = (files.count(Table::Bitmaps), 0);
    for &row @ Row { id, .. } in &drawn {
        let bitmap = rasterise(plan, row).map_err(|problem| format!("{}: {problem}.", capitalised(id)))?;
        pixels += bitmap.pixels.len();
        if pixels > PIXELS {
            return Err(format!("With {id}, the art has more than the limit of {PIXELS} pixels."));
        }
        // Only this file is written, so what the others give stays.
        let is_given_elsewhere = |id: Id, field| files.0[..2].iter().any(|other| other.has(id, field));
        let own = row.index(Field::BitmapIdx).filter(|&index| {
            used.insert(index)
                && ![Field::Width, Field::Height, Field::PixelList]
                    .into_iter()
                    .any(|field| is_given_elsewhere(Id(Table::Bitmaps, index), field))
        });
        let index = own.unwrap_or(next);
        if !is_given_elsewhere(id, Field::BitmapIdx) {
            file.record_mut(id).set(Field::BitmapIdx, Value::Number(index as f64));
        } else if own.is_none() {
            return Err(format!(
                "{}, field BitmapIdx: this has polygons, so remove the field, which is made from them.",
                capitalised(id)
            ));
        }
        next += usize::from(own.is_none());
        bitmap.write(file.record_mut(Id(Table::Bitmaps, index)));
    }
    Ok((file, drawn.len()))
}

fn capitalised(id: Id) -> String {
    id.to_string().replacen('t', "T", 1)
}

/// As large as its object says, or else as far as its polygons reach. A pixel is kept if it is half covered.
fn rasterise(plan: &Plan, row: Row<'_>) -> Result<Bitmap, String> {
    let missile = plan.parent(row.id).filter(|parent| parent.0 == Table::Missiles);
    let owner = missile.map_or(row, |missile| plan.files().row(missile));
    let (drawing, given) =
        (Drawing::of(plan, row, owner), [Field::Width, Field::Height].map(|field| owner.size(field)));
    let tree = |size| {
        let mut sheet = Sheet::of_pixels(size);
        drawing.iter().for_each(|drawing| art::draw(&mut sheet, drawing, ""));
        crate::parse(sheet, &|_| None)
    };
    let reach = tree([1.0; 2])?.root().abs_stroke_bounding_box();
    let reach = [reach.right(), reach.bottom()];
    let size = [0, 1].map(|axis| given[axis].unwrap_or(f64::from(reach[axis]) - 0.01).ceil().max(1.0));
    if size.iter().any(|&side| side > limits::BITMAP as f64) {
        return Err(format!("it is larger than the limit of {} pixels a side", limits::BITMAP));
    }
    let image = crate::rasterise(&tree(size)?, None)?;
    let pixels = image.pixels().iter().map(|pixel| pixel.demultiply());
    let pixels: Vec<_> = pixels
        .map(|pixel| (pixel.alpha() >= 128).then(|| [pixel.red(), pixel.green(), pixel.blue()]))
        .collect();
    Ok(Bitmap::of_pixels(image.width() as usize, &pixels))
}

pub(crate) fn png(pixels: &Pixels) -> Option<Vec<u8>> {
    let Bitmap { width, height, transparent, pixels } =
        Bitmap::of_digits(pixels.width as usize, pixels.height as usize, &pixels.digits).ok()?;
    let rgba = pixels.into_iter().flat_map(
        |rgb @ [red, green, blue]| if rgb == transparent { [0; 4] } else { [red, green, blue, 255] },
    );
    Pixmap::from_vec(rgba.collect(), IntSize::from_wh(width as u32, height as u32)?)?.encode_png().ok()
}
