//! A save's bytes: its format, a [`Named`] heap in postcard's encoding, and from format 2 on, that heap's SipHash-1-3.
//! The engine takes a heap's structure on trust, so damage has to show here.

use clix_vm::Named;
use siphasher::sip::SipHasher13;

use crate::Refusal;

const FORMAT: u8 = 2;

fn sum(heap: &[u8]) -> [u8; 8] {
    SipHasher13::new().hash(heap).to_le_bytes()
}

pub(super) fn write(named: &Named) -> Vec<u8> {
    let mut bytes = postcard::to_extend(named, vec![FORMAT]).unwrap_or_default();
    bytes.extend(sum(&bytes[1..]));
    bytes
}

pub(super) fn read(saved: &[u8]) -> Result<Named, Refusal> {
    let heap = match saved.split_first() {
        Some((1, heap)) => Some(heap),
        Some((&FORMAT, rest)) => {
            rest.split_last_chunk().filter(|(heap, own)| sum(heap) == **own).map(|(heap, _)| heap)
        }
        Some((3.., _)) => return Err(Refusal::illegal("The world was saved by a later release.")),
        _ => None,
    };
    heap.and_then(|heap| postcard::from_bytes(heap).ok())
        .ok_or_else(|| Refusal::illegal("The world's save is damaged."))
}
