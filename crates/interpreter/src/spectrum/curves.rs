//! Circles and arcs. The ROM draws them as chords, each the last one turned through a fixed angle,
//! and its pixels depend on the order of every operation here.

use zxbasic_number::{Division, Number};

use super::sysvars::COORDS;
use super::timing::HARDWARE;
use super::{colours, graphics};
use crate::report::Fault;
use crate::state::State;

const HALF: Number = Number::from_bytes([0x80, 0, 0, 0, 0]);
const TWO: Number = Number::from_bytes([0x82, 0, 0, 0, 0]);
const MOST_CHORDS: u8 = 252;
/// The exponent bytes of the numbers from a half, and from one, up.
const FROM_HALF: u8 = 0x80;
const FROM_ONE: u8 = 0x81;

type Pair = (Number, Number);

/// How a curve is cut into chords.
struct Chords {
    count: u8,
    angle: Number,
    sine: Number,
    cosine: Number,
    half_angle_sine: Number,
}

impl Chords {
    fn new(division: Division, size: Number, whole_angle: Number) -> Result<Self, Fault> {
        let wanted = division.divide(whole_angle, division.divide(TWO, size.sqr()?)?)?.abs();
        let count = wanted.to_u8().ok().and_then(|wanted| (wanted & !3).checked_add(4));
        let count = count.unwrap_or(MOST_CHORDS);
        let angle = division.divide(whole_angle, count.into())?;
        let sine = angle.sin()?;
        let half_angle_sine = angle.times(HALF)?.sin()?;
        let square = half_angle_sine.times(half_angle_sine)?;
        let cosine = square.plus(square)?.minus(Number::ONE)?.negated();
        Ok(Self { count, angle, sine, cosine, half_angle_sine })
    }

    /// Draws from `start`, where the last point was plotted, to `end`.
    fn draw(&self, state: &mut State, start: Pair, first: Pair, end: Pair) -> Result<(), Fault> {
        let ((mut x, mut y), (mut across, mut up)) = (start, first);
        for chord in 1..self.count {
            if chord > 1 {
                (across, up) = (
                    across.times(self.cosine)?.minus(up.times(self.sine)?)?,
                    across.times(self.sine)?.plus(up.times(self.cosine)?)?,
                );
            }
            (x, y) = (x.plus(across)?, y.plus(up)?);
            line_to(state, (x, y))?;
        }
        line_to(state, end)?;
        colours::reset_temporary(&mut state.ram);
        Ok(())
    }
}

fn last_point(state: &State) -> Pair {
    let [x, y] = state.ram.array(COORDS);
    (x.into(), y.into())
}

fn line_to(state: &mut State, (x, y): Pair) -> Result<(), Fault> {
    state.spend(HARDWARE.chord);
    let from = last_point(state);
    graphics::line(state, x.minus(from.0)?, y.minus(from.1)?)
}

fn exponent(number: Number) -> u8 {
    number.to_bytes()[0]
}

fn doubled(number: Number) -> Number {
    let mut bytes = number.to_bytes();
    bytes[0] = bytes[0].wrapping_add(1);
    Number::from_bytes(bytes)
}

pub(super) fn circle(state: &mut State, x: Number, y: Number, radius: Number) -> Result<(), Fault> {
    let radius = radius.abs().to_float();
    if exponent(radius) < FROM_ONE {
        return graphics::plot(state, x, y);
    }
    state.spend(HARDWARE.circle);
    let chords = Chords::new(state.quirks.division, radius, doubled(Number::PI))?;
    let half_chord = radius.times(chords.half_angle_sine)?;
    if exponent(half_chord) < FROM_HALF {
        return graphics::plot(state, x, y);
    }
    let start = (x.plus(radius)?, y.minus(half_chord)?);
    state.ram.write(COORDS, &[start.0.to_u8()?, start.1.to_u8()?]);
    chords.draw(state, start, (Number::ZERO, doubled(half_chord)), start)
}

/// `DRAW x,y,angle`. An arc too slight to show is a straight line.
pub(super) fn arc(state: &mut State, x: Number, y: Number, angle: Number) -> Result<(), Fault> {
    let half_sine = angle.times(HALF)?.sin()?;
    if half_sine.is_zero() {
        return graphics::draw(state, x, y);
    }
    let division = state.quirks.division;
    let size = division.divide(x.abs().plus(y.abs())?, half_sine)?.abs().to_float();
    if exponent(size) < FROM_ONE {
        return graphics::draw(state, x, y);
    }
    state.spend(HARDWARE.arc);
    let chords = Chords::new(division, size, angle)?;
    let scale = division.divide(chords.half_angle_sine, half_sine)?;
    let (across, up) = (x.times(scale)?, y.times(scale)?);
    let turn = angle.minus(chords.angle)?.times(HALF)?;
    let (sine, cosine) = (turn.sin()?, turn.cos()?);
    let first = (
        up.times(sine)?.plus(cosine.times(across)?)?,
        up.times(cosine)?.minus(across.times(sine)?)?,
    );
    if exponent(first.1.abs().plus(first.0.abs())?) < FROM_ONE {
        return graphics::draw(state, x, y);
    }
    let start = last_point(state);
    chords.draw(state, start, first, (x.plus(start.0)?, y.plus(start.1)?))
}
