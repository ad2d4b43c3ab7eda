//! Testing many things first and acting on the few afterwards, which spares the processor from
//! guessing at each test.

/// A bit for each of up to 64 `items` that passes `test`.
#[inline(always)]
pub(super) fn mask<T>(items: &[T], test: impl Fn(&T) -> bool) -> u64 {
    let mut mask = 0;
    for (index, item) in items.iter().enumerate() {
        mask |= u64::from(test(item)) << index;
    }
    mask
}

/// The index of each bit that is set, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
