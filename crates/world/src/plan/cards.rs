//! Checks the records of cards and of what holds them.

use std::collections::BTreeMap;

use super::Errors;
use crate::files::{Field, Files, Row, STACK_VERBS, Table};
use crate::limits;

pub(super) fn check(files: &Files, errors: &mut Errors) {
    let mut ids = BTreeMap::new();
    for row in [Table::BoardGrids, Table::RowGrids, Table::CardStacks]
        .into_iter()
        .flat_map(|table| files.rows(table))
    {
        let id = row.whole(Field::ContainerId);
        if let Some(other) = ids.insert(id, row.id).filter(|_| id > 0) {
            errors.add(row, Field::ContainerId, format!("{other} has this number too"));
        }
        let count = row.whole(Field::Count);
        if count.saturating_mul(row.whole(Field::ColCount).max(1)).max(row.whole(Field::ColCount))
            > limits::STACKS
        {
            errors.add(
                row,
                Field::Count,
                format!("this makes more than the limit of {} stacks", limits::STACKS),
            );
        }
        if count > 0
            && [Field::RowList, Field::CellList].into_iter().any(|list| row.indexes(list).count() > count)
        {
            errors.add(row, Field::Count, "its list is longer than this");
        }
    }
    for stack in files.rows(Table::CardStacks) {
        if let Some(id) = stack.indexes(Field::DestList).find(|id| *id == 0 || !ids.contains_key(id)) {
            errors.add(stack, Field::DestList, format!("no stack, row or board has the ContainerId {id}"));
        }
        if let Some(verb) =
            stack.texts(Field::VerbList).iter().find(|verb| !STACK_VERBS.contains(&verb.as_str()))
        {
            errors.add(stack, Field::VerbList, format!("{verb:?} is not one of {}", STACK_VERBS.join(", ")));
        }
    }
    for (card, (field, problem)) in files.rows(Table::Cards).filter_map(|card| Some((card, problem(card)?))) {
        errors.add(card, field, problem);
    }
}

fn problem(card: Row<'_>) -> Option<(Field, &'static str)> {
    let (value, character) = (card.number(Field::Value).abs(), card.text(Field::Character).as_bytes());
    Some(match character {
        _ if value.fract() != 0.0 || !matches!(value as u32, 0..=2 | 33..=126) => (
            Field::Value,
            "this is 0 (empty), 1 (a circle), 2 (a square) or 33 to 126 (a character), or the negative of one",
        ),
        [_, _, ..] | [..33 | 127..] => {
            (Field::Character, "this is one letter, digit or mark of ASCII; other text goes in Look")
        }
        &[own] if value != 0.0 && value != f64::from(own) => {
            (Field::Character, "this differs from the Value")
        }
        _ if card.whole(Field::Rank) > 13 => (Field::Rank, "this goes from 1, the ace, to 13, the king"),
        _ => return None,
    })
}
