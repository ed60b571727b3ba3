//! What the engine offers Clixtalk: classes, events and built-ins.

use clix_compiler::clixtalk::Library;
use clix_compiler::ir::Effects;
use clix_compiler::{Access, Builtin};
use clix_vm::{Flow, Heap, Ref, Result, Slot};

use super::console::Console;
use crate::builtins::builtins;
use crate::builtins::values::{IntoFlow, Value};

pub const LIBRARY: Library<'static> =
    Library { classes: include_str!("classes.clix"), builtins: BUILTINS, events: EVENTS };

#[rustfmt::skip]
const EVENTS: &[&str] = &[
    "init", "tick", "join", "leave", "answer",
    "click", "drag", "drop", "keystroke", "move", "jump", "enter", "exit", "collision",
    // Verbs.
    "acquire", "discard", "give", "receive", "use", "toggle", "throw", "catch", "fire", "kill", "destroy",
    "create", "talk", "whisper",
    // Of missiles.
    "created", "destroyed", "show", "hide", "appear", "disappear", "start", "stop", "reparent", "add",
    "subtract", "hit-wall", "double-click", "mouse-up", "mouse-down", "mouse-move", "key-up", "key-down",
];

/// The first field of a `Thing`.
const DESTROYED: usize = 0;

builtins! {
    for Console<'_>, |console, heap|

    direct {}

    queries {}

    natives {
        print "void $print(string line)" SPEAKS |line: Ref| console.print(heap, line)?;
        random "long $random(long bound)" CHANCE |bound: Slot| console.below(heap, bound)?;
        fraction "double $fraction()" CHANCE | | console.fraction(heap)?;
        shuffle "void $shuffle(sequence s)" CHANCE |sequence: Slot| console.shuffle(heap, sequence)?;
        /// Marks a thing as destroyed.
        destroy "void destroy(Thing thing)" MOVES |thing: Ref| heap.set(thing, DESTROYED, true.into());
    }
}
