//! The built-ins that any language needs: numbers, text, lists and maps.

use crate::{Fault, Heap, Kind, Ref, Result, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// Faults, with its argument as the message.
    Fail,
    LongToInt,
    FloatToInt,
    FloatToLong,
    TextToInt,
    TextToLong,
    TextToFloat,
    IntegerToText,
    FloatToText,
    AbsFloat,
    MinFloat,
    MaxFloat,
    /// Takes any number of texts.
    JoinTexts,
    TextLength,
    CharAt,
    Upper,
    Lower,
    /// Gives -1, 0 or 1.
    CompareTexts,
    /// The integers from the first argument up to, and without, the second.
    Range,
    CopyList,
    JoinLists,
    Contains,
    /// Removes the first equal item, and says whether there was one.
    Remove,
    Sort,
    NewMap(Kind, Kind),
    MapLength,
    /// Gives zero for a missing key.
    MapGet,
    MapHas,
    MapPut,
    MapRemove,
    MapKeys,
}

/// How every float is printed.
pub fn float_text(value: f64) -> String {
    format!("{value:?}")
}

/// What formatting or parsing a number costs, in fuel.
const NUMERAL: usize = 30;

impl Intrinsic {
    pub(crate) fn run(self, heap: &mut Heap, args: &[Slot]) -> Result<Slot> {
        let arg = |index: usize| args.get(index).copied().unwrap_or_default();
        let float = |index: usize| f64::from_bits(arg(index));
        let object = |index: usize| Ref::of(arg(index)).checked();
        heap.pay(3)?;
        Ok(match self {
            Self::Fail => {
                return Err(Fault::script(heap.text(object(0)?).chars().take(500).collect::<String>()));
            }
            Self::LongToInt => arg(0) as i32 as Slot,
            Self::FloatToInt => float(0) as i32 as Slot,
            Self::FloatToLong => float(0) as i64 as Slot,
            Self::TextToInt => parse::<i32>(heap, object(0)?, "a whole number")? as Slot,
            Self::TextToLong => parse::<i64>(heap, object(0)?, "a whole number")? as Slot,
            Self::TextToFloat => parse::<f64>(heap, object(0)?, "a number")?.to_bits(),
            Self::IntegerToText => numeral(heap, &(arg(0) as i64).to_string())?,
            Self::FloatToText => numeral(heap, &float_text(float(0)))?,
            Self::AbsFloat => float(0).abs().to_bits(),
            Self::MinFloat => extreme(float(0), float(1), std::cmp::Ordering::Less),
            Self::MaxFloat => extreme(float(0), float(1), std::cmp::Ordering::Greater),
            Self::JoinTexts => heap.join_texts(args)?.slot(),
            Self::TextLength => heap.text_length(object(0)?) as Slot,
            Self::CharAt => heap.char_at(object(0)?, arg(1) as i64)?.slot(),
            Self::Upper => recase(heap, object(0)?, str::to_uppercase)?,
            Self::Lower => recase(heap, object(0)?, str::to_lowercase)?,
            Self::CompareTexts => heap.compare_texts(object(0)?, object(1)?)? as i64 as Slot,
            Self::Range => {
                let numbers = (arg(0) as i32..arg(1) as i32).map(|number| number as Slot);
                heap.list_of(Kind::Bits, numbers)?.slot()
            }
            Self::CopyList => heap.copy_list(object(0)?)?.slot(),
            Self::JoinLists => heap.join_lists(object(0)?, object(1)?)?.slot(),
            Self::Contains => heap.find(object(0)?, arg(1))?.is_some().into(),
            Self::Remove => match heap.find(object(0)?, arg(1))? {
                Some(index) => heap.remove_at(object(0)?, index).map(|()| 1)?,
                None => 0,
            },
            Self::Sort => heap.sort(object(0)?).map(|()| 0)?,
            Self::NewMap(keys, values) => heap.new_map(keys, values)?.slot(),
            Self::MapLength => heap.map_length(object(0)?) as Slot,
            Self::MapGet => heap.map_get(object(0)?, arg(1))?.unwrap_or(0),
            Self::MapHas => heap.map_get(object(0)?, arg(1))?.is_some().into(),
            Self::MapPut => heap.map_put(object(0)?, arg(1), arg(2)).map(|()| 0)?,
            Self::MapRemove => heap.map_remove(object(0)?, arg(1))?.into(),
            Self::MapKeys => heap.map_keys(object(0)?)?.slot(),
        })
    }
}

fn numeral(heap: &mut Heap, text: &str) -> Result<Slot> {
    heap.pay(NUMERAL)?;
    Ok(heap.new_text(text)?.slot())
}

fn parse<T: std::str::FromStr>(heap: &mut Heap, text: Ref, wanted: &str) -> Result<T> {
    heap.pay(NUMERAL + heap.text_bytes(text).len())?;
    let text = heap.text(text);
    let shown = || text.chars().take(40).collect::<String>();
    text.trim().parse().map_err(|_| Fault::script(format!("'{}' is not {wanted}", shown())))
}

fn recase(heap: &mut Heap, text: Ref, change: fn(&str) -> String) -> Result<Slot> {
    heap.pay(NUMERAL + 4 * heap.text_bytes(text).len())?;
    Ok(heap.new_text(&change(heap.text(text)))?.slot())
}

/// As in Java: NaN if either is, and -0.0 is below 0.0.
fn extreme(a: f64, b: f64, wanted: std::cmp::Ordering) -> Slot {
    let chosen = match (a.is_nan() || b.is_nan(), a.total_cmp(&b) == wanted) {
        (true, _) => f64::NAN,
        (false, true) => a,
        (false, false) => b,
    };
    chosen.to_bits()
}
