//! The language's built-ins. The checker and the manual both read this table.
//!
//! Besides the names of types, a signature has `any`; `sequence`, for an array or a vector; `key`, for
//! what a map can be keyed by; and `class`, for the name of one. A last parameter with `...` repeats.

use crate::Access;
use crate::ir::{Arithmetic, Effects, Intrinsic, Math, Type};

/// What a call becomes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lowering {
    /// The argument itself.
    Same,
    /// These functions, one after another.
    Math(&'static [Math]),
    /// Folds from the left.
    Fold(Arithmetic),
    Invert,
    Intrinsic(Intrinsic),
    /// What the engine declares by this name.
    Host(&'static str),
    Engine(Access, Effects),
    Print,
    Length,
    List,
    Push,
    Is,
    Raise,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub help: &'static str,
    /// A call takes the first that its arguments fit.
    pub(super) forms: &'static [(&'static str, Lowering)],
    /// For when that choice hangs on a type that is known only as the program runs: the type of the
    /// result, and what to do with the arguments as they are.
    pub(super) undecided: Option<(&'static str, Lowering)>,
}

impl Entry {
    pub fn signatures(&self) -> impl Iterator<Item = &'static str> {
        self.forms.iter().map(|(signature, _)| *signature)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub name: &'static str,
    pub entries: &'static [Entry],
}

macro_rules! table {
    ($($group:literal { $(
        $(#[doc = $help:literal])+
        $($signature:literal => $lowering:expr),+ $(, else $result:literal => $undecided:expr)?;
    )+ })+) => {
        pub const BUILTINS: &[Group] = &[$(Group { name: $group, entries: &[$(Entry {
            help: concat!($($help),+),
            forms: &[$(($signature, $lowering)),+],
            undecided: table!(@optional $(($result, $undecided))?),
        }),+] }),+];
    };
    (@optional) => { None };
    (@optional $value:expr) => { Some($value) };
}

use Arithmetic::{And, Max, Min, Or};
use Intrinsic as I;
use Lowering::{Fold, Host, Intrinsic as Run, Math as Apply, Same};
use Math::{FloatToInt, FloatToLong, ToByte, ToInt, ToShort};

table! {
    "Output" {
        /// Prints its arguments, separated by spaces, and a line end.
        "void print(any values...)" => Lowering::Print;
    }
    "Conversion" {
        /// A value as `&print` shows it.
        "string str(any value)" => Run(I::Show);
        /// A number as Java casts it, or the number that a text spells, with any spaces around it.
        "byte byte(long n)" => Apply(&[ToByte]),
        "byte byte(double n)" => Apply(&[FloatToInt, ToByte]),
        "byte byte(string text)" => Run(I::Convert(Type::Byte)),
        else "byte" => Run(I::Convert(Type::Byte));
        /// The same for a `short`.
        "short short(long n)" => Apply(&[ToShort]),
        "short short(double n)" => Apply(&[FloatToInt, ToShort]),
        "short short(string text)" => Run(I::Convert(Type::Short)),
        else "short" => Run(I::Convert(Type::Short));
        /// The same for an `int`. A fraction is cut off, and a `double` out of range gives the nearest end.
        "int int(long n)" => Apply(&[ToInt]),
        "int int(double n)" => Apply(&[FloatToInt]),
        "int int(string text)" => Run(I::Convert(Type::Int)),
        else "int" => Run(I::Convert(Type::Int));
        /// The same for a `long`.
        "long long(long n)" => Same,
        "long long(double n)" => Apply(&[FloatToLong]),
        "long long(string text)" => Run(I::Convert(Type::Long)),
        else "long" => Run(I::Convert(Type::Long));
        /// The same for a `float` or a `double`.
        "double float(double n)" => Same,
        "double float(string text)" => Run(I::Convert(Type::Float)),
        else "double" => Run(I::Convert(Type::Float));
    }
    "Numbers" {
        /// A number without its sign.
        "int abs(int n)" => Apply(&[Math::AbsInt]),
        "long abs(long n)" => Apply(&[Math::AbsLong]),
        "double abs(double n)" => Apply(&[Math::AbsFloat]),
        else "any" => Run(I::Abs);
        /// The least.
        "int min(int a, int b, int more...)" => Fold(Min),
        "long min(long a, long b, long more...)" => Fold(Min),
        "double min(double a, double b, double more...)" => Fold(Min),
        else "any" => Fold(Min);
        /// The greatest.
        "int max(int a, int b, int more...)" => Fold(Max),
        "long max(long a, long b, long more...)" => Fold(Max),
        "double max(double a, double b, double more...)" => Fold(Max),
        else "any" => Fold(Max);
        /// The square root.
        "double sqrt(double n)" => Apply(&[Math::Sqrt]);
        /// A number to a power.
        "double pow(double base, double power)" => Run(I::Pow);
        /// Rounds down.
        "double floor(double n)" => Apply(&[Math::Floor]);
        /// Rounds up.
        "double ceil(double n)" => Apply(&[Math::Ceil]);
        /// Rounds to the nearest, with halves going up.
        "long round(double n)" => Apply(&[Math::Round]);
        /// The sine.
        "double sin(double radians)" => Run(I::Sin);
        /// The cosine.
        "double cos(double radians)" => Run(I::Cos);
        /// The angle of a point, from -π to π.
        "double atan2(double y, double x)" => Run(I::Atan2);
        /// The bits that are set in all.
        "int bit-and(int a, int b, int more...)" => Fold(And),
        "long bit-and(long a, long b, long more...)" => Fold(And),
        else "any" => Fold(And);
        /// The bits that are set in any.
        "int bit-or(int a, int b, int more...)" => Fold(Or),
        "long bit-or(long a, long b, long more...)" => Fold(Or),
        else "any" => Fold(Or);
        /// Flips every bit.
        "int bit-not(int n)" => Lowering::Invert,
        "long bit-not(long n)" => Lowering::Invert,
        else "any" => Lowering::Invert;
        /// A fraction that is at least 0 and below 1, or a whole number that is at least 0 and below `n`.
        "double random()" => Host("$fraction"),
        "int random(int n)" => Host("$random"),
        "long random(long n)" => Host("$random");
    }
    "Text, and lengths" {
        /// How many characters, elements or keys it has. Of a vector, the first dimension.
        "int len(string s)" => Lowering::Length,
        "int len(sequence s)" => Lowering::Length,
        "int len(map m)" => Run(I::MapLength),
        else "int" => Run(I::Count);
        /// The characters from one index up to, and without, another; or else to the end.
        "string substr(string s, int from, int to)" => Run(I::Substring),
        "string substr(string s, int from)" => Run(I::Substring);
        /// The first index of a part or an element, or -1.
        "int find(string s, string part)" => Run(I::Find),
        "int find(sequence s, any value)" => Run(I::Find),
        else "int" => Run(I::Find);
        /// The pieces between separators, empty ones too. With `""`, the characters.
        "array split(string s, string separator)" => Run(I::Split);
        /// The elements as text, with a separator between them.
        "string join(sequence s, string separator)" => Run(I::Join);
        /// In capitals, by Unicode.
        "string upper(string s)" => Run(I::Upper);
        /// In small letters, by Unicode.
        "string lower(string s)" => Run(I::Lower);
        /// The code point of the first character.
        "int ord(string s)" => Run(I::Code);
        /// The character with a code point.
        "string chr(int code)" => Run(I::Character);
    }
    "Arrays" {
        /// A new array of its arguments.
        "array list(any values...)" => Lowering::List;
        /// Adds an element at the end.
        "void push(array a, any value)" => Lowering::Push;
        /// Adds an element so that it has this index.
        "void insert(array a, int index, any value)" => Run(I::Insert);
        /// Removes the last element, and gives it.
        "any pop(array a)" => Run(I::Pop);
        /// Removes an element or a key, and gives its value. A key that is not there gives null.
        "any remove(array a, int index)" => Run(I::RemoveAt),
        "any remove(map m, key k)" => Run(I::Take),
        else "any" => Run(I::Take);
        /// Sorts numbers or strings in place, ascending.
        "void sort(sequence s)" => Run(I::SortValues);
        /// Shuffles in place.
        "void shuffle(sequence s)" => Host("$shuffle");
    }
    "Maps" {
        /// Gives a key a value. A key that is new comes last.
        "void put(map m, key k, any value)" => Run(I::MapPut);
        /// A key's value, or null.
        "any get(map m, key k)" => Run(I::MapGet);
        /// Whether it has a key.
        "boolean has(map m, key k)" => Run(I::MapHas);
        /// A new array of its keys, in the order in which they came.
        "array keys(map m)" => Run(I::MapKeys);
    }
    "Objects and events" {
        /// Whether a value is an object of a class, or of one that extends it. Null is not.
        "boolean is(any value, class Class)" => Lowering::Is;
        /// Runs the matching handlers of the event with this name, and gives the result that ended it, or 0.
        "int raise(string name, Event e)" => Lowering::Raise;
    }
}
