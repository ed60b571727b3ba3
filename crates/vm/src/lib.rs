//! A typed register machine whose whole state is a value.
