//! Compiles game scripts to bytecode, through a typed intermediate form.
