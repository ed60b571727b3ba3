//! What each wizard asks, and the files that it writes.

use super::{Question, Wizard, layouts, maze};

const fn ask(prompt: &'static str, answers: &'static [(&'static str, &'static str)]) -> Question {
    Question { prompt, answers }
}

#[rustfmt::skip]
pub const WIZARDS: [Wizard; 4] = [
    Wizard {
        name: "Board game",
        about: "Take turns to place pieces, and make a line.",
        questions: &[
            ask("How many play?", &[
                ("Two", "seats=red, yellow; names='red', 'yellow'"),
                ("Three", "seats=red, yellow, blue; names='red', 'yellow', 'blue'"),
                ("Four", "seats=red, yellow, blue, green; names='red', 'yellow', 'blue', 'green'"),
            ]),
            ask("How large is the board?", &[("7 × 7", "side=7"), ("5 × 5", "side=5"), ("10 × 10", "side=10")]),
            ask("Where may a piece go?", &[("On any empty square", "anywhere"), ("It drops down a column", "drops"), ("Next to another", "beside")]),
            ask("How long is a line?", &[("Four", "line=4"), ("Three", "line=3"), ("Five", "line=5")]),
            ask("Whoever makes one", &[("Wins", "wins"), ("Loses", "loses")]),
            ask("A piece between two of another's", &[("Is safe", "safe"), ("Changes sides", "traps")]),
            ask("What are the pieces?", &[("Discs", "sprite=disc"), ("Stars", "sprite=star"), ("Soldiers", "sprite=unit/soldier")]),
        ],
        write: |settings| vec![("main.tile", settings.fill(include_str!("texts/board.tile.txt")))],
    },
    Wizard {
        name: "Card game",
        about: "A deck and secret hands, with rules or without.",
        questions: &[
            ask("What are the rules?", &[
                ("Match the suit or the rank, and be first to run out", "sheds; ruled; about=Match the top card's suit or rank, or draw. Be the first to play all your cards."),
                ("The highest card takes the trick", "tricks; ruled; about=Everyone plays a card, and the highest takes the trick. Take the most tricks."),
                ("None: a free table, with a die", "free; about=A deck, secret hands and a die. You bring the rules."),
            ]),
            ask("How many play?", &[("Up to four", "players=4"), ("Up to three", "players=3"), ("Two", "players=2")]),
            ask("How many cards does each get?", &[("Five", "deal=5"), ("Three", "deal=3"), ("Seven", "deal=7")]),
            ask("What colour is the table?", &[("Green", "color=#1f6a4c"), ("Blue", "color=#27507d"), ("Red", "color=#7d2733")]),
            ask("The suits have", &[("Two colours", "two"), ("Four colours", "four")]),
        ],
        write: |settings| vec![
            ("game.toml", settings.fill(include_str!("texts/cards.toml.txt"))),
            ("main.clix", settings.fill(include_str!("texts/cards.clix.txt"))),
            ("world.json", layouts::card_table(settings)),
        ],
    },
    Wizard {
        name: "Maze adventure",
        about: "Explore together, with keys, coins and monsters.",
        questions: &[
            ask("What is the goal?", &[
                ("Be the first to reach the crown", "race; about=Be the first to reach the crown."),
                ("Find all the coins together", "hunt; about=Find all the coins together."),
            ]),
            ask("How many levels?", &[("Two", "levels=2"), ("One", "levels=1"), ("Three", "levels=3")]),
            ask("How large is each?", &[("Small", "columns=8; rows=6"), ("Medium", "columns=12; rows=9"), ("Large", "columns=18; rows=13")]),
            ask("Are there monsters?", &[("They chase you", "monsters; chasing"), ("They wander", "monsters"), ("No", "calm")]),
            ask("Is the way on locked?", &[("Yes: find the key", "locks"), ("No", "open")]),
            ask("Where is it?", &[
                ("In a dungeon", "place=Dungeon; floor=#d9d0bd; wall=#4a4440; monster=unit/skeleton"),
                ("In a garden", "place=Garden; floor=#cfe3a8; wall=#2f6b35; monster=unit/rat"),
                ("On the ice", "place=Glacier; floor=#e3f1f8; wall=#4f86b0; monster=unit/ghost"),
            ]),
        ],
        write: |settings| vec![
            ("game.toml", settings.fill("title = $title\ndescription = \"$about\"\nplayers = [1, 4]")),
            ("main.clix", maze::script(settings)),
            ("world.json", maze::world(settings)),
        ],
    },
    Wizard {
        name: "Arena game",
        about: "Fast, for keys, gamepads and phones, with bots.",
        questions: &[
            ask("How do you score?", &[
                ("Grab the star", "stars; about=Be the first to the star."),
                ("Hit the others with snowballs", "snow; about=Throw snowballs the way you are going."),
            ]),
            ask("How many points win?", &[("Five", "points=5"), ("Three", "points=3"), ("Ten", "points=10")]),
            ask("How many play?", &[("Up to four", "players=4"), ("Up to two", "players=2"), ("Up to six", "players=6")]),
            ask("What is the floor?", &[("Grass", "floor=#b9d98f; friction=0.15; push=0.7"), ("Slippery ice", "floor=#dceef7; friction=0.025; push=0.2")]),
            ask("Is anything in the way?", &[("Rocks", "rocks"), ("Nothing", "clear")]),
        ],
        write: |settings| vec![
            ("game.toml", settings.fill(include_str!("texts/arena.toml.txt"))),
            ("main.clix", settings.fill(include_str!("texts/arena.clix.txt"))),
            ("world.json", layouts::arena(settings)),
        ],
    },
];
