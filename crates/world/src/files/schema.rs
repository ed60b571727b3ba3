//! The tables of a game's JSON files, and their fields in the order in which they are written.

macro_rules! names {
    ($(#[doc = $help:literal])* $kind:ident: $($name:ident)*) => {
        $(#[doc = $help])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $kind { $($name),* }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }
        }
    };
}

names! {
    /// An array of flat records.
    Table: Game MultiLevels Levels Tables Cells CellObjects NPCs Players SimpleObjects Missiles CycleElements
    Matrices PolyGroups Polygons CellBorders Widgets Classes Bitmaps BoardGrids RowGrids CardStacks Cards
}

names! {
    /// What one holds depends on its table.
    Field: AccelX AccelY AttractList AvoidList BackgroundColor BitmapIdx CellList CellObjIdx CellSize Checked
    ClassIdx ClassMask Col ColCount Color CycElemList Descr DestIdx DestName Enabled Folder FontName FontSize
    Format Greeting HasEndWall HasStartWall Height ImageFile ImageList IsClipped IsClosed IsDoor IsExploring
    IsFixed IsHorizontal IsLeaf IsLevel IsLocked IsMissile IsOpen IsOpening IsRect IsScale IsSolid IsStack
    KeyList LevelList LineWidth Look MatIdx MisList MultiLevelList Name NextCell NextClass NextCycElem
    NextLevel ObjList ObjTyp Offset OrigX OrigY Pace Padding ParentCell ParentClass ParentIdx ParentLevel
    ParentMissile ParentMultiLevel ParentObj ParentTable PenColor Period PixelList PolyGrpIdx PolyLine
    PolyList PosX PosY Radius Range RootMultiIdx Row RowCount SelectedIdx Side StrList SubClassList TableList
    TableTyp Text TextColor Threshold TransMat VelX VelY Verb VertexList Visible WallColor WallMask WallWidth
    WidgetTyp Width BoardGridList BorderColor CanDrag CanDrop CanPick CardList Character Clickable ContainerId Count
    DefStack DestList Face ForegroundColor HasBorder HasDeck Horizontal Infinite IsDefault IsFaceDown IsShuffled
    IsTucked Label LeftMargin LeftOffset MultiDrag ParentBoard ParentRow ParentStack ParentWidget Random Rank
    RowGridList RowList Seat SelectedColor SelectedForegroundColor Sides StackList Suit TopMargin TopOffset
    Transparent Value VerbList WidgetList LineList Friction Bounce ZOrder ExtraMultiIdx GroupId
}

/// What a field holds. One that is left out is 0, no, -1 or empty, unless its type says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    /// A number that is not negative, with its default.
    Size(f64),
    /// A whole number that is not negative, with its default.
    Count(u32),
    Flag(bool),
    /// The number of one of these, from 0.
    Choice(&'static [&'static str]),
    /// A record of a table, or -1. With no table, another field says what it counts.
    Index(Option<Table>),
    Indexes(Option<Table>),
    Color,
    Text,
    Texts,
    /// Nine numbers, row by row.
    Matrix,
}

/// What a `CellObjects` record can stand for, by its `ObjTyp`.
pub const OBJECT_TABLES: [Table; 4] = [Table::Players, Table::NPCs, Table::SimpleObjects, Table::Widgets];
pub const FACES: [&str; 3] = ["either", "up", "down"];
pub const STACK_VERBS: [&str; 5] = ["flip", "shuffle", "deal", "gather", "sort"];
pub const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];
pub const TABLE_TYPES: [&str; 4] = ["plain", "maze", "room", "corridor"];
#[rustfmt::skip]
pub const WIDGETS: [&str; 12] = [
    "label", "htmlLabel", "button", "checkbox", "radioButton", "textEdit", "memoEdit", "htmlEdit", "combobox", "customMade",
    "groupBox", "panel",
];

/// Each run of fields is followed by their type.
macro_rules! fields {
    ($($($field:ident)+ => $type:expr),* $(,)?) => { const { &[$($((Field::$field, $type)),+),*] } };
}

impl Table {
    #[rustfmt::skip]
    pub fn fields(self) -> &'static [(Field, Type)] {
        use Table::*;
        use Type::{Choice, Color, Count, Flag, Index, Indexes, Matrix, Number, Size, Text, Texts};
        const NO: Type = Flag(false);
        const YES: Type = Flag(true);
        const SIZE: Type = Size(0.0);
        const fn one(table: Table) -> Type { Index(Some(table)) }
        const fn many(table: Table) -> Type { Indexes(Some(table)) }
        match self {
            Game => fields![Format => Count(1), RootMultiIdx ExtraMultiIdx => one(MultiLevels)],
            MultiLevels => fields![
                ParentLevel => one(Levels), PosX PosY => Number, Width Height => SIZE, LevelList => many(Levels),
                IsStack => YES, ColCount RowCount => Count(0), PenColor => Color, LineWidth => Size(1.0),
            ],
            Levels => fields![
                ParentMultiLevel => one(MultiLevels), NextLevel => one(Levels), ClassIdx => one(Classes),
                Row Col => Count(0), PosX PosY => Number, Width Height => SIZE, BackgroundColor => Color,
                MultiLevelList => many(MultiLevels), TableList => many(Tables), ImageList => many(SimpleObjects),
                Name Folder => Text, StackList => many(CardStacks), RowGridList => many(RowGrids),
                BoardGridList => many(BoardGrids),
            ],
            Tables => fields![
                ParentLevel => one(Levels), ClassIdx => one(Classes), PosX PosY => Number,
                Width Height CellSize => SIZE, ColCount RowCount => Count(0), CellList => many(Cells),
                MisList => many(Missiles), Color PenColor => Color, LineWidth => Size(1.0), Name => Text,
                TableTyp => Choice(&TABLE_TYPES), IsHorizontal HasStartWall HasEndWall IsSolid => NO,
                WallColor => Color, WallWidth => Size(3.0), LineList => Texts,
            ],
            Cells => fields![
                ParentTable => one(Tables), ParentCell NextCell => one(Cells), ClassIdx => one(Classes),
                CellList => Indexes(None), IsLeaf => YES, PosX PosY => Number, Width Height => SIZE,
                Row Col => Count(0), RowCount ColCount => Count(1), IsHorizontal => NO, Padding => SIZE,
                Offset => Number, IsClipped IsSolid => NO, WallMask => Count(0), Color => Color, Look => Text,
            ],
            CellObjects => fields![
                ParentCell => one(Cells), ObjTyp => Choice(&["player", "NPC", "simple", "widget"]),
                CellObjIdx => Index(None),
            ],
            NPCs => fields![
                ParentCell => one(Cells), ClassIdx => one(Classes), Name => Text, ObjList => many(SimpleObjects),
                Pace => Count(30), Threshold => SIZE, IsExploring => NO, AttractList AvoidList => Texts,
                Range => Count(8), Greeting => Text,
            ],
            Players => fields![ParentCell => one(Cells), ClassIdx => one(Classes), ObjList => many(SimpleObjects)],
            SimpleObjects => fields![
                ParentIdx => Index(None), IsLevel => NO, Name => Text, ClassIdx => one(Classes), PosX PosY => Number,
                Width Height => SIZE, OrigX OrigY => Number, Radius => SIZE, MatIdx => one(Matrices),
                PolyGrpIdx => one(PolyGroups), BitmapIdx => one(Bitmaps), ImageFile Look Verb => Text,
                Color => Color, IsSolid IsFixed => NO,
            ],
            Missiles => fields![
                ParentTable => one(Tables), IsRect => NO, Name => Text, ClassIdx => one(Classes), PosX PosY => Number,
                Width Height => SIZE, OrigX OrigY => Number, Radius => SIZE, VelX VelY AccelX AccelY => Number,
                CycElemList => many(CycleElements), Friction => SIZE, Bounce => Size(1.0), ZOrder => Number,
                Color => Color, ImageFile Look => Text, IsSolid => YES, IsFixed => NO, Verb => Text,
            ],
            CycleElements => fields![
                ParentMissile => one(Missiles), NextCycElem => one(CycleElements), Period => SIZE,
                MatIdx => one(Matrices), PolyGrpIdx => one(PolyGroups), BitmapIdx => one(Bitmaps),
                ImageFile Look => Text,
            ],
            Matrices => fields![ParentIdx => Index(None), IsMissile IsScale => NO, TransMat => Matrix],
            PolyGroups => fields![ParentIdx => Index(None), IsMissile => NO, PolyList => many(Polygons)],
            Polygons => fields![
                ParentObj => Index(None), IsDoor => NO, PosX PosY => Number, Width Height => SIZE,
                Color PenColor => Color, LineWidth => Size(1.0), IsClosed => YES, GroupId => Count(0),
                VertexList => Texts,
            ],
            CellBorders => fields![
                ParentCell => one(Cells), Side => Choice(&SIDES), IsDoor => NO, Color => Color, LineWidth => Size(3.0),
                IsOpen => NO, DestIdx => one(CellBorders), PolyLine => one(Polygons), KeyList => many(SimpleObjects),
                IsLocked IsOpening => NO, ClassIdx => one(Classes), Name DestName => Text,
            ],
            Widgets => fields![
                ParentCell => one(Cells), WidgetTyp => Choice(&WIDGETS), Name Text => Text, PosX PosY => Number,
                Width Height => SIZE, StrList => Texts, Visible Enabled => YES, Checked => NO,
                SelectedIdx => Index(None), BackgroundColor TextColor => Color, FontName => Text, FontSize => Size(12.0),
                ClassIdx => one(Classes), ObjList => many(SimpleObjects), ParentWidget => one(Widgets),
                WidgetList => many(Widgets),
            ],
            BoardGrids => fields![
                ParentLevel => one(Levels), ClassIdx => one(Classes), Name => Text, ContainerId Count ColCount => Count(0),
                DefStack => one(CardStacks), RowList => many(RowGrids), PosX PosY => Number, Width Height Offset => SIZE,
                Visible => YES,
            ],
            RowGrids => fields![
                ParentLevel => one(Levels), ParentBoard => one(BoardGrids), ClassIdx => one(Classes), Name => Text,
                ContainerId Count => Count(0), DefStack => one(CardStacks), CellList => many(CardStacks),
                PosX PosY => Number, Width Height Offset => SIZE, Horizontal Visible => YES,
            ],
            CardStacks => fields![
                ParentLevel => one(Levels), ParentRow => one(RowGrids), ClassIdx => one(Classes), Name Label => Text,
                ContainerId Seat => Count(0), CardList => many(Cards), PosX PosY LeftOffset TopOffset => Number,
                Width Height LeftMargin TopMargin FontSize => SIZE,
                BackgroundColor BorderColor SelectedColor SelectedForegroundColor => Color, FontName => Text,
                DestList => Indexes(None), HasBorder CanDrag CanDrop Visible => YES,
                Clickable Infinite Random MultiDrag CanPick IsDefault IsTucked HasDeck IsShuffled => NO,
                Face => Choice(&FACES), VerbList => Texts,
            ],
            Cards => fields![
                ParentStack => one(CardStacks), ClassIdx => one(Classes), Name Character => Text, Value => Number,
                Rank Sides => Count(0), Suit => Choice(&crate::deck::SUITS),
                ForegroundColor BackgroundColor BorderColor PenColor => Color, Width Height LeftMargin TopMargin => SIZE,
                HasBorder Transparent IsFaceDown => NO, CanDrag CanDrop => YES, MatIdx => one(Matrices),
                PolyGrpIdx => one(PolyGroups), BitmapIdx => one(Bitmaps), ImageFile Look => Text,
            ],
            Classes => fields![
                ParentClass NextClass => one(Classes), SubClassList => many(Classes), ClassMask => Count(0),
                Name Descr => Text,
            ],
            Bitmaps => fields![Width Height => Count(0), PixelList => Texts],
        }
    }

    /// `None` if the table has no such field.
    pub fn type_of(self, field: Field) -> Option<Type> {
        self.fields().iter().find(|(own, _)| *own == field).map(|(_, ty)| *ty)
    }
}
