//! Jumps, loops, calls and menus: the order in which a tape player comes to the parts.

use super::part::{CALLS, JUMP, LOOP_END, LOOP_START, MENU, Part, RETURN};

/// Far more parts than a real tape plays, counting each time round a loop, and each call.
const MOST_STEPS: usize = 1_000_000;

/// The indexes of the parts as they are played, and whether that came to an end. A jump back to
/// what has been played would never end, and is passed over. What only a menu leads to comes last.
pub(crate) fn playing_order(parts: &[Part]) -> (Vec<usize>, bool) {
    let mut player =
        Player { parts, order: Vec::new(), steps: 0, is_played: vec![false; parts.len()] };
    player.play(0, false);
    for (index, menu) in parts.iter().enumerate().filter(|(_, part)| part.id() == MENU) {
        for choice in targets(menu, index) {
            player.play(choice, true);
        }
    }
    let has_ended = player.steps < MOST_STEPS;
    (player.order, has_ended)
}

struct Player<'a> {
    parts: &'a [Part],
    order: Vec<usize>,
    steps: usize,
    is_played: Vec<bool>,
}

impl Player<'_> {
    fn play(&mut self, mut index: usize, only_new: bool) {
        // The format lets neither loops nor calls nest.
        let mut repeats: Option<(usize, u16)> = None;
        let mut returns = Vec::new();
        while let Some(part) = self.parts.get(index).filter(|_| self.steps < MOST_STEPS) {
            let is_again = std::mem::replace(&mut self.is_played[index], true);
            if is_again && only_new && repeats.is_none() && returns.is_empty() {
                return;
            }
            self.order.push(index);
            self.steps += if part.id() == CALLS { 1 + usize::from(part.word(0)) } else { 1 };
            let next = match part.id() {
                JUMP => targets(part, index).find(|&to| to > index || !self.is_played[to]),
                LOOP_START => {
                    repeats = Some((index + 1, part.word(0)));
                    None
                }
                LOOP_END => {
                    let again = repeats.filter(|&(_, times)| times > 1);
                    repeats = again.map(|(start, times)| (start, times - 1));
                    repeats.map(|(start, _)| start)
                }
                CALLS if returns.is_empty() => {
                    returns.extend(targets(part, index).chain([index + 1]));
                    returns.reverse();
                    returns.pop()
                }
                RETURN => returns.pop(),
                _ => None,
            };
            index = next.unwrap_or(index + 1);
        }
    }
}

/// Makes the part that was at `index` lead where it did. `moved` has the new index of each old
/// part, and of the end.
pub(super) fn redirect(part: &mut Part, index: usize, moved: &[usize]) {
    for offset in distance_offsets(part) {
        if let Some(&new) = target(part, index, offset).and_then(|old| moved.get(old)) {
            let distance = new.wrapping_sub(moved[index]).to_le_bytes();
            part.bytes[1 + offset..][..2].copy_from_slice(&distance[..2]);
        }
    }
}

fn targets(part: &Part, index: usize) -> impl Iterator<Item = usize> {
    distance_offsets(part).into_iter().filter_map(move |offset| target(part, index, offset))
}

fn target(part: &Part, index: usize, offset: usize) -> Option<usize> {
    index.checked_add_signed(part.word(offset).cast_signed().into())
}

/// Where a part has words that count from it to another.
fn distance_offsets(part: &Part) -> Vec<usize> {
    let body = &part.bytes[1..];
    match part.id() {
        JUMP => vec![0],
        CALLS => (2..body.len()).step_by(2).collect(),
        // After a count, each choice is a distance, then a text behind its length.
        MENU => std::iter::successors(Some(3), |at| Some(at + 3 + usize::from(*body.get(at + 2)?)))
            .take_while(|at| at + 2 < body.len())
            .collect(),
        _ => Vec::new(),
    }
}
