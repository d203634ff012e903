//! Three of the programs in Rust, on the same five-byte numbers and with no clock. That is about
//! what a compiler to native code could reach.

use std::hint::black_box;

use zxbasic_number::{Error, Number};

type Run<T = Number> = Result<T, Error>;

/// It takes the number of repeats, and gives what the listing prints.
pub fn program(name: &str) -> Option<fn(Number) -> Run> {
    match name {
        "loops" => Some(loops),
        "mandelbrot" => Some(mandelbrot),
        "sieve" => Some(sieve),
        _ => None,
    }
}

#[inline(always)]
fn whole(value: u16) -> Number {
    value.into()
}

/// `FOR` and `NEXT`, with a step that is not negative.
#[inline(always)]
fn count(
    first: Number,
    last: Number,
    step: Number,
    mut body: impl FnMut(Number) -> Run<()>,
) -> Run<()> {
    let mut value = first;
    while !value.exceeds(last)? {
        body(value)?;
        value = value.plus(step)?;
    }
    Ok(())
}

#[inline(always)]
fn element(array: &mut [Number], subscript: Number) -> Run<&mut Number> {
    let index = subscript.as_small().and_then(|small| usize::try_from(small - 1).ok());
    index.and_then(|index| array.get_mut(index)).ok_or(Error::IntegerOutOfRange)
}

fn loops(n: Number) -> Run {
    let mut m = [Number::ZERO; 5];
    count(Number::ONE, n, Number::ONE, |_| {
        let mut k = Number::ZERO;
        loop {
            k = k.plus(Number::ONE)?;
            let a = k.divided_by(whole(2))?.times(whole(3))?.plus(whole(4))?.minus(whole(5))?;
            // Or else the compiler works out this loop, and drops all but the last of its stores.
            let m = black_box(&mut m);
            count(Number::ONE, black_box(whole(5)), Number::ONE, |l| {
                element(m, l).map(|it| *it = a)
            })?;
            if !whole(1000).exceeds(k)? {
                return Ok(());
            }
        }
    })?;
    Ok(m[4])
}

fn mandelbrot(n: Number) -> Run {
    let (mut t, offset) =
        (Number::ZERO, Number::parse(b"1.1").or(Err(Error::IntegerOutOfRange))?.0);
    count(Number::ONE, n, Number::ONE, |_| {
        t = Number::ZERO;
        count(Number::ZERO, whole(43), Number::ONE, |j| {
            count(Number::ZERO, whole(63), Number::ONE, |i| {
                let u = i.divided_by(whole(24))?.minus(whole(2))?;
                let v = j.divided_by(whole(20))?.minus(offset)?;
                t = t.plus(steps_to_escape(u, v)?)?;
                Ok(())
            })
        })
    })?;
    Ok(t)
}

fn steps_to_escape(u: Number, v: Number) -> Run {
    let [mut x, mut y, mut k] = [Number::ZERO; 3];
    loop {
        let (p, q) = (x.times(x)?, y.times(y)?);
        if p.plus(q)?.exceeds(whole(4))? {
            return Ok(k);
        }
        y = whole(2).times(x)?.times(y)?.plus(v)?;
        x = p.minus(q)?.plus(u)?;
        k = k.plus(Number::ONE)?;
        if !whole(50).exceeds(k)? {
            return Ok(k);
        }
    }
}

fn sieve(n: Number) -> Run {
    let (s, mut f, mut c) = (black_box(whole(8000)), vec![Number::ZERO; 8000], Number::ZERO);
    count(Number::ONE, n, Number::ONE, |_| {
        c = Number::ZERO;
        count(whole(2), s, Number::ONE, |i| element(&mut f, i).map(|it| *it = Number::ONE))?;
        count(whole(2), s, Number::ONE, |i| {
            if element(&mut f, i)?.equals(Number::ZERO)? {
                return Ok(());
            }
            c = c.plus(Number::ONE)?;
            count(i.plus(i)?, s, i, |k| element(&mut f, k).map(|it| *it = Number::ZERO))
        })
    })?;
    Ok(c)
}
