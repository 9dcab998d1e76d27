//! Numbers that are written in consonants, for codes. They spell nothing, are never read as a move,
//! and have no character that looks like another.

const ALPHABET: &[u8] = b"bcdfghjkmnpqrstvwxz";
const BASE: u128 = ALPHABET.len() as u128;

/// The lowest `count` places of `number`, the lowest first.
pub(crate) fn in_consonants(number: u128, count: usize) -> String {
    let digits = std::iter::successors(Some(number), |rest| Some(rest / BASE));
    digits.take(count).map(|rest| char::from(ALPHABET[(rest % BASE) as usize])).collect()
}

/// The number that [`in_consonants`] wrote.
pub(crate) fn from_consonants(text: &str) -> Option<u128> {
    text.bytes().try_rfold(0, |number: u128, letter| {
        let digit = ALPHABET.iter().position(|&other| other == letter)?;
        number.checked_mul(BASE)?.checked_add(digit as u128)
    })
}

/// Whether codes have this letter.
pub(crate) fn is_consonant(letter: u8) -> bool {
    ALPHABET.contains(&letter)
}
