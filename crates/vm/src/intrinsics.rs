//! The built-ins that any language needs: numbers, text, lists and maps.

use crate::arithmetic::power;
use crate::value::{self, Value};
use crate::{Arithmetic, Fault, Heap, Kind, Math, Ref, Result, ShapeId, Slot, Type, Types, float_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// Faults, with its argument as the message.
    Fail,
    Pow,
    Sin,
    Cos,
    Atan2,
    TextToInt,
    TextToLong,
    TextToFloat,
    IntegerToText,
    FloatToText,
    /// Takes any number of texts.
    JoinTexts,
    CharAt,
    /// From an index, up to another or else to the end.
    Substring,
    Split,
    Upper,
    Lower,
    /// The code point of a text's first character.
    Code,
    /// The text of a code point.
    Character,
    /// Gives -1, 0 or 1.
    CompareTexts,
    /// The integers from the first argument up to, and without, the second.
    Range,
    CopyList,
    JoinLists,
    Contains,
    /// Removes the first equal item, and says whether there was one.
    Remove,
    Insert,
    /// Gives the item.
    RemoveAt,
    Pop,
    Sort,
    /// With its argument in every element.
    NewVector(ShapeId),
    NewMap(Kind, Kind),
    MapLength,
    /// Gives zero for a missing key.
    MapGet,
    MapHas,
    MapPut,
    /// Says whether it had the key.
    MapRemove,
    MapKeys,

    // These take values that carry their types.
    /// A number or its text, as this type of number.
    Convert(Type),
    Negate,
    Abs,
    /// The texts of any number of values, end to end.
    Show,
    Join,
    Count,
    /// Of a collection, at any number of indexes.
    Element,
    /// The last argument is the new value.
    SetElement,
    AsArray,
    /// Gives an index, or -1.
    Find,
    SortValues,
    /// Removes an index of an array or a key of a map, and gives what was there.
    Take,
    /// Its argument, if that can be a map's key.
    Key,
}

/// What formatting or parsing a number costs, in fuel. So does a function of `libm`.
const NUMERAL: usize = 30;

impl Intrinsic {
    #[inline(never)]
    pub(crate) fn run(&self, heap: &mut Heap, types: &Types, args: &[Slot]) -> Result<Slot> {
        let arg = |index: usize| args.get(index).copied().unwrap_or_default();
        let float = |index: usize| f64::from_bits(arg(index));
        let object = |index: usize| Ref::of(arg(index)).checked();
        heap.pay(3)?;
        Ok(match *self {
            Self::Fail => {
                return Err(Fault::script(heap.text(object(0)?).chars().take(500).collect::<String>()));
            }
            Self::Pow => heap.pay(NUMERAL).map(|()| power(float(0), float(1)))?.to_bits(),
            Self::Sin => heap.pay(NUMERAL).map(|()| libm::sin(float(0)))?.to_bits(),
            Self::Cos => heap.pay(NUMERAL).map(|()| libm::cos(float(0)))?.to_bits(),
            Self::Atan2 => heap.pay(NUMERAL).map(|()| libm::atan2(float(0), float(1)))?.to_bits(),
            Self::TextToInt => parse::<i32>(heap, object(0)?, "a whole number")? as Slot,
            Self::TextToLong => parse::<i64>(heap, object(0)?, "a whole number")? as Slot,
            Self::TextToFloat => parse::<f64>(heap, object(0)?, "a number")?.to_bits(),
            Self::IntegerToText => numeral(heap, itoa::Buffer::new().format(arg(0) as i64))?,
            Self::FloatToText => numeral(heap, &float_text(float(0)))?,
            Self::JoinTexts => heap.join_texts(args)?.slot(),
            Self::CharAt => heap.char_at(object(0)?, arg(1) as i64)?.slot(),
            Self::Substring => {
                let to = args.get(2).copied().unwrap_or(heap.text_length(object(0)?) as Slot);
                heap.substring(object(0)?, arg(1) as i64, to as i64)?.slot()
            }
            Self::Split => heap.split(object(0)?, object(1)?)?.slot(),
            Self::Upper => recase(heap, object(0)?, str::to_uppercase)?,
            Self::Lower => recase(heap, object(0)?, str::to_lowercase)?,
            Self::Code => heap.first_code(object(0)?)?.into(),
            Self::Character => character(heap, arg(0) as i64)?,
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
            Self::Insert => heap.insert(object(0)?, arg(1), arg(2)).map(|()| 0)?,
            Self::RemoveAt => heap.take(object(0)?, arg(1))?,
            Self::Pop => match heap.length(object(0)?).checked_sub(1) {
                Some(last) => heap.take(object(0)?, last as Slot)?,
                None => return Err(Fault::script("the array is empty, so there is nothing to pop")),
            },
            Self::Sort => heap.sort(object(0)?).map(|()| 0)?,
            Self::NewVector(shape) => heap.new_vector(types, shape, arg(0))?.slot(),
            Self::NewMap(keys, values) => heap.new_map(keys, values)?.slot(),
            Self::MapLength => heap.map_length(object(0)?) as Slot,
            Self::MapGet => heap.map_get(object(0)?, arg(1))?.unwrap_or(0),
            Self::MapHas => heap.map_get(object(0)?, arg(1))?.is_some().into(),
            Self::MapPut => heap.map_put(object(0)?, arg(1), arg(2)).map(|()| 0)?,
            Self::MapRemove => heap.map_remove(object(0)?, arg(1))?.is_some().into(),
            Self::MapKeys => heap.map_keys(object(0)?)?.slot(),

            Self::Convert(ty) => convert(heap, types, arg(0), ty)?,
            Self::Negate | Self::Abs => {
                let number =
                    heap.value(arg(0)).number().ok_or_else(|| heap.misfit(types, arg(0), "a number"))?;
                let sign = if *self == Self::Negate || number.is_sign_negative() { -1 } else { 1 };
                heap.operate(types, Arithmetic::Mul, arg(0), value::of_int(sign))?
            }
            Self::Show => heap.show(types, args)?.slot(),
            Self::Join => heap.join(types, arg(0), object(1)?)?.slot(),
            Self::Count => heap.count(types, arg(0))? as Slot,
            Self::Element => heap.element(types, arg(0), &args[1..])?,
            Self::SetElement => {
                let last = args.len() - 1;
                heap.set_element(types, arg(0), &args[1..last], arg(last)).map(|()| 0)?
            }
            Self::AsArray => heap.as_array(types, arg(0))?.slot(),
            Self::Find => heap.position(types, arg(0), arg(1))?.map_or(-1, |index| index as i64) as Slot,
            Self::SortValues => heap.sort_values(types, arg(0)).map(|()| 0)?,
            Self::Take => match heap.value(arg(0)) {
                Value::Array(list) => heap.take(list, heap.unwrap(types, arg(1), Type::Long)?)?,
                Value::Map(map) => heap.map_remove(map, arg(1))?.unwrap_or(0),
                _ => return Err(heap.misfit(types, arg(0), "an array or a map")),
            },
            Self::Key => heap.key(types, arg(0))?,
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

fn convert(heap: &mut Heap, types: &Types, value: Slot, to: Type) -> Result<Slot> {
    let integer = match (heap.value(value), to) {
        (Value::Text(text), Type::Byte) => parse::<i8>(heap, text, "a whole number that fits a byte")?.into(),
        (Value::Text(text), Type::Short) => {
            parse::<i16>(heap, text, "a whole number that fits a short")?.into()
        }
        (Value::Text(text), Type::Int) => parse::<i32>(heap, text, "a whole number that fits an int")?.into(),
        (Value::Text(text), Type::Long) => parse::<i64>(heap, text, "a whole number that fits a long")?,
        (Value::Text(text), _) => return parse::<f64>(heap, text, "a number").map(f64::to_bits),
        (Value::Float(_) | Value::Int(_) | Value::Long(_), Type::Float) => {
            return heap.unwrap(types, value, to);
        }
        (Value::Float(float), Type::Long) => float as i64,
        (Value::Float(float), _) => (float as i32).into(),
        (other, _) => other.integer().ok_or_else(|| heap.misfit(types, value, "a number or a string"))?,
    };
    Ok(match to {
        Type::Byte => Math::ToByte.apply(integer as Slot),
        Type::Short => Math::ToShort.apply(integer as Slot),
        Type::Int => Math::ToInt.apply(integer as Slot),
        _ => integer as Slot,
    })
}

fn character(heap: &mut Heap, code: i64) -> Result<Slot> {
    let char = u32::try_from(code).ok().and_then(char::from_u32);
    let char = char.ok_or_else(|| Fault::script(format!("{code} is not the code of a character")))?;
    Ok(heap.new_text(char.encode_utf8(&mut [0; 4]))?.slot())
}

fn recase(heap: &mut Heap, text: Ref, change: fn(&str) -> String) -> Result<Slot> {
    heap.pay(NUMERAL + 4 * heap.text_bytes(text).len())?;
    Ok(heap.new_text(&change(heap.text(text)))?.slot())
}
