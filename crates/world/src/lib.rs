//! Grids, cells and the objects on them, kept in the heap of the virtual machine.
