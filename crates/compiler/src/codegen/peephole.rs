//! Tidies the code of one function: fewer jumps, and fewer instructions between them.

use clix_vm::{Jump, Op, Pc};

use super::{Instruction, UNAIMED};

/// Jumps to jumps that are followed. An endless loop may be nothing else.
const HOPS: usize = 16;
/// Each round uncovers a little more.
const ROUNDS: usize = 3;

fn target(mut op: Op) -> Option<usize> {
    op.jump_mut().map(|jump| jump.to as usize)
}

pub(super) fn tidy(code: &mut Vec<Instruction>) {
    for _ in 0..ROUNDS {
        thread_jumps(code);
        let reached = reached(code);
        keep(code, &reached);
        let needed = merge_pairs(code);
        keep(code, &needed);
    }
}

/// Sends each jump straight to where it would end up.
fn thread_jumps(code: &mut [Instruction]) {
    let landings = landings(code);
    for at in 0..code.len() {
        let Some(mut to) = target(code[at].op) else { continue };
        // `any` and `all` leave their loops with a constant, which is then tested.
        let known = match (at.checked_sub(1).map(|before| code[before].op), code[at].op) {
            (Some(Op::Load { d, value }), Op::Jump { .. }) if !landings[at] => Some((d, value)),
            _ => None,
        };
        for _ in 0..HOPS {
            to = match (code[to].op, known) {
                (Op::Jump { jump }, _) => jump.to as usize,
                (
                    op @ (Op::IfEqSmall { a, value, jump } | Op::IfNeSmall { a, value, jump }),
                    Some((d, held)),
                ) if a == d => {
                    let is_taken = (held as i64 == i64::from(value)) == matches!(op, Op::IfEqSmall { .. });
                    if is_taken { jump.to as usize } else { to + 1 }
                }
                _ => break,
            };
        }
        code[at].aim(to as Pc);
    }
}

/// Which instructions are jumped to.
fn landings(code: &[Instruction]) -> Vec<bool> {
    let mut landings = vec![false; code.len()];
    code.iter().filter_map(|instruction| target(instruction.op)).for_each(|to| landings[to] = true);
    landings
}

fn reached(code: &[Instruction]) -> Vec<bool> {
    let (mut reached, mut pending) = (vec![false; code.len()], vec![0]);
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut reached[at], true) {
            pending.extend(target(code[at].op));
            let leaves = matches!(code[at].op, Op::Jump { .. } | Op::Return { .. } | Op::Throw { .. });
            pending.extend((!leaves).then_some(at + 1));
        }
    }
    reached
}

/// Has one instruction do the work of two, and says which are still needed.
fn merge_pairs(code: &mut [Instruction]) -> Vec<bool> {
    let (landings, mut needed) = (landings(code), vec![true; code.len()]);
    for next in 1..code.len() {
        let at = next - 1;
        let merged = match (code[at].op, code[next].op) {
            _ if !needed[at] => None,
            (Op::Jump { jump }, _) if jump.to as usize == next => {
                needed[at] = false;
                None
            }
            _ if landings[next] => None,
            (Op::Query { query }, Op::IfNeSmall { a, value: 0, jump }) if a == query.d => {
                Some((Op::IfQuery { query, jump }, jump))
            }
            (Op::Query { query }, Op::IfEqSmall { a, value: 0, jump }) if a == query.d => {
                Some((Op::IfNotQuery { query, jump }, jump))
            }
            // Using a field is a check for null too.
            (Op::NotNull { a }, op @ (Op::GetField { a: object, .. } | Op::SetField { a: object, .. }))
                if a == object =>
            {
                Some((op, UNAIMED))
            }
            (test, Op::Jump { jump }) if target(test) == Some(next + 1) => {
                test.opposite().map(|op| (op, jump))
            }
            _ => None,
        };
        if let Some((op, Jump { to, .. })) = merged {
            (code[at].op, needed[next]) = (op, false);
            code[at].aim(to);
        }
    }
    needed
}

/// Removes the other instructions. A jump to one of those goes to the next that stays.
fn keep(code: &mut Vec<Instruction>, wanted: &[bool]) {
    let places: Vec<Pc> = (wanted.iter())
        .scan(0, |count, &kept| Some(std::mem::replace(count, *count + Pc::from(kept))))
        .collect();
    let mut wanted = wanted.iter();
    code.retain(|_| wanted.next() == Some(&true));
    for jump in code.iter_mut().filter_map(|instruction| instruction.op.jump_mut()) {
        jump.to = places[jump.to as usize];
    }
}
