//! Audio on macOS and Windows: the default output device.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Sample, Stream};

use super::SAMPLE_RATE;

/// Plays what `fill` gives for as long as the result is kept.
pub(super) fn open(mut fill: impl FnMut(&mut [i16]) + Send + 'static) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate.0);
    // The device has a rate of its own. A square wave loses nothing by repeating a sample.
    let (mut sample, mut owed) = ([0], 0);
    let source = move |buffer: &mut [f32], _: &cpal::OutputCallbackInfo| {
        for frame in buffer.chunks_mut(channels) {
            owed += SAMPLE_RATE;
            while owed >= rate {
                fill(&mut sample);
                owed -= rate;
            }
            frame.fill(f32::from_sample(sample[0]));
        }
    };
    let stream = device.build_output_stream(&config, source, drop, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
